local corpus = require("spec.support.corpus")
local export = require("nqueens.export")
local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local temp = require("spec.support.temp")

if not corpus.folder() then
  print("  (set CORPUS to the folder that holds blocked.tsv)")
  return
end

local peer = measure.peer("SAT_PEER")
local folder <close> = temp.folder()
local boards = corpus.blocked()
local totals = { solve = 0, model = 0, peer = 0 }
for _, board in ipairs(boards) do
  local options = { blocked = board.blocked }
  local jobs = {}
  function jobs.solve()
    assert((nqueens.solve(board.n, options) ~= nil) == board.solvable, board.name)
  end
  function jobs.model()
    assert((nqueens.board_model(board.n, options):solve() ~= nil) == board.solvable, board.name)
  end
  if peer then
    local path = folder:write("board.cnf", export.dimacs(nqueens.board_model(board.n, options)))
    local verdict = board.solvable and "s SATISFIABLE" or "s UNSATISFIABLE"
    jobs.peer = measure.command(("%s '%s'"):format(peer, path), verdict)
  end
  for name, seconds in pairs(measure.race(1, jobs)) do
    totals[name] = totals[name] + seconds
  end
end
for _, name in ipairs({ "solve", "model" }) do
  measure.figure(("%d blocked boards by %s"):format(#boards, name), totals[name], "s")
  if peer then
    measure.ratio("  against the peer on our DIMACS export", totals.peer, totals[name], 10)
  end
end
