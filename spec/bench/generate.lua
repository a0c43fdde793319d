local measure = require("spec.bench.measure")
local nqueens = require("nqueens")

local SIZES = {
  { n = 8, seeds = 51 },
  { n = 12, seeds = 51, target = 0.1 },
  { n = 26, seeds = 11, target = 5 },
}

--- The seconds taken for each seed from 1 up, in rising order.
local function times(n, difficulty, seeds)
  local seconds = {}
  for seed = 1, seeds do
    seconds[seed] = measure.seconds_of(1, function()
      assert(nqueens.generate(n, { seed = seed, difficulty = difficulty }))
    end)
  end
  table.sort(seconds)
  return seconds
end

for _, size in ipairs(SIZES) do
  for _, difficulty in ipairs({ "easy", "medium", "hard", "expert" }) do
    local seconds = times(size.n, difficulty, size.seeds)
    local median = seconds[(size.seeds + 1) // 2]
    local note = ("s, slowest %.3g s"):format(seconds[size.seeds])
    if size.target and difficulty ~= "expert" then
      note = ("%s  (%g s %s)"):format(note, size.target, median < size.target and "met" or "MISSED")
    end
    local what = ("size %d, %s: median of %d seeds"):format(size.n, difficulty, size.seeds)
    measure.figure(what, median, note)
  end
end
