-- Reads boards, squares, positions and puzzles as people type or save them. See docs/reading.md.
-- Each function returns its value and a list of notes on how it was read, or nil and a message.
local check = require("nqueens.check")
local grid = require("nqueens.parse.grid")
local limits = require("nqueens.parse.limits")
local report = require("nqueens.parse.report")
local scan = require("nqueens.parse.scan")
local text = require("nqueens.parse.text")

local parse = {}

---The longest input. Anything longer is refused unread.
parse.MAX_BYTES = text.MAX_BYTES

---@class nqueens.Position
---@field n integer
---@field queens nqueens.Square[]
---@field blocked nqueens.Square[]

local function check_text(input)
  check.string(input, "text", math.maxinteger)
end

local function check_size(n)
  return check.integer(n, "n", 1, limits.MAX_SIZE)
end

local function find_shapes(input, notes, wanted, size)
  local shapes, title = scan.shapes(text.decode(input, notes), notes, size)
  if #shapes == 0 and title then
    report.refuse("%s is not a %s: give columns such as 2 4 1 3, or a picture", title, wanted)
  elseif #shapes == 0 then
    report.refuse("the input holds no %s", wanted)
  end
  return shapes
end

local function only(shapes, wanted)
  if #shapes > 1 then
    local wording = "line %d starts a second %s: the input holds %d, and one is wanted"
    report.refuse(wording, shapes[2].line, wanted, #shapes)
  end
  return shapes[1]
end

local function to_board(shape, notes)
  if shape.board then
    return shape.board
  end
  local queens = shape.queens
  if #shape.blocked > 0 and #queens == 0 then
    notes:add('line %d: the picture has no "Q", so each "x" was read as a queen', shape.line)
    queens = shape.blocked
  elseif #shape.blocked > 0 then
    notes:add('line %d: each "x" was read as an empty square', shape.line)
  end
  local function refuse_row(row, cause)
    local line = shape.lines and shape.lines[row] or shape.line
    report.refuse("line %d: row %d has %s, and a board has one in each row", line, row, cause)
  end
  local board = {}
  for _, square in ipairs(queens) do
    local row, column = square[1], square[2]
    if board[row] then
      refuse_row(row, ("queens in columns %d and %d"):format(board[row], column))
    end
    board[row] = column
  end
  for row = 1, shape.n do
    if not board[row] then
      refuse_row(row, "no queen")
    end
  end
  return board
end

local function to_position(shape)
  if not shape.board then
    return { n = shape.n, queens = shape.queens, blocked = shape.blocked }
  end
  limits.squares(#shape.board, shape.line)
  local queens = {}
  for row, column in ipairs(shape.board) do
    queens[row] = { row, column }
  end
  return { n = #queens, queens = queens, blocked = {} }
end

---Reads one board.
---@param input string
---@return nqueens.Board? board
---@return string[]|string notes_or_message
function parse.board(input)
  check.arguments("nqueens.parse.board", check_text, input)
  return report.run(function(notes)
    return to_board(only(find_shapes(input, notes, "board"), "board"), notes)
  end)
end

---Reads one board or more, in order.
---@param input string
---@return nqueens.Board[]? boards
---@return string[]|string notes_or_message
function parse.boards(input)
  check.arguments("nqueens.parse.boards", check_text, input)
  return report.run(function(notes)
    local boards = {}
    for index, shape in ipairs(find_shapes(input, notes, "board")) do
      boards[index] = to_board(shape, notes)
    end
    return boards
  end)
end

---Reads a picture or FEN with any number of queens, where x is a blocked square, or a board.
---@param input string
---@param n? integer the size for named squares and pairs, which show none
---@return nqueens.Position? position
---@return string[]|string notes_or_message
function parse.position(input, n)
  check.arguments("nqueens.parse.position", check_text, input)
  local size = n ~= nil and check.arguments("nqueens.parse.position", check_size, n) or nil
  return report.run(function(notes)
    return to_position(only(find_shapes(input, notes, "position", size), "position"))
  end)
end

---Reads squares of an n by n board, and returns them in reading order.
---@param input string
---@param n integer
---@return nqueens.Square[]? squares
---@return string[]|string notes_or_message
function parse.squares(input, n)
  check.arguments("nqueens.parse.squares", check_text, input)
  local size = check.arguments("nqueens.parse.squares", check_size, n)
  return report.run(function(notes)
    local shapes, title = scan.shapes(text.decode(input, notes), notes, size)
    if #shapes == 0 and title then
      report.refuse("%s is not a square such as r2c5 or b4", title)
    elseif #shapes == 0 then
      return {}
    end
    local shape = only(shapes, "set of squares")
    local position = to_position(shape)
    if position.n ~= size then
      local wording = "line %d: this is a board of size %d, not squares on one of size %d"
      report.refuse(wording, shape.line, position.n, size)
    elseif #position.blocked > 0 then
      notes:add('line %d: each "x" was read as an empty square', shape.line)
    end
    return position.queens
  end)
end

---Reads a region puzzle as rows of labels, for `nqueens.puzzle`.
---@param input string
---@return string[][]? grid
---@return string[]|string notes_or_message
function parse.grid(input)
  check.arguments("nqueens.parse.grid", check_text, input)
  return report.run(function(notes)
    return grid.read(input, notes)
  end)
end

return parse
