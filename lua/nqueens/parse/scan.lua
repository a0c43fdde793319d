-- Sorts the pieces of a text by kind, and hands each run of one kind to its reader.
local layout = require("nqueens.parse.layout")
local limits = require("nqueens.parse.limits")
local lists = require("nqueens.parse.lists")
local numbers = require("nqueens.parse.numbers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local squares = require("nqueens.parse.squares")
local text = require("nqueens.parse.text")

local scan = {}

---Neighboring pieces of one kind.
---@class nqueens.parse.Run
---@field kind? "numbers"|"picture"|"squares"|"fen"
---@field rows any[]
---@field lines integer[] the line of each row
---@field gaps table<integer, boolean> the rows that follow a blank line
---@field title? string the title just above it
---@field padded table<integer, string> by line, the rows of numbers with an empty field at an end
---@field stray? { line: integer, piece: string } the text that broke into a list of numbers
---@field lead? { line: integer, piece: string } the text on the line above a list of numbers
---@field spend fun(items: integer, line: integer) counts what reading it adds to `limits.items`

---What a run held: a list of columns, or a position.
---@class nqueens.parse.Shape
---@field line integer
---@field board? integer[]
---@field n? integer
---@field queens? nqueens.Square[]
---@field blocked? nqueens.Square[]
---@field lines? table<integer, integer> the line of each row

-- What programs write in place of a number that is missing.
local NON_NUMBERS = {}
for word in ("nan inf -inf infinity -infinity na null none nil"):gmatch("%S+") do
  NON_NUMBERS[word] = true
end

-- Words, unless they are a slip or two in a list of numbers.
local function is_title(piece)
  if not (piece:find("%a%a") or piece:find("[\x80-\xFF]") or piece:find("%a%s*[:=]")) then
    return piece:find("^%s*(%d+)%s*[xX]%s*%1%s*$") ~= nil -- 8x8
  elseif piece:find("^%s*%d+%a+%d+%s*$") then
    return false
  end
  local words, figures, is_row = 0, 0, piece:find("%d")
  for token in piece:gmatch("[^%s,;|%[%]{}()\"']+") do
    if tonumber(token) or (is_row and NON_NUMBERS[token:lower()]) then
      figures = figures + 1
    else
      words = words + 1
    end
  end
  local starts_with_words = piece:find("^%W*%a%a+%W+%a%a")
  return words > 0 and (words >= figures or (figures <= 3 and starts_with_words ~= nil))
end

-- What follows "Solution 3:", "board =", "3)" or "return", if it is more than one number.
local function after_label(piece)
  local rest = piece:match("^[^%a:=]*%a[^:=]*[:=](.*)")
    or piece:match("^%s*%d+[:)]%s(.*)")
    or piece:match("^%s*%a[%a.]+%s*%(?([%[{].*)")
    or not piece:find("%d%.%s.*%d%.") and piece:match("^%s*%d+%.%s+(%d+[%s,]+%d.*)")
  if not rest or rest:find("^%s*%d+[-/:.]%d+%f[%D][-/:.]?%d*%f[^%d/:.-]") then
    return nil -- a date or a time
  end
  local digits = rest:match("^%s*(%d%d%d%d+)%s*$")
  if digits then
    return not digits:find("(%d).*%1") and not digits:find("[^0-" .. #digits % 10 .. "]") and rest
  end
  return rest:find("[^%s,;][%s,;/]+[^%s,;]") and rest
end

local function number_row(piece, line)
  local token = piece:match("^[%s\"'%[{(]*(%d+)[%s\"',;%]})]*$")
  if token and (#token > 15 or token:find("^0.")) then
    return token
  end
  local list = numbers.read(piece, line)
  return #list == 1 and list[1] or list
end

---@return string kind a run's kind, "blank" or "title"
---@return any row for a picture, a list of rows
local function classify(piece, line, size, labeled)
  if #piece < 10 and piece:find("^[1-9]%d*$") then
    return "numbers", tonumber(piece) -- the quick way through a long list with a column to a line
  elseif #piece < 20 and piece:find("^%s*%d%d%d%d%-%d%d%-%d%d%s*$") then
    return "title" -- a date
  elseif text.has(piece, "/") then
    local position = picture.from_fen(piece, line)
    if position then
      return "fen", position
    end
  end
  local plain = numbers.is_plain(piece)
  if plain and piece:find("^%s*%d+%)%s") and not text.has(piece, "(") then
    plain = false -- numbered, as in "1) 2 4 1 3"
  elseif plain and piece:find("%d") then
    return "numbers", number_row(piece, line)
  elseif not piece:find("%S") or picture.is_frame(piece) or piece:find("^```") then
    return "blank"
  end
  local is_decimal = piece:find("%d[.eE]") and not piece:find("[^%d%s.,;eE+%[%]-]")
  local rows = not is_decimal and picture.rows(piece, line)
  if rows then
    return "picture", rows
  elseif plain then
    return "blank"
  end
  local rest = not labeled and after_label(piece)
  if rest then
    local kind, row = classify(rest, line, size, true)
    return kind == "blank" and "title" or kind, row
  end
  local names = squares.names(piece, line)
  if names then
    return "squares", names
  elseif is_title(piece) then
    return "title"
  elseif size then
    squares.refuse_misnamed(piece, line)
  end
  return "numbers", number_row(piece, line)
end

-- What a piece adds towards `limits.items`. A lone number is free until it becomes a list.
local function items_in(kind, row)
  if kind == "picture" then
    local items = 0
    for _, drawn in ipairs(row) do
      items = items + math.max(1, select(2, drawn.cells:gsub("[Qx]", "")))
    end
    return items
  elseif kind == "fen" then
    return 1 + #row.queens + #row.blocked
  end
  return kind == "squares" and #row or type(row) == "table" and 1 or 0
end

local function pop(run)
  run.gaps[#run.rows] = nil
  table.remove(run.rows)
  return table.remove(run.lines)
end

local function is_ruler(row, width)
  row = type(row) == "table" and row or { row }
  return #row == width and numbers.is_ruler(row)
end

-- Takes a ruler, and a size line above it, off the numbers that come just before a picture.
local function drop_picture_heading(run, width, notes)
  if is_ruler(run.rows[#run.rows], width) then
    pop(run)
  end
  local size = #run.rows == 1 and math.type(run.rows[1]) and run.rows[1]
  if size == width then
    notes:add("line %d: %d was read as the board's size", pop(run), size)
  elseif size and size > 1 and size < 1000 then
    local wording = "line %d gives the size %d, but the picture has %s"
    report.refuse(wording, run.lines[1], size, spelling.count(width, "column"))
  end
end

-- A table's heading such as q1,q2,q3, which looks like squares.
local function is_heading(names)
  local ranks = {}
  for index, name in ipairs(names) do
    ranks[index] = name.column == names[1].column and name.rank or -1
  end
  return #names > 1 and numbers.is_ruler(ranks)
end

local function is_padded(piece)
  local padded = piece:find("^[,;\t]") or piece:find("[,;\t] ?$", -2)
  return padded and not piece:find("[%[%]{}()]")
end

-- One word or mark, right under a number.
local function is_stray(run, piece, line)
  return run.lines[#run.rows] == line - 1 and piece:find("^%s*[^%s,;`%]})]+[%s,;]*$")
end

---Everything that a text holds, in order.
---@param source string decoded text
---@param notes nqueens.parse.Notes
---@param given_size? integer the board's size, when squares are wanted
---@return nqueens.parse.Shape[] shapes
---@return string? first_title its place and words
function scan.shapes(source, notes, given_size)
  local size = given_size -- or that of the last size line above named squares
  local shapes, first_title, above, spend = {}, nil, nil, limits.budget()
  ---@type nqueens.parse.Run
  local run = { rows = {}, lines = {}, gaps = {}, padded = {}, spend = spend }

  local function finish(title)
    local known = #shapes
    if run.kind == "numbers" and run.rows[1] then
      lists.read(run, shapes, notes, size)
    elseif run.kind == "picture" then
      picture.read(run, shapes)
    elseif run.kind == "squares" and run.rows[1] then
      squares.read(run, shapes, size)
    else
      table.move(run.rows, 1, #run.rows, #shapes + 1, shapes)
    end
    title = title or (#shapes == known and run.title or nil) -- a rule keeps the title above it
    local stray = title and run.stray and run.stray.piece == title and run.stray or nil
    run = { rows = {}, lines = {}, gaps = {}, padded = {}, spend = spend }
    run.title, run.stray = title, stray
  end

  local function append(row, line)
    local index = #run.rows + 1
    run.rows[index], run.lines[index] = row, line
  end

  local function start(kind, row)
    if run.kind == "numbers" and kind == "picture" then
      drop_picture_heading(run, #row[1].cells, notes)
    elseif run.kind == "numbers" and kind == "squares" and math.type(run.rows[1]) then
      local stated = run.rows[1]
      if #run.rows == 1 and (stated == #row or stated == given_size or #row == 1) then
        limits.size(stated, run.lines[1])
        if given_size and stated ~= given_size then
          local wording = "line %d gives the size %d, but the board's size is %d"
          report.refuse(wording, run.lines[1], stated, given_size)
        end
        size = stated
        notes:add("line %d: %d was read as the board's size", pop(run), stated)
      end
    elseif run.kind == "squares" and kind == "numbers" and is_heading(run.rows[#run.rows]) then
      notes:add("line %d: skipped a heading", pop(run))
    end
    finish()
    run.kind = kind
  end

  layout.each_piece(source, function(piece, line)
    local kind, row = classify(piece, line, size)
    spend(items_in(kind, row), line)
    local last = run.kind == "picture" and run.rows[#run.rows]
    local is_rule = kind == "picture" and row[1].doubtful and run.kind and not last
    local is_whole = last and #run.rows >= #last.cells
    local is_footer = is_whole and kind == "numbers" and not run.gaps[#run.rows + 1]
    if kind ~= "numbers" and run.kind == "numbers" and is_stray(run, piece, line) then
      run.stray = { line = line, piece = piece }
    end
    if kind == "title" or kind == "picture" then
      above = { line = line, piece = piece }
    end
    if kind == "blank" or is_rule or (is_footer and is_ruler(row, #last.cells)) then
      run.gaps[#run.rows + 1] = true
    elseif kind == "title" then
      local title = report.quote(text.trim(piece))
      first_title = first_title or ("line %d: %s"):format(line, title)
      notes:add("line %d: skipped the title %s", line, title)
      finish(piece)
    else
      if kind ~= run.kind then
        start(kind, row)
      end
      if kind == "numbers" and #run.rows == 0 and above and above.line == line - 1 then
        run.lead = above
      end
      if kind == "numbers" and is_padded(piece) then
        run.padded[line] = piece
      end
      if kind ~= "picture" then
        return append(row, line)
      end
      run.gaps[#run.rows + 1] = run.gaps[#run.rows + 1] or #row > 1 or nil
      for _, drawn in ipairs(row) do
        append(drawn, line)
      end
    end
  end)
  finish()
  return shapes, first_title
end

return scan
