-- Reads named squares, such as r2c5 and b4, and pairs of numbers.
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local squares = {}

local TOKEN = "[^%s,;|/\"'`]+"

---@class nqueens.parse.Name
---@field token string
---@field line integer
---@field column number
---@field row? number from the top
---@field rank? number from the bottom
---@field is_pair? boolean whether it may count from 0

---@type fun(token: string, line: integer): nqueens.parse.Name?
local function read_name(token, line)
  local name = text.lower((token:gsub("^♛", ""):gsub("^♕", ""):gsub("%.$", "")))
  local row, column = name:match("^r(%d+)c(%d+)$")
  if row then
    return { token = token, line = line, row = tonumber(row), column = tonumber(column) }
  end
  local file, rank = name:match("^q?([a-z])(%d+)$")
  return file and { token = token, line = line, rank = tonumber(rank), column = file:byte() - 96 }
end

---The squares that a line names, or nil if it holds anything else.
---@type fun(line: string, number: integer, reader: nqueens.parse.Reader): nqueens.parse.Name[]?
function squares.names(line, number, reader)
  local names = {}
  for token in line:gmatch(TOKEN) do
    local name = read_name(token, number)
    if not name then
      return nil
    end
    reader:spend(math.min(#names, 1), number) -- the line counts as one already
    names[#names + 1] = name
  end
  return names[1] and names
end

---Refuses the first word that is not a square, if squares are wanted or one comes before it.
---@type fun(line: string, number: integer, are_wanted: boolean)
function squares.refuse_bad_token(line, number, are_wanted)
  local place = 0
  for token in line:gmatch(TOKEN) do
    local name = read_name(token, number)
    place, are_wanted = place + 1, are_wanted or name ~= nil
    if are_wanted and not (name or tonumber(token)) then
      local wording = "line %d, entry %d: %s is not a square such as r2c5 or b4"
      report.refuse(wording, number, place, report.quote(token))
    end
  end
end

---The position with a queen on each square. With no size, a board has a row to each queen.
---@type fun(names: nqueens.parse.Name[], size: integer?, line: integer): nqueens.parse.Shape
function squares.place(names, size, line)
  local n, queens, seen, lines = size or #names, {}, {}, {}
  for index, name in ipairs(names) do
    local row, column = name.row or n + 1 - name.rank, name.column
    if row < 1 or row > n or column < 1 or column > n then
      local wording = "line %d: square %s is off the %d by %d board%s"
      local reason = size and "" or ", whose size is the number of squares given"
      report.refuse(wording, name.line, report.quote(name.token), n, n, reason)
    elseif seen[row * n + column] then
      local wording = "line %d: square %s is given twice"
      report.refuse_for("repeated square", wording, name.line, report.quote(name.token))
    end
    queens[index], seen[row * n + column], lines[row] = { row, column }, true, name.line
  end
  table.sort(queens, squares.in_reading_order)
  return { line = line, n = n, queens = queens, blocked = {}, lines = lines }
end

---@type fun(a: nqueens.Square, b: nqueens.Square): boolean
function squares.in_reading_order(a, b)
  return a[1] < b[1] or (a[1] == b[1] and a[2] < b[2])
end

---Joins a block's rows into a group for each line, for each paragraph, or for the whole. Several
---groups stand only if each has enough squares to be a whole board.
---@type fun(block: nqueens.parse.Block, by: "line"|"paragraph"|"whole"): nqueens.parse.Name[][]?
local function grouped(block, by)
  local groups = { {} }
  for index, names in ipairs(block.rows) do
    local is_new_line = index > 1 and block.lines[index] > block.lines[index - 1]
    if by == "line" and is_new_line or by == "paragraph" and index > 1 and block.gaps[index] then
      groups[#groups + 1] = {}
    end
    table.move(names, 1, #names, #groups[#groups] + 1, groups[#groups])
  end
  for _, names in ipairs(groups) do
    for _, name in ipairs(names) do
      if groups[2] and (#names < 2 or math.max(name.row or name.rank, name.column) > #names) then
        return nil
      end
    end
  end
  return groups
end

---@type fun(names: nqueens.parse.Name[], reader: nqueens.parse.Reader)
local function count_from_one(names, reader)
  local low, high = math.huge, 0
  for _, name in ipairs(names) do
    low, high = math.min(low, name.row, name.column), math.max(high, name.row, name.column)
  end
  if not reader.base and low == 0 and high < (reader.n or #names) then
    reader:note("line %d: the pairs hold a 0, so they were counted from 0", names[1].line)
  elseif reader.base ~= 0 then
    return
  end
  for _, name in ipairs(names) do
    name.row, name.column = name.row + 1, name.column + 1
  end
end

---Whole boards may come a line each, or a paragraph each. Otherwise the block is one position.
---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function squares.read(block, reader)
  local may_be_many = reader.wants == "board" or not reader.n
  local groups = may_be_many and (grouped(block, "line") or grouped(block, "paragraph"))
  local shapes = {}
  for index, names in ipairs(groups or grouped(block, "whole") or {}) do
    if names[1].is_pair then
      count_from_one(names, reader)
    end
    shapes[index] = squares.place(names, reader.n, names[1].line)
  end
  return shapes
end

---What a heading such as "column,row" puts first, if the line is one.
---@type fun(line: string?): "row"|"column"|nil
function squares.heading(line)
  local title = text.lower(line or "")
  if title:find("^%W*col%a*%W+row%a*%W*$") or title:find("^%W*x%W+y%W*$") then
    return "column"
  end
  return (title:find("^%W*row%a*%W+col%a*%W*$") or title:find("^%W*y%W+x%W*$")) and "row" or nil
end

---Whether rows of two numbers are squares. They are under a heading such as "row,column", when the
---size is known, or when they cannot be boards of size 2.
---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): boolean
function squares.are_pairs(block, reader)
  local has_size = reader.n and (reader.n ~= 2 or reader.wants ~= "board")
  if squares.heading(block.title) or has_size and #block.rows[1] == 2 then
    return true
  end
  local beyond_two = false
  for _, row in ipairs(block.rows) do
    if #row ~= 2 then
      return false
    end
    beyond_two = beyond_two or row[1] > 2 or row[2] > 2
  end
  return beyond_two and #block.rows > 2
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function squares.read_pairs(block, reader)
  local first = squares.heading(block.title) == "column" and 2 or 1
  if not block.is_keyed then
    local order = first == 2 and "a column and a row" or "a row and a column"
    reader:note("line %d: each pair was read as %s", block.lines[1], order)
  end
  local named = { rows = {}, lines = block.lines, gaps = block.gaps }
  for index, pair in ipairs(block.rows) do
    local line, count = block.lines[index], type(pair) == "table" and #pair or 1
    if count ~= 2 then
      local wording = "line %d: a square is a row and a column, not %s"
      report.refuse(wording, line, spelling.count(count, "number"))
    end
    local token = table.concat(pair, ",")
    named.rows[index] = {
      { token = token, line = line, row = pair[first], column = pair[3 - first], is_pair = true },
    }
  end
  return squares.read(named, reader)
end

return squares
