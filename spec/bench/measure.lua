-- What the benchmarks share: timing rivals in turns, and printing a figure beside its target.
local system = require("system")

local measure = {}

--- The best wall-clock seconds of each job. They take turns, so that noise hits them alike.
function measure.race(rounds, jobs)
  local best = {}
  for _ = 1, rounds do
    for name, job in pairs(jobs) do
      collectgarbage()
      local start = system.monotime()
      job()
      best[name] = math.min(best[name] or math.huge, system.monotime() - start)
    end
  end
  return best
end

--- The best wall-clock seconds of a job that has no rival.
function measure.seconds_of(rounds, job)
  return measure.race(rounds, { ours = job }).ours
end

--- What a shell command prints. Its exit status is ignored, as solvers use it for their verdict.
function measure.output(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read("a")
  pipe:close()
  return text
end

--- A job that runs a command, and fails unless `expected` is in what it prints.
function measure.command(command, expected)
  return function()
    local text = measure.output(command)
    assert(text:find(expected, 1, true), command .. " did not print " .. expected)
  end
end

--- The peer's command line in an environment variable, with %d filled in; or nil, with a notice.
function measure.peer(variable, n)
  local command = os.getenv(variable)
  if not command then
    print(("  (set %s to a peer's command line to compare with it)"):format(variable))
  end
  return command and (command:gsub("%%d", tostring(n)))
end

function measure.figure(what, value, unit)
  print(("  %-58s %9.3g %s"):format(what, value, unit))
end

--- How many times faster `ours` is than `theirs`, beside the least that is wanted.
function measure.ratio(what, theirs, ours, target)
  local ratio = theirs / ours
  local verdict = ratio >= target and "met" or "MISSED"
  local line = "  %-46s %9.3g s / %-9.3g = %7.2fx  (%gx %s)"
  print(line:format(what, theirs, ours, ratio, target, verdict))
end

--- A figure, beside the most that is wanted.
function measure.at_most(what, value, unit, target)
  local verdict = value <= target and "met" or "MISSED"
  measure.figure(what, value, ("%s  (%g %s)"):format(unit, target, verdict))
end

--- As `pairs`, in the order of the names.
function measure.in_order(named)
  local names, index = {}, 0
  for name in pairs(named) do
    names[#names + 1] = name
  end
  table.sort(names)
  return function()
    index = index + 1
    return names[index], named[names[index]]
  end
end

--- Whether a part of a long section is to run: ONLY may hold a Lua pattern for their names.
function measure.is_wanted(name)
  return name:find(os.getenv("ONLY") or "") ~= nil
end

--- The peak resident megabytes of a Lua process that runs `code`. Needs Linux.
function measure.peak_megabytes(code)
  local probe = 'print(io.open("/proc/self/status"):read("a"):match("VmHWM:%s*(%d+)"))'
  local command = ("%s -e 'local nqueens = require \"nqueens\"; %s; %s'"):format(
    arg[-1],
    code,
    probe
  )
  return assert(tonumber(measure.output(command))) / 1024
end

return measure
