-- nqueens puzzle solve: no solution, one or several, with the evidence.
local exit = require("nqueens.cli.exit")
local flags = require("nqueens.cli.flags")
local output = require("nqueens.cli.output")
local subject = require("nqueens.cli.puzzle.subject")
local terminal = require("nqueens.cli.terminal")
local verdict = require("nqueens.cli.puzzle.verdict")
local view = require("nqueens.cli.puzzle.view")

local KEYS = { "n", "status", "solutions", "differences", "reason", "text", "units", "nodes" }

---@param parser table
local function configure(parser)
  subject.configure(parser)
  parser:flag("--unique", "Exit with 1 for several solutions, too.")
  flags.picture(parser)
end

---@param args table
---@return integer
local function run(args)
  local puzzle, ask, time_left = subject.read(args), subject.asker(args.timeout)
  local found = verdict.find(puzzle, ask)
  args.draw = args.draw or terminal.is_attached(io.stdout)
  view.frames(args, puzzle, verdict.frames(puzzle, found))
  if args.json then
    verdict.seek_reason(puzzle, found, time_left())
    local result = found --[[@as table]]
    result.n, result.stats = args.n, puzzle:stats()
    output.json(result, KEYS)
  else
    output.line(verdict.text(found))
    verdict.follow_up(puzzle, found, time_left(), output.line)
    output.line(verdict.figures(puzzle:stats()))
  end
  local is_yes = found.status == "unique" or (found.status == "several" and not args.unique)
  return is_yes and exit.YES or exit.NO
end

---@type nqueens.cli.Command
return {
  name = "solve",
  summary = "Say whether it has no solution, one or several.",
  description = "Give the verdict: no solution, with a reason and exit status 1; exactly one; or "
    .. "several, with two of them and where they differ. A terminal also gets a drawing.",
  examples = {
    "nqueens puzzle solve --example",
    "nqueens puzzle solve --example --without touching",
    "nqueens puzzle solve daily.txt --queen r1c1 --block r2c5 --json",
  },
  configure = configure,
  run = run,
}
