-- Shows a puzzle's boards and stories, wherever --draw and --svg ask.
local draw = require("nqueens.draw")
local flags = require("nqueens.cli.flags")
local output = require("nqueens.cli.output")
local picture = require("nqueens.cli.picture")
local story = require("nqueens.cli.puzzle.story")
local terminal = require("nqueens.cli.terminal")

local view = {}

---The marks of one board, as `nqueens.draw` takes them, and its caption.
---@class nqueens.cli.Frame
---@field queens? nqueens.Square[]
---@field blocked? nqueens.Square[]
---@field highlight? nqueens.Square[]
---@field changed? nqueens.Square[]
---@field caption? string
---@field puzzle? nqueens.Puzzle in place of the one that the other boards share

---Adds --style.
---@param parser table
function view.configure_style(parser)
  parser
    :option("--style", "Draw labeled regions (the default), or walls alone.")
    :choices({ "regions", "walls" })
end

---Adds everything that `view.frames` reads.
---@param parser table
function view.configure(parser)
  flags.picture(parser)
  view.configure_style(parser)
end

---Long labels can make a sentence too long for a caption.
---@param caption string
local function shortened(caption)
  if #caption <= draw.MAX_CAPTION then
    return caption
  end
  return caption:sub(1, utf8.offset(caption, 0, draw.MAX_CAPTION - #"...") - 1) .. "..."
end

---@param puzzle nqueens.Puzzle
---@param frames nqueens.cli.Frame[]
---@param format "text"|"color"|"svg"
---@param style? string the value of --style
---@return string
function view.render(puzzle, frames, format, style)
  local items, captions = {}, {}
  for index, frame in ipairs(frames) do
    captions[index] = shortened(frame.caption or "")
    items[index] = {
      puzzle = frame.puzzle or puzzle,
      queens = frame.queens,
      blocked = frame.blocked,
      highlight = frame.highlight,
      changed = frame.changed,
    }
  end
  return draw.sheet(items, { format = format, captions = captions, rulers = true, style = style })
end

---@param args table
---@param puzzle nqueens.Puzzle
---@param frames nqueens.cli.Frame[]
function view.frames(args, puzzle, frames)
  picture.show(args, #frames * args.n * args.n, function(format)
    return view.render(puzzle, frames, format, args.style)
  end)
end

---Prints a board for --draw as `#` comments, so that a puzzle printed beside it still reads back.
---@param args table
---@param puzzle nqueens.Puzzle
---@param frame nqueens.cli.Frame
function view.comment(args, puzzle, frame)
  if args.draw then
    local drawing = view.render(puzzle, { frame }, terminal.drawing_format(args.color), args.style)
    output.block((drawing:gsub("[^\n]+", "# %0")))
  end
end

---Prints a line for each moment, or with --draw a board. --svg saves the boards as a sheet.
---@param args table
---@param puzzle nqueens.Puzzle
---@param moments nqueens.cli.Moment[]
function view.story(args, puzzle, moments)
  if args.draw or args.svg then
    picture.check_size(#moments, #moments * args.n * args.n, "use --limit")
    local frames = { {} } -- the bare puzzle, if there is nothing to tell
    for index, moment in ipairs(moments) do
      frames[index] = moment.frame()
      frames[index].caption = ("%s. %s"):format(moment.number, moment.sentence)
    end
    view.frames(args, puzzle, frames)
  end
  for _, moment in ipairs((args.draw or args.json) and {} or moments) do
    output.line(story.line(moment))
  end
end

return view
