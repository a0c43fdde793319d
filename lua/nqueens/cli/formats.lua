-- What the export commands share: --format, --encoding and --excluding.
local exit = require("nqueens.cli.exit")
local export = require("nqueens.export")
local output = require("nqueens.cli.output")
local progress = require("nqueens.cli.progress")

local formats = {}

---@param parser table
function formats.configure(parser)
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

---Fails if the options do not go together.
---@param args table
function formats.check(args)
  if args.encoding and (args.format or "smtlib") ~= "smtlib" then
    exit.fail("--encoding cannot be used with --format %s", args.format)
  elseif args.format == "dot" and (args.excluding or args.another) then
    exit.fail("--%s cannot be used with --format dot", args.another and "another" or "excluding")
  end
end

---@param args table
---@param model nqueens.Model|nqueens.Puzzle
---@param excluded? nqueens.Square[] a solution to rule out
function formats.print(args, model, excluded)
  local options = { encoding = args.encoding, excluding = excluded }
  output.write(progress.during("Exporting", export[args.format or "smtlib"], model, options))
end

return formats
