local corpus = require("spec.support.corpus")
local export = require("nqueens.export")
local grids = require("spec.support.grids")
local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local temp = require("spec.support.temp")

local REPEATS = 20
local LOOSE_PUZZLES = 100
local LOOSE_TIMEOUT = 1

local function median(values)
  table.sort(values)
  return (values[(#values + 1) // 2] + values[#values // 2 + 1]) / 2
end

-- Z3 runs once: it solves the export, then again with the blocking clause, keeping what it learned.
local function z3_script(puzzle)
  local blocking = export.smtlib(puzzle, { excluding = puzzle:solve() })
  return export.smtlib(puzzle) .. assert(blocking:match("; Not the known.*%(check%-sat%)\n"))
end

local function against_z3()
  local folder <close> = temp.folder()
  local ours, theirs, races = {}, {}, {}
  for index, record in ipairs(corpus.puzzles()) do
    local is_unique = record.solutions == 1
    local path = folder:write("puzzle.smt2", z3_script(nqueens.puzzle(record.rows)))
    local seconds = measure.race(2, {
      z3 = measure.command("exec z3 " .. path, is_unique and ")\nunsat\n" or ")\nsat\n"),
      ours = function()
        for _ = 1, REPEATS do
          local verdict = nqueens.puzzle(record.rows):verdict()
          assert(verdict.status == (is_unique and "unique" or "several"), record.name)
        end
      end,
    })
    ours[index], theirs[index] = seconds.ours / REPEATS, seconds.z3
    races[index] = { ours = ours[index], z3 = theirs[index] }
  end
  local path = folder:write("empty.smt2", "(set-logic QF_FD)\n(check-sat)\n")
  local idle = measure.seconds_of(5, measure.command("exec z3 " .. path, "sat"))

  table.sort(races, function(a, b)
    return a.z3 / a.ours < b.z3 / b.ours
  end)
  local middle = races[(#races + 1) // 2]
  measure.ratio(("the median ratio of %d puzzles"):format(#races), middle.z3, middle.ours, 300)
  measure.ratio("the least ratio", races[1].z3, races[1].ours, 1)
  measure.figure("build and verdict, median", median(ours) * 1e6, "us")
  measure.figure("  slowest", math.max(table.unpack(ours)) * 1e6, "us")
  measure.figure("Z3, median", median(theirs) * 1e3, "ms")
  measure.figure("  on an empty script", idle * 1e3, "ms")
end

local function loose(kind, make, n)
  local times, timeouts = {}, 0
  for index = 1, LOOSE_PUZZLES do
    local grid = make(n)
    times[index] = measure.seconds_of(1, function()
      local verdict = nqueens.puzzle(grid):verdict({ timeout = LOOSE_TIMEOUT })
      timeouts = timeouts + (verdict and 0 or 1)
    end)
  end
  measure.figure(("%d by %d, %s regions, median"):format(n, n, kind), median(times) * 1e3, "ms")
  local slowest = ("  slowest of %d, with %d timed out"):format(LOOSE_PUZZLES, timeouts)
  measure.figure(slowest, times[#times] * 1e3, "ms")
end

if corpus.folder() then
  against_z3()
else
  print("  (set CORPUS to the folder that holds puzzles.tsv to compare with Z3)")
end

math.randomseed(1)
for _, n in ipairs({ 16, 25, 40, 64 }) do
  loose("grown", grids.grown, n)
  loose("scattered", grids.scattered, n)
end
