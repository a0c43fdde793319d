-- Reads drawn boards: pictures, 0/1 matrices and FEN.
local limits = require("nqueens.parse.limits")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local picture = {}

-- A row's cells are kept as a string with one of "Q", "x" and "." for each square.
local CELLS = {}
for cell, marks in pairs({
  Q = "Qq*@♛♕👑👸●",
  x = "xX×✗✕❌",
  ["."] = "._-oO0·•∙⋅○□■◻◼▢░▒▓⬜⬛",
  [""] = " \t,;|/[]{}()\"'`│║┃\u{FE0E}\u{FE0F}",
}) do
  for mark in marks:gmatch(utf8.charpattern) do
    CELLS[mark] = cell
  end
end

---@class nqueens.parse.PictureRow
---@field cells string
---@field label? integer its number on a ruler
---@field filler? string the mark of its empty squares, if a rule or a blank line could use it too
---@field doubtful? boolean whether it is all filler, and so perhaps no row

---Whether a piece is a frame's edge or a ruler of letters.
---@param piece string
---@return boolean
function picture.is_frame(piece)
  local letters = piece:gsub('[%s,;|"]+', ""):lower()
  if letters ~= "" and letters == ("abcdefghijklmnopqrstuvwxyz"):sub(1, #letters) then
    return true
  end
  local plain = piece:gsub("│", "|"):gsub("║", "|"):gsub("\xE2[\x94\x95].", "=")
  return not plain:find("[^%s|:+=~`-]") and (plain:find("[:+=~`]") or plain:find("|%s?%-%-")) ~= nil
end

-- A row such as "Q,,," or "|   | Q |", where an empty square is an empty field.
local function from_fields(body, line)
  local fields = body:match("^%s*|(.*)|%s*$")
  local separator = fields and "|" or body:match("[,;\t]")
  if not separator or body:find("[%[%]{}]") then
    return nil
  end
  local cells = {}
  for field in ((fields or body) .. separator):gmatch("([^" .. separator .. "]*)" .. separator) do
    local cell = field:gsub(utf8.charpattern, CELLS)
    if cell ~= "" and cell ~= "Q" and cell ~= "x" then
      return nil
    end
    limits.items(#cells + 1, line)
    cells[#cells + 1] = cell == "" and "." or cell
  end
  return table.concat(cells)
end

local function refuse_stranger(body, line)
  local column = 1
  for mark in body:gmatch(utf8.charpattern) do
    if not CELLS[mark] then
      local wording = 'line %d, square %d: %s is neither a queen ("Q") nor an empty square (".")'
      report.refuse(wording, line, column, report.quote(mark))
    end
    column = column + #CELLS[mark]
  end
end

-- k words of k squares each are a whole picture on one line.
local function split_words(body, cells)
  local width, rows = math.tointeger(math.sqrt(#cells)), {}
  if not width or width < 2 then
    return nil
  end
  for word in body:gmatch("[^%s,;|/%[%]{}()\"']+") do
    local row = word:gsub(utf8.charpattern, CELLS)
    if #row ~= width then
      return nil
    end
    rows[#rows + 1] = { cells = row }
  end
  return rows
end

---The rows that a piece draws, or nil if it is not shaped like a row.
---@param piece string
---@param line integer
---@return nqueens.parse.PictureRow[]?
function picture.rows(piece, line)
  piece = piece:gsub("│", "|"):gsub("║", "|")
  local label, body = piece:match("^[%s|]*(%d%d?%d?%d?%d?%d?)[:)]?([%s|,;].*)$")
  if label == "0" and body:find("%f[%d]0") and not body:find("[1-9]") then
    label = nil -- an empty square, like the zeros after it
  end
  if label then
    body = body:gsub("^[,;\t]", ""):gsub("%f[%d]" .. label .. "[%s|]*$", "")
  else
    body = piece
  end

  local cells = body:gsub(utf8.charpattern, CELLS)
  local strangers = cells:gsub("[Qx.]+", "")
  if strangers ~= "" then
    local is_word = body:find("%a%a%a") and strangers:find("%a%a")
      or body:find("^%s*%a%a%a%s*$") and not cells:find("Q") -- "foo" and "box" are mostly marks
    local is_numbers = strangers:find("%d.*%d") or (body:find("%d") and not cells:find("Q"))
    if is_word or is_numbers or utf8.len(strangers) * 2 >= utf8.len(cells) then
      return nil
    end
    refuse_stranger(body, line)
  end

  local fields = not text.has(cells, ".") and from_fields(body, line)
  if not fields and cells == "" then
    return nil
  end
  local filler = fields and " " or body:match("[-_]")
  local doubtful = filler ~= nil and not label and not cells:find("[Qx]")
  local row = { cells = fields or cells, label = tonumber(label), filler = filler }
  row.doubtful = doubtful
  return split_words(body, cells) or { row }
end

local function mark(position, cell, row, column)
  local list = cell == "x" and position.blocked or position.queens
  limits.items(#list + 1, position.line)
  list[#list + 1] = { row, column }
end

local function read_one(run, first)
  local rows, lines = run.rows, run.lines
  local n = #rows[first].cells
  local position = { line = lines[first], n = n, queens = {}, blocked = {}, lines = {} }
  local function refuse_height(height)
    local wording = "line %d: the picture has %s but %s, and a board is square"
    report.refuse(wording, lines[first], spelling.count(height, "row"), spelling.count(n, "column"))
  end
  for number = 1, n do
    local index = first + number - 1
    if index > #rows then
      refuse_height(number - 1)
    end
    local row = rows[index]
    if #row.cells ~= n then
      local wording = "line %d: row %d has %s, but row 1 has %d"
      report.refuse(wording, lines[index], number, spelling.count(#row.cells, "square"), n)
    end
    local above = number > 1 and rows[index - 1].label
    if above and row.label and math.abs(row.label - above) ~= 1 then
      report.refuse("line %d: the row numbered %d follows %d", lines[index], row.label, above)
    end
    position.lines[number] = lines[index]
  end
  local after = first + n
  while rows[after] and not run.gaps[after] do
    after = after + 1
  end
  if after > first + n then
    refuse_height(after - first)
  end
  for number = 1, n do
    for column, cell in rows[first + number - 1].cells:gmatch("()([Qx])") do
      mark(position, cell, number, column)
    end
  end
  return position
end

-- "----" and ",,," are rows only if the picture draws empty squares so and is short without them.
local function without_rules(run)
  local sure, width, fillers = 0, 0, {}
  for _, row in ipairs(run.rows) do
    if not row.doubtful then
      sure, width, fillers[row.filler or ""] = sure + 1, #row.cells, true
    end
  end
  local kept = { rows = {}, lines = {}, gaps = {} }
  for index, row in ipairs(run.rows) do
    local place = #kept.rows + 1
    kept.gaps[place] = kept.gaps[place] or run.gaps[index]
    if not row.doubtful or (sure < width and fillers[row.filler] and #row.cells == width) then
      kept.rows[place], kept.lines[place] = row, run.lines[index]
    else
      kept.gaps[place] = true
    end
  end
  return kept
end

---Adds the pictures in a run of rows.
---@param run nqueens.parse.Run
---@param shapes nqueens.parse.Shape[]
function picture.read(run, shapes)
  run = without_rules(run)
  local first = 1
  while run.rows[first] do
    shapes[#shapes + 1] = read_one(run, first)
    first = first + shapes[#shapes].n
  end
end

---Adds the pictures in a run of lists of 0 and 1.
---@param run nqueens.parse.Run
---@param shapes nqueens.parse.Shape[]
function picture.read_matrix(run, shapes)
  for index, row in ipairs(run.rows) do
    local queens = 0
    for column, value in ipairs(row) do
      if value > 1 then
        local wording = "line %d, entry %d: %d is in a matrix that should hold only 0 and 1"
        report.refuse(wording, run.lines[index], column, value)
      end
      row[column], queens = value == 1 and "Q" or ".", queens + value
    end
    run.spend(math.max(queens - 1, 0), run.lines[index]) -- the row has counted as one already
    run.rows[index] = { cells = table.concat(row) }
  end
  picture.read(run, shapes)
end

---The position in a piece of FEN, or nil if it is something else.
---@param piece string
---@param line integer
---@return nqueens.parse.Shape?
function picture.from_fen(piece, line)
  local placement = piece:match("^[%s\"']*([%dpnbrqkxPNBRQK/]+)%f[%s\"',;\0]")
  if not (placement and placement:find("[^/]/[^/]")) then
    return nil
  end
  local n = select(2, placement:gsub("[^/]+", ""))
  local is_empty = placement:gsub("%f[%d]" .. n .. "%f[%D]/?", "") == ""
  if not (is_empty or placement:find("%a")) then
    return nil
  end
  local position, row = { line = line, n = n, queens = {}, blocked = {} }, 0
  for rank in placement:gmatch("[^/]+") do
    local column = 0
    row = row + 1
    for skipped, letter in rank:gmatch("(%d*)(%a?)") do
      column = column + math.min(tonumber(skipped) or 0, text.MAX_BYTES) + #letter
      if letter:find("[^Qqx]") then
        report.refuse('line %d, row %d: "%s" is a piece other than a queen', line, row, letter)
      elseif letter ~= "" then
        mark(position, letter, row, column)
      end
    end
    if column ~= n then
      local wording = "line %d: row %d of the FEN has %s, but there are %d rows"
      report.refuse(wording, line, row, spelling.count(column, "square"), n)
    end
  end
  return position
end

return picture
