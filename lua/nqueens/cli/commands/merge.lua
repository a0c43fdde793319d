-- nqueens merge: adds up the parts of a count.
local exit = require("nqueens.cli.exit")
local parts = require("nqueens.parts")
local records = require("nqueens.cli.records")
local tally = require("nqueens.cli.tally")

---@param parser table
local function configure(parser)
  parser
    :argument("FILE", "Count records, in any order. With - or none, standard input.")
    :target("files")
    :args("*")
end

---@param args table
---@return integer
local function run(args)
  local all = {}
  for _, path in ipairs(#args.files > 0 and args.files or { "-" }) do
    local found = records.read(path)
    table.move(found, 1, #found, #all + 1, all)
  end
  local count, message = parts.merge(all)
  if not count then
    exit.fail(message --[[@as string]])
  end
  return tally.show(count --[[@as nqueens.Count]], args.json and { n = all[1].n })
end

---@type nqueens.cli.Command
return {
  name = "merge",
  summary = "Add up the parts of a count.",
  description = "Add up the records that `count --part` and `count --resume` write. "
    .. "Every part must be there, and identical repeats are harmless.",
  examples = { "nqueens merge parts.jsonl", "nqueens merge part-*.json" },
  configure = configure,
  run = run,
}
