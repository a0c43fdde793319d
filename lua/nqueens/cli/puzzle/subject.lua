-- The puzzle that a command works on: FILE or --example, --without, --queen and --block.
local exit = require("nqueens.cli.exit")
local flags = require("nqueens.cli.flags")
local input = require("nqueens.cli.input")
local nqueens = require("nqueens")
local position = require("nqueens.cli.position")
local progress = require("nqueens.cli.progress")

local subject = { RULES = { "rows", "columns", "regions", "touching" } }

local EXAMPLE = {
  "AAEEEAG",
  "AAAAEAG",
  "AAAAAAG",
  "AAAAAFG",
  "AADAAFF",
  "CCDAABF",
  "CCDDBBB",
}

---Adds the arguments that `subject.read` reads, and --timeout.
---@param parser table
---@return table file the argument FILE
---@return table timeout the option
function subject.configure(parser)
  local file = flags.file(parser, "The puzzle: a region's label for each cell")
  parser:flag("--example", "Use a built-in 7 by 7 puzzle in place of FILE.")
  parser
    :option("--without", "Switch a rule off. May be repeated.")
    :choices(subject.RULES)
    :count("*")
  position.configure_squares(parser)
  flags.input_format(parser, "puzzles")
  return file, flags.timeout(parser)
end

---Adds the options to what a file gave, and sets `args.n`, `args.queens` and `args.blocked`.
---@param args table
---@param given table a definition, or a grid alone
---@return nqueens.Puzzle
function subject.build(args, given)
  local rules = given.rules or {}
  for _, rule in ipairs(args.without) do
    rules[rule] = false
  end
  args.n, args.queens, args.blocked = #given.grid, given.queens, given.blocked
  position.read_squares(args)
  return nqueens.puzzle(given.grid, { rules = rules, queens = args.queens, blocked = args.blocked })
end

---Reads the input with `parse.puzzle` or `parse.puzzles`.
---@param args table
---@param reader "puzzle"|"puzzles"
---@return table? given nil for --example
local function read_file(args, reader)
  if args.example and args.file then
    exit.fail("give FILE or --example, not both")
  end
  return not args.example and input.parse(args.file, reader, { format = args.input_format }) or nil
end

---The definitions of all the puzzles in the input.
---@param args table
---@return table[]
function subject.read_all(args)
  return read_file(args, "puzzles") or { { grid = EXAMPLE } }
end

---Reads and builds the one puzzle.
---@param args table
---@return nqueens.Puzzle
function subject.read(args)
  return subject.build(args, read_file(args, "puzzle") or { grid = EXAMPLE })
end

---@alias nqueens.cli.Ask fun(puzzle: nqueens.Puzzle, method: string, options?: table): any, any

---Returns a function that calls a puzzle's methods, which share one timeout from now.
---@param timeout? number
---@return nqueens.cli.Ask
---@return fun(): number? time_left in seconds; nil without a timeout
function subject.asker(timeout)
  local time_left = progress.countdown(timeout)
  local function ask(puzzle, method, options)
    local bar <close> = progress.start("Solving")
    bar.watch()
    options = options or {}
    options.timeout = time_left()
    local result, more = exit.unless_timeout(puzzle[method](puzzle, options))
    return result, more
  end
  return ask, time_left
end

return subject
