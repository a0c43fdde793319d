-- nqueens export: prints a board's model for another solver, or for Graphviz.
local exit = require("nqueens.cli.exit")
local export = require("nqueens.export")
local input = require("nqueens.cli.input")
local nqueens = require("nqueens")
local output = require("nqueens.cli.output")
local position = require("nqueens.cli.position")
local progress = require("nqueens.cli.progress")

local LARGEST = 1000

---@param parser table
local function configure(parser)
  position.configure(parser, LARGEST)
  parser
    :option("--format", "SMT-LIB 2 (the default), DIMACS CNF, or a Graphviz graph.")
    :choices({ "smtlib", "dimacs", "dot" })
  parser
    :option("--encoding", "For smtlib: a Boolean to a square (the default) or an integer to a row.")
    :choices({ "boolean", "integer" })
  parser
    :option("--excluding", "Rule out the solution in FILE, so that unsat proves it unique.")
    :argname("FILE")
end

---Reads the board of --excluding, and says in a board's terms why it is no solution.
---@param args table
---@return nqueens.Square[]
local function read_excluded(args)
  local board, file = input.parse(args.excluding, "board"), input.name(args.excluding)
  if #board ~= args.n then
    exit.fail("N is %d, but %s holds a board of size %d", args.n, file, #board)
  end
  local squares = {}
  for row, column in ipairs(board) do
    squares[row] = { row, column }
  end
  local reason = position.clash({ queens = squares, blocked = args.blocked })
  for _, queen in ipairs(args.queens or {}) do
    if not reason and board[queen[1]] ~= queen[2] then
      reason = ("it has no queen on r%dc%d"):format(queen[1], queen[2])
    end
  end
  if reason then
    exit.fail("%s is not a solution: %s", file, reason)
  end
  return squares
end

---@param args table
---@return integer
local function run(args)
  local format = args.format or "smtlib"
  if args.encoding and format ~= "smtlib" then
    exit.fail("--encoding cannot be used with --format %s", format)
  elseif args.excluding and format == "dot" then
    exit.fail("--excluding cannot be used with --format dot")
  elseif args.excluding == "-" and args.from == "-" then
    exit.fail("--from and --excluding cannot both read standard input")
  end
  position.read(args, "export", LARGEST)
  local options = { encoding = args.encoding, excluding = args.excluding and read_excluded(args) }
  position.note_clash(args)
  local model = nqueens.board_model(args.n, { queens = args.queens, blocked = args.blocked })
  output.write(progress.during("Exporting", export[format], model, options))
  return exit.YES
end

---@type nqueens.cli.Command
return {
  name = "export",
  summary = "Print a board's model for Z3, a SAT solver or Graphviz.",
  examples = {
    "nqueens export 8 --queen b4 | z3 -in",
    "nqueens export 8 --format dimacs | cadical",
    "nqueens export 4 --format dot | neato -Tsvg > conflicts.svg",
    "nqueens export --from position.txt --excluding solution.txt | z3 -in",
  },
  configure = configure,
  run = run,
  json = false,
}
