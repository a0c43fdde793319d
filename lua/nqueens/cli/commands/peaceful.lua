-- nqueens peaceful: the most pieces with none attacking another.
local covering = require("nqueens.cli.covering")
local nqueens = require("nqueens")

---@param parser table
local function configure(parser)
  covering.configure_board(parser)
  covering.configure_search(parser)
end

---@param args table
---@return integer
local function run(args)
  args.piece = args.piece or "queen"
  return covering.run(args, {
    search = nqueens.peaceful,
    noun = "peaceful " .. args.piece,
    extreme = ("the most peaceful %ss on the %d by %d board"):format(args.piece, args.n, args.n),
  })
end

---@type nqueens.cli.Command
return {
  name = "peaceful",
  summary = "Place the most pieces with none attacking another.",
  examples = {
    "nqueens peaceful 8 --piece knight --draw",
    "nqueens peaceful 8 --piece king --count",
    "nqueens peaceful 4 --piece bishop --all --distinct --svg bishops.svg",
  },
  configure = configure,
  run = run,
}
