-- Reads named squares, such as r2c5 and b4, and pairs of numbers.
local limits = require("nqueens.parse.limits")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")

local squares = {}

local TOKEN = "[^%s,;|/%[%]{}()\"'`]+"

---@class nqueens.parse.Name
---@field token string
---@field line integer
---@field column number
---@field row? number from the top
---@field rank? number from the bottom

local function read_name(token, line)
  local name = token:gsub("^♛", ""):gsub("^♕", ""):gsub("%.$", ""):lower()
  local row, column = name:match("^r(%d+)c(%d+)$")
  if row then
    return { token = token, line = line, row = tonumber(row), column = tonumber(column) }
  end
  local file, rank = name:match("^q?([a-z])(%d+)$")
  return file and { token = token, line = line, rank = tonumber(rank), column = file:byte() - 96 }
end

local function refuse_stranger(token, line, place)
  local wording = "line %d, entry %d: %s is not a square such as r2c5 or b4"
  report.refuse(wording, line, place, report.quote(token))
end

---Where squares are wanted, a word such as 4d is a slip in a name rather than in a number.
---@param piece string
---@param line integer
function squares.refuse_misnamed(piece, line)
  local place = 0
  for token in piece:gmatch(TOKEN) do
    place = place + 1
    if token:find("%a") and not (tonumber(token) or read_name(token, line)) then
      refuse_stranger(token, line, place)
    end
  end
end

---The squares that a piece names, or nil unless it starts with one or is mostly squares.
---@param piece string
---@param line integer
---@return nqueens.parse.Name[]?
function squares.names(piece, line)
  local names, count, stranger, place = {}, 0, nil, nil
  for token in piece:gmatch(TOKEN) do
    count = count + 1
    local name = read_name(token, line)
    names[#names + 1] = name
    limits.items(#names, line)
    if not (name or stranger) then
      stranger, place = token, count
    end
    if count == 3 and #names == 0 then
      return nil
    end
  end
  if #names == 0 or (place == 1 and #names * 2 <= count) then
    return nil
  elseif stranger then
    refuse_stranger(stranger, line, place)
  end
  return names
end

local function in_reading_order(a, b)
  return a[1] < b[1] or (a[1] == b[1] and a[2] < b[2])
end

-- With no size, a board has a row to each queen.
local function to_position(names, size)
  local n, queens, seen, lines = size or #names, {}, {}, {}
  for index, name in ipairs(names) do
    local row, column = name.row or n + 1 - name.rank, name.column
    if row < 1 or row > n or column < 1 or column > n then
      local wording = "line %d: square %s is off the %d by %d board%s"
      local reason = size and "" or ", whose size is the number of squares given"
      report.refuse(wording, name.line, report.quote(name.token), n, n, reason)
    end
    local key = row .. "," .. column
    if seen[key] then
      report.refuse("line %d: square %s is given twice", name.line, report.quote(name.token))
    end
    queens[index], seen[key], lines[row] = { row, column }, true, name.line
  end
  table.sort(queens, in_reading_order)
  return { line = names[1].line, n = n, queens = queens, blocked = {}, lines = lines }
end

local function fills_a_board(names)
  for _, name in ipairs(names) do
    if math.max(name.row or name.rank, name.column) > #names then
      return false
    end
  end
  return true
end

---Adds the positions in a run of named squares.
---@param run nqueens.parse.Run
---@param shapes nqueens.parse.Shape[]
---@param size? integer
function squares.read(run, shapes, size)
  local joined, board_to_a_line = {}, not size
  for _, names in ipairs(run.rows) do
    table.move(names, 1, #names, #joined + 1, joined)
    board_to_a_line = board_to_a_line and fills_a_board(names)
  end
  for _, names in ipairs(board_to_a_line and run.rows or { joined }) do
    shapes[#shapes + 1] = to_position(names, size)
  end
end

---@param run nqueens.parse.Run
---@return "row"|"column"|false first what the heading of its pairs puts first, if it has one
function squares.heading(run)
  local title = (run.title or ""):lower()
  if title:find("^%W*col%a*%W+row") or title:find("^%W*x%W+y%W*$") then
    return "column"
  end
  return title:find("^%W*row%a*%W+col") ~= nil and "row"
end

---The position in a run of pairs: row then column, unless its heading has them the other way.
---@param run nqueens.parse.Run
---@param size? integer
---@param notes nqueens.parse.Notes
---@return nqueens.parse.Shape
function squares.from_pairs(run, size, notes)
  local swapped = squares.heading(run) == "column"
  local order = swapped and "a column and a row" or "a row and a column"
  notes:add("line %d: each pair was read as %s", run.lines[1], order)
  local low, high = math.huge, 0
  for index, pair in ipairs(run.rows) do
    if #pair ~= 2 then
      local wording = "line %d: a square is a row and a column, not %s"
      report.refuse(wording, run.lines[index], spelling.count(#pair, "number"))
    end
    low, high = math.min(low, pair[1], pair[2]), math.max(high, pair[1], pair[2])
  end
  local shift = low == 0 and high < (size or #run.rows) and 1 or 0
  if shift == 1 then
    notes:add("line %d: the pairs hold a 0, so they were counted from 0", run.lines[1])
  end
  local names = {}
  for index, pair in ipairs(run.rows) do
    names[index] = {
      token = table.concat(pair, ","),
      line = run.lines[index],
      row = pair[swapped and 2 or 1] + shift,
      column = pair[swapped and 1 or 2] + shift,
    }
  end
  return to_position(names, size)
end

return squares
