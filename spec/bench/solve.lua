local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local positions = require("spec.support.positions")

local function solving(n, options)
  return function()
    assert(#nqueens.solve(n, options) == n)
  end
end

local LARGE = 10000000
local peer = measure.peer("SOLVE_PEER", LARGE)
local seconds = measure.race(2, {
  formula = solving(LARGE),
  tenth = solving(LARGE // 10, { seed = 1 }),
  random = solving(LARGE, { seed = 1 }),
  peer = peer and measure.command(peer, tostring(LARGE)),
})
measure.figure("10,000,000 queens by formula", seconds.formula, "s")
measure.figure("1,000,000 queens from a seed", seconds.tenth, "s")
measure.figure("10,000,000 queens from a seed", seconds.random, "s")
measure.figure("  peak memory", measure.peak_megabytes("nqueens.solve(1e7, { seed = 1 })"), "MB")
if peer then
  measure.ratio("10,000,000 from a seed against the peer", seconds.peer, seconds.random, 3)
end

math.randomseed(1)
for _, case in ipairs({ { 100000, 1000 }, { 100000, 99000 }, { 1000, 970 } }) do
  local n, given = table.unpack(case)
  local queens = positions.some_queens(nqueens.solve(n, { seed = 1 }), given)
  seconds = measure.seconds_of(3, solving(n, { queens = queens }))
  measure.figure(("%d rows with %d given"):format(n, given), seconds, "s")
end

seconds = measure.seconds_of(1, function()
  nqueens.count(16, { queens = { { 16, 8 } }, threads = 1 })
end)
measure.figure("count(16) with a queen in the last row, one thread", seconds, "s")
