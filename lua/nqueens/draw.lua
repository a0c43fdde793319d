-- Pictures of boards, as strings. A subject becomes a scene, and a format's renderer draws scenes.
local check = require("nqueens.check")
local scene = require("nqueens.draw.scene")
local svg = require("nqueens.draw.svg")
local text = require("nqueens.draw.text")

---@class nqueens.draw.Options
---@field format? "text"|"color"|"svg" default: "text"
---@field rulers? boolean number the rows and columns; default: false
---@field conflicts? boolean mark attacking pairs; default: true

---@class nqueens.draw.BoardOptions: nqueens.draw.Options
---@field caption? string a line above the board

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
local function read_sheet(list, options)
  local boards, squares = {}, 0
  for index = 1, check.list(list, "boards", MAX_BOARDS) do
    boards[index] = check.board(list[index], ("boards[%d]"):format(index), MAX_SIZE)
    squares = squares + #boards[index] * #boards[index]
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
    scenes[index] = scene.board(board, style, captions[index])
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

---Draws boards one under another in text, or as a grid in SVG.
---@param boards nqueens.Board[]
---@param options? nqueens.draw.SheetOptions
---@return string
function draw.sheet(boards, options)
  local scenes, style = check.arguments("nqueens.draw.sheet", read_sheet, boards, options)
  return RENDERERS[style.format](scenes, style)
end

return draw
