-- nqueens puzzle count: how many solutions a puzzle has.
local exit = require("nqueens.cli.exit")
local flags = require("nqueens.cli.flags")
local output = require("nqueens.cli.output")
local spelling = require("nqueens.spelling")
local subject = require("nqueens.cli.puzzle.subject")

---@param parser table
local function configure(parser)
  subject.configure(parser)
  flags.number(parser, "--limit", "Stop counting at K.", 1)
end

---@param args table
---@return integer
local function run(args)
  local puzzle = subject.read(args)
  local count = subject.asker(args.timeout)(puzzle, "count", { limit = args.limit })
  if args.json then
    -- A string, as for `count`: many JSON readers round large numbers.
    local result = { total = tostring(count.total), complete = count.complete }
    subject.json(puzzle, result, { "total" })
  else
    output.line((count.complete and "" or "More than ") .. spelling.count(count.total, "solution"))
  end
  return count.total > 0 and exit.YES or exit.NO
end

---@type nqueens.cli.Command
return {
  name = "count",
  summary = "Count its solutions.",
  description = "Count a puzzle's solutions. Exit with 1 if there are none.",
  examples = {
    "nqueens puzzle count --example --without regions",
    "nqueens puzzle count draft.txt --stars 2 --limit 1000 --json",
  },
  configure = configure,
  run = run,
}
