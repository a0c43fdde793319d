-- Pictures of boards and puzzles, as strings. A subject becomes a scene, which a renderer draws.
local check = require("nqueens.check")
local position = require("nqueens.draw.position")
local scene = require("nqueens.draw.scene")
local svg = require("nqueens.draw.svg")
local text = require("nqueens.draw.text")

---@class nqueens.draw.Options
---@field format? "text"|"color"|"svg" default: "text"
---@field rulers? boolean number the rows and columns; default: false
---@field conflicts? boolean mark attacking pairs; default: true

---@class nqueens.draw.BoardOptions: nqueens.draw.Options
---@field caption? string a line above the board

---@class nqueens.draw.Marks
---@field queens? nqueens.Square[] beside those that the puzzle assumes
---@field blocked? nqueens.Square[] cells to cross out, beside those that the puzzle assumes
---@field highlight? nqueens.Square[] the cells that a step rests on
---@field changed? nqueens.Square[] the cells that a step settles

---@class nqueens.draw.PuzzleOptions: nqueens.draw.BoardOptions, nqueens.draw.Marks

---@class nqueens.draw.PuzzleItem: nqueens.draw.Marks
---@field puzzle nqueens.Puzzle

---@class nqueens.draw.SheetOptions: nqueens.draw.Options
---@field captions? string[] a line above each board; "" for none
---@field columns? integer boards side by side in SVG; default: about as many as rows

local MAX_SIZE = 1000
local MAX_BOARDS = 5000
local MAX_SQUARES = MAX_SIZE * MAX_SIZE
local MAX_CAPTION = 500

local draw = {
  MAX_SIZE = MAX_SIZE, -- rows of a board
  MAX_BOARDS = MAX_BOARDS, -- boards on a sheet
  MAX_SQUARES = MAX_SQUARES, -- squares on a sheet
  MAX_CAPTION = MAX_CAPTION, -- bytes of a caption
  MAX_PAIRS = scene.MAX_PAIRS, -- attacking pairs marked on a board
}

---@type table<string, fun(scenes: nqueens.draw.Scene[], style: nqueens.draw.Style): string>
local RENDERERS = { text = text.plain, color = text.color, svg = svg.render }

---@param options table
---@return nqueens.draw.Style
local function read_style(options)
  return {
    format = check.choice(options.format, "format", { "text", "color", "svg" }),
    rulers = check.flag(options.rulers, "rulers", false),
    conflicts = check.flag(options.conflicts, "conflicts", true),
    columns = options.columns ~= nil and check.integer(options.columns, "columns", 1, MAX_BOARDS)
      or nil,
  }
end

---@param value any
---@param name string
---@return string?
local function read_caption(value, name)
  return value ~= nil and check.string(value, name, MAX_CAPTION) or nil
end

---@return nqueens.draw.Scene[], nqueens.draw.Style
local function read_board(board, options)
  board = check.board(board, "board", MAX_SIZE)
  options = check.options(options, { "format", "rulers", "conflicts", "caption" })
  local style = read_style(options)
  return { scene.board(board, style, read_caption(options.caption, "caption")) }, style
end

---@return nqueens.draw.Scene[], nqueens.draw.Style
local function read_puzzle(puzzle, options)
  options = check.options(
    options,
    { "format", "rulers", "conflicts", "caption", "queens", "blocked", "highlight", "changed" }
  )
  local style, subject = read_style(options), position.read(puzzle, options, "")
  return { scene.puzzle(subject, style, read_caption(options.caption, "caption")) }, style
end

---@param item any
---@param name string
---@return nqueens.Board|nqueens.draw.Position subject
---@return integer n
local function read_item(item, name)
  if type(item) == "userdata" then
    item = { puzzle = item }
  elseif type(item) ~= "table" or rawget(item, "puzzle") == nil then
    local board = check.board(item, name, MAX_SIZE)
    return board, #board
  end
  item = check.options(item, { "puzzle", "queens", "blocked", "highlight", "changed" }, name)
  local subject = position.read(item.puzzle, item, name .. ".")
  return subject, subject.regions.n
end

---@return nqueens.draw.Scene[], nqueens.draw.Style
local function read_sheet(list, options)
  local boards, squares = {}, 0
  for index = 1, check.list(list, "boards", MAX_BOARDS) do
    local subject, n = read_item(list[index], ("boards[%d]"):format(index))
    boards[index], squares = subject, squares + n * n
    if squares > MAX_SQUARES then
      local format = "boards must have at most %d squares in all, but the first %d have %d"
      check.fail(format, MAX_SQUARES, index, squares)
    end
  end

  options = check.options(options, { "format", "rulers", "conflicts", "captions", "columns" })
  local style, captions = read_style(options), {}
  if options.captions ~= nil then
    for index = 1, check.list(options.captions, "captions", #boards) do
      captions[index] = read_caption(options.captions[index], ("captions[%d]"):format(index))
    end
  end

  local scenes = {}
  for index, board in ipairs(boards) do
    scenes[index] = (board.puzzle and scene.puzzle or scene.board)(board, style, captions[index])
  end
  return scenes, style
end

---Draws a board, with its attacking pairs marked.
---@param board nqueens.Board
---@param options? nqueens.draw.BoardOptions
---@return string
function draw.board(board, options)
  local scenes, style = check.arguments("nqueens.draw.board", read_board, board, options)
  return RENDERERS[style.format](scenes, style)
end

---Draws a puzzle's regions, with its assumptions and any other marks.
---@param puzzle nqueens.Puzzle
---@param options? nqueens.draw.PuzzleOptions
---@return string
function draw.puzzle(puzzle, options)
  local scenes, style = check.arguments("nqueens.draw.puzzle", read_puzzle, puzzle, options)
  return RENDERERS[style.format](scenes, style)
end

---Draws boards and puzzles one under another in text, or as a grid in SVG.
---@param boards (nqueens.Board|nqueens.Puzzle|nqueens.draw.PuzzleItem)[]
---@param options? nqueens.draw.SheetOptions
---@return string
function draw.sheet(boards, options)
  local scenes, style = check.arguments("nqueens.draw.sheet", read_sheet, boards, options)
  return RENDERERS[style.format](scenes, style)
end

return draw
