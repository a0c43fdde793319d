-- nqueens puzzle generate: prints a fresh puzzle with exactly one solution.
local exit = require("nqueens.cli.exit")
local flags = require("nqueens.cli.flags")
local nqueens = require("nqueens")
local output = require("nqueens.cli.output")
local progress = require("nqueens.cli.progress")
local terminal = require("nqueens.cli.terminal")
local view = require("nqueens.cli.puzzle.view")

local SMALLEST, LARGEST = 4, 26
local DEFAULT_DIFFICULTY = "medium"

---@param parser table
local function configure(parser)
  flags.size(parser, LARGEST, SMALLEST)
  parser
    :option(
      "--difficulty",
      ("The hardest technique needed (default: %s)."):format(DEFAULT_DIFFICULTY)
    )
    :choices({ "easy", "medium", "hard", "expert" })
  flags.seed(parser, "Make the same puzzle for the same K.")
  flags.timeout(parser)
  flags.picture(parser)
end

---@param args table
---@return string[]?
local function generate(args)
  local bar <close> = progress.start("Generating")
  bar.watch()
  local options = { seed = args.seed, difficulty = args.difficulty, timeout = args.timeout }
  return (exit.unless_timeout(nqueens.generate(args.n, options)))
end

---@param args table
---@return integer
local function run(args)
  args.difficulty = args.difficulty or DEFAULT_DIFFICULTY
  local grid = generate(args)
  if not grid then
    local wording = "gave up on size %d at difficulty %s; try another seed"
    exit.stop(exit.NO, wording:format(args.n, args.difficulty))
  end
  ---@cast grid string[]
  if args.json then
    output.json({ n = args.n, difficulty = args.difficulty, grid = grid }, { "n", "difficulty" })
  else
    output.line(table.concat(grid, "\n"))
  end
  local puzzle = nqueens.puzzle(grid)
  if args.draw then -- as comments, so that the whole reads back
    local drawing = view.render(puzzle, { {} }, terminal.drawing_format(args.color))
    output.block((drawing:gsub("[^\n]+", "# %0")))
  end
  view.frames({ svg = args.svg }, puzzle, { {} })
  return exit.YES
end

---@type nqueens.cli.Command
return {
  name = "generate",
  summary = "Print a fresh puzzle with exactly one solution.",
  description = "Print a puzzle with exactly one solution and connected regions, at the difficulty "
    .. "asked for. If none turns up, say so and exit with 1.",
  examples = {
    "nqueens puzzle generate 8 > daily.txt",
    "nqueens puzzle generate 12 --difficulty hard --seed 7 --svg daily.svg",
  },
  configure = configure,
  run = run,
}
