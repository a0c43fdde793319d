-- The last stage: checks that what was read is what the caller wants, and gives it that form.
local geometry = require("nqueens.geometry")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")

local validate = {}

local MAX_QUEENS = 10000000

---@type fun(shapes: nqueens.parse.Shape[], job: nqueens.parse.Job, reader: nqueens.parse.Reader)
function validate.count(shapes, job, reader)
  local title = reader.spent.title
  if shapes[2] and not job.is_many then
    local wording = "line %d starts a second %s: the input holds %d, and one is wanted"
    report.refuse_for("several", wording, shapes[2].line, job.noun, #shapes)
  elseif not shapes[1] and title and job.wants == "squares" then
    report.refuse("%s is not a square such as r2c5 or b4", title)
  elseif not shapes[1] and title then
    report.refuse("%s is not a %s: give columns such as 2 4 1 3, or a picture", title, job.noun)
  elseif not shapes[1] and job.wants ~= "squares" then
    report.refuse("the input holds no %s", job.noun)
  end
  for _, shape in ipairs(shapes) do
    leftovers.check_titles(shape, reader)
  end
end

---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader)
local function check_size(shape, reader)
  if reader.n and shape.n ~= reader.n then
    report.refuse("line %d: this is a board of size %d, not %d", shape.line, shape.n, reader.n)
  end
end

---@type fun(shape: nqueens.parse.Shape, queens: nqueens.Square[]): nqueens.Board
local function to_columns(shape, queens)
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

---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader): nqueens.Board
function validate.board(shape, reader)
  check_size(shape, reader)
  local queens, blocked = shape.queens or {}, shape.blocked or {}
  if blocked[1] and not queens[1] and not shape.board and shape.is_drawn then
    reader:note('line %d: the picture has no "Q", so each "x" was read as a queen', shape.line)
    queens, blocked = blocked, {}
  elseif blocked[1] and shape.is_drawn then
    reader:note('line %d: each "x" was read as an empty square', shape.line)
  end
  local board = shape.board or to_columns(shape, queens)
  for _, square in ipairs(blocked) do
    if board[square[1]] == square[2] then
      report.refuse("line %d: %s has a queen and is blocked", shape.line, spelling.square(square))
    end
  end
  return board
end

---@type fun(shape: nqueens.parse.Shape): nqueens.Position
function validate.position(shape)
  if shape.board and shape.n > MAX_QUEENS then
    report.refuse("line %d: the squares pass the limit of %d", shape.line, MAX_QUEENS)
  end
  local queens = shape.board and geometry.queens(shape.board) or shape.queens
  return { n = shape.n, queens = queens, blocked = shape.blocked or {} }
end

---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader): nqueens.Square[]
function validate.squares(shape, reader)
  check_size(shape, reader)
  if shape.stars and not shape.queens[1] then -- puzzlekit's answers draw each star as "x"
    return shape.blocked
  elseif shape.blocked and shape.blocked[1] then
    reader:note("line %d: each blocked square was read as an empty one", shape.line)
  end
  return validate.position(shape).queens
end

---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader): nqueens.PuzzleDefinition
function validate.puzzle(shape, reader)
  labels.note_extra_region(shape, reader)
  local puzzle = validate.position(shape) --[[@as nqueens.PuzzleDefinition]]
  puzzle.grid, puzzle.rules, puzzle.stars = shape.grid, shape.rules, shape.stars
  return puzzle
end

---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader): string[][]
function validate.grid(shape, reader)
  labels.note_extra_region(shape, reader)
  local rules = shape.rules or {}
  local is_plain = rules.rows and rules.columns and rules.regions and rules.touching
  if shape.queens[1] or shape.blocked[1] or not is_plain then
    local wording = "line %d: a grid leaves out the marks and rules, which parse.puzzle keeps"
    reader:note(wording, shape.line)
  end
  if shape.stars then
    reader:note("line %d: a grid leaves out the stars, which parse.puzzle keeps", shape.line)
  end
  return shape.grid
end

return validate
