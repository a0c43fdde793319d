-- Time and peak memory at ten times a job's usual size, over those at its usual size. Needs Linux.
local linear = require("spec.bench.linear")
local measure = require("spec.bench.measure")

-- Quadratic work would give 100. Sorting and the processor's caches explain some excess over 10.
local MOST_TIME, MOST_MEMORY = 25, 15
-- A smaller peak says more about the allocator than about the job.
local LEAST_KILOBYTES = 1000

local function run(name, scale)
  local code = 'package.path = %q; require("spec.bench.linear").run(%q, %d)'
  local output = measure.output(
    ("timeout 20 %s -e '%s'"):format(arg[-1], code:format(package.path, name, scale))
  )
  local seconds, kilobytes = output:match("^(%S+)\t(%d+)")
  return assert(tonumber(seconds), name .. " failed, or ran out of time"),
    math.max(tonumber(kilobytes), LEAST_KILOBYTES)
end

for name in measure.in_order(linear.jobs) do
  if measure.is_wanted(name) then
    local seconds, kilobytes = run(name, 1)
    local more_seconds, more_kilobytes = run(name, 10)
    local time, memory = more_seconds / seconds, more_kilobytes / kilobytes
    local verdict = time <= MOST_TIME and memory <= MOST_MEMORY and "met" or "MISSED"
    local line = "  %-38s %8.3g s %5.1fx  %6.1f MB %5.1fx  (%dx, %dx %s)"
    print(
      line:format(
        name,
        more_seconds,
        time,
        more_kilobytes / 1024,
        memory,
        MOST_TIME,
        MOST_MEMORY,
        verdict
      )
    )
  end
end
