-- nqueens dominate: the fewest pieces that cover the board.
local covering = require("nqueens.cli.covering")
local exit = require("nqueens.cli.exit")
local flags = require("nqueens.cli.flags")
local nqueens = require("nqueens")
local text = require("nqueens.cli.text")

---@param parser table
local function configure(parser)
  covering.configure_board(parser)
  parser
    :option("--kind", "Peaceful: none attacks another. Guarded: each is attacked. Default: any.")
    :choices({ "any", "peaceful", "guarded" })
  flags.number(parser, "--pieces", "Use exactly K pieces, in place of the fewest.", 0)
  covering.configure_search(parser)
end

---@param args table
---@return integer
local function run(args)
  args.piece, args.kind = args.piece or "queen", args.kind or "any"
  local board = ("the %d by %d board"):format(args.n, args.n)
  if args.pieces and args.pieces > args.n * args.n then
    exit.fail(
      "--pieces is %d, but %s has %s",
      args.pieces,
      board,
      text.counted(args.n * args.n, "square")
    )
  end
  local noun = (args.kind == "any" and "" or args.kind .. " ") .. args.piece
  local given = args.pieces and text.counted(args.pieces, noun)
  return covering.run(args, {
    search = nqueens.dominate,
    noun = noun,
    extreme = ("the fewest %ss that cover %s"):format(noun, board),
    exact = given and ("covering %s with %s"):format(board, given),
    none = ("%s cannot cover %s"):format(given or noun .. "s", board),
  })
end

---@type nqueens.cli.Command
return {
  name = "dominate",
  summary = "Cover the board with the fewest pieces.",
  description = "Find the fewest pieces that attack or stand on every square, and prove that "
    .. "fewer will not do. A timeout reports the bounds proved so far.",
  examples = {
    "nqueens dominate 8 --draw",
    "nqueens dominate 8 --kind peaceful --count",
    "nqueens dominate 8 --piece knight",
    "nqueens dominate 7 --all --distinct --svg thirteen.svg",
  },
  configure = configure,
  run = run,
}
