local measure = require("spec.bench.measure")
local nqueens = require("nqueens")

local TOTALS = { [16] = 14772512, [17] = 95815104, [18] = 666090624, [19] = 4968057848 }
local AGAINST_TEXTBOOK = { avx512 = 40, avx2 = 25, neon = 8, portable = 8 }

local function counting(n, options)
  return function()
    assert(nqueens.count(n, options).total == TOTALS[n])
  end
end

local function each_kernel(n, jobs)
  for _, kernel in ipairs(nqueens.kernels()) do
    jobs[kernel] = counting(n, { threads = 1, kernel = kernel })
  end
  return jobs
end

local textbook = measure.command("build/bench/textbook 16", TOTALS[16])
local seconds = measure.race(2, each_kernel(16, { textbook = textbook }))
for _, kernel in ipairs(nqueens.kernels()) do
  local what = ("n = 16, %s against the textbook"):format(kernel)
  measure.ratio(what, seconds.textbook, seconds[kernel], AGAINST_TEXTBOOK[kernel])
end

for n = 16, 18 do
  local alone = ("%s -e 'require(\"nqueens\").count(%d, { threads = 1 })'"):format(arg[-1], n)
  seconds = measure.race(
    n < 18 and 15 or 4,
    each_kernel(n, {
      two = counting(n, { threads = 2 }),
      -- Shows how much of two cores the machine really gives.
      processes = function()
        assert(os.execute(("%s & %s; wait"):format(alone, alone)))
      end,
    })
  )
  if seconds.avx512 then
    measure.ratio(("n = %d, avx2 against avx512"):format(n), seconds.avx512, seconds.avx2, 0.5)
  end
  local one = seconds[nqueens.kernels()[1]]
  measure.ratio(("n = %d, two threads against one"):format(n), one, seconds.two, 1.9)
  measure.figure("  two unrelated processes against one", 2 * one / seconds.processes, "x")
end

for n = 16, 19 do
  local peer = measure.peer("COUNT_PEER", n)
  if not peer then
    break
  end
  seconds = measure.race(n < 19 and 3 or 1, {
    peer = measure.command(peer, TOTALS[n]),
    ours = counting(n, { threads = 1 }),
  })
  measure.ratio(("n = %d against the peer"):format(n), seconds.peer, seconds.ours, 2)
end

for _, n in ipairs({ 12, 15, 17 }) do
  seconds = measure.race(3, {
    empty = function()
      nqueens.count(n, { threads = 1 })
    end,
    blocked = function()
      nqueens.count(n, { threads = 1, blocked = { { 1, 2 } } })
    end,
  })
  local what = ("n = %d, one blocked square over the empty board"):format(n)
  measure.at_most(what, seconds.blocked / seconds.empty, "x", 12)
end

local jobs, sum = {}, 0
for part = 1, 64 do
  jobs[part] = function()
    nqueens.count(17, { part = part, parts = 64, threads = 1 })
  end
end
seconds = measure.race(5, jobs)
for _, part_seconds in ipairs(seconds) do
  sum = sum + part_seconds
end
local largest = math.max(table.unpack(seconds))
measure.figure(
  "n = 17, the largest of 64 parts over the mean (1.3 at most)",
  largest / sum * 64,
  "x"
)
seconds = measure.seconds_of(3, function()
  local function stop()
    error("started")
  end
  pcall(nqueens.count, 27, { part = 777777, parts = 1000000, progress = stop })
end)
measure.figure("n = 27, one of a million parts: first progress report", seconds, "s")

seconds = measure.seconds_of(3, function()
  for _ = 1, 10000 do
    nqueens.count(8)
  end
end)
measure.figure("count(8)", seconds / 10000 * 1e6, "microseconds")

for _, n in ipairs({ 17, 18, 19, 20, 21, 23, 24, 28 }) do
  local code = ("nqueens.count(%d, { threads = 2, timeout = 2 })"):format(n)
  measure.figure(("peak memory, n = %d, two threads"):format(n), measure.peak_megabytes(code), "MB")
end
