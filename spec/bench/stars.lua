-- Star Battle: verdicts against clasp, explanations and generating. STARS may name a file of
-- published puzzles, and ANSWERS one of their answers in the same order, a paragraph each.
local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local parse = require("nqueens.parse")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

local TIMEOUT, SEEDS = 10, 5
local SPEEDUPS = { ["10 x 10, 2 stars"] = 10, ["14 x 14, 3 stars"] = 3, ["17 x 17, 4 stars"] = 3 }

local function median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

-- The units, and an at-most-one rule for each 2 by 2 block, which suits clasp better than pairs.
local function opb_of(puzzle)
  local model, lines = puzzle:model():definition(), {}
  local n = model.n
  for _, sum in ipairs(model.sums) do
    lines[#lines + 1] = ("+1 x%s = %d ;"):format(table.concat(sum.variables, " +1 x"), sum.at_most)
  end
  for cell = 1, n * n - n do
    local block = ("-1 x%d -1 x%d -1 x%d -1 x%d >= -1 ;"):format(
      cell,
      cell + 1,
      cell + n,
      cell + n + 1
    )
    lines[#lines + 1] = cell % n > 0 and block or nil
  end
  return ("* #variable= %d #constraint= %d\n%s\n"):format(n * n, #lines, table.concat(lines, "\n"))
end

local function is_nested(steps)
  for _, step in ipairs(steps) do
    for _, inner in ipairs(step.steps or {}) do
      if inner.steps then
        return true
      end
    end
  end
  return false
end

local function report(name, definitions)
  local folder <close> = temp.folder()
  local ours, theirs, unsettled, unique, explained, flat = {}, {}, { 0, 0 }, 0, 0, 0
  for index, given in ipairs(definitions) do
    local puzzle, verdict, printed = nqueens.puzzle(given.grid, { stars = given.stars }), nil, nil
    local command = "exec clasp -n 2 -q --time-limit=%d '%s' 2>&1"
    command = command:format(TIMEOUT, folder:write("puzzle.opb", opb_of(puzzle)))
    local seconds = measure.race(given.n < 17 and 3 or 1, {
      ours = function()
        verdict = nqueens.puzzle(given.grid, { stars = given.stars }):verdict({ timeout = TIMEOUT })
      end,
      clasp = function()
        printed = measure.output(command)
      end,
    })
    local models = not printed:find("TIME LIMIT") and tonumber(printed:match("Models%s*: (%d+)"))
    assert(not (verdict and models) or models == #verdict.solutions, name .. ": clasp disagrees")
    ours[index], theirs[index] = seconds.ours, seconds.clasp
    unsettled = { unsettled[1] + (verdict and 0 or 1), unsettled[2] + (models and 0 or 1) }
    if given.n <= 15 and verdict and verdict.status == "unique" then
      local explanation = puzzle:explain({ timeout = 6 * TIMEOUT })
      unique, explained = unique + 1, explained + (explanation and explanation.solved and 1 or 0)
      flat = flat + (explanation and not is_nested(explanation.steps) and 1 or 0)
    end
  end
  local what = ("%d of %s, median against clasp"):format(#definitions, name)
  measure.ratio(what, median(theirs), median(ours), SPEEDUPS[name] or 1)
  print(("    timeouts: ours %d, clasp %d"):format(table.unpack(unsettled)))
  if unique > 0 then
    print(
      ("    unique %d, explained %d, with no nested what-if %d"):format(unique, explained, flat)
    )
  end
end

local function check_answers(definitions, text)
  local index, agreeing = 0, 0
  for answer in (text .. "\n\n"):gmatch("(%S.-)\n%s*\n") do
    index = index + 1
    local given = definitions[index]
    local puzzle = nqueens.puzzle(given.grid, { stars = given.stars })
    local squares = parse.squares(answer, given.n)
    local agrees = squares and puzzle:verdict().status == "unique" and not puzzle:check(squares)[1]
    agreeing = agreeing + (agrees and 1 or 0)
  end
  measure.at_most(("answers that disagree, of %d"):format(index), index - agreeing, "", 0)
end

local kinds = {}
local function add(definition)
  local name = ("%d x %d, %d stars"):format(definition.n, definition.n, definition.stars)
  kinds[name] = kinds[name] or {}
  table.insert(kinds[name], definition)
end

local published = os.getenv("STARS")
  and assert(parse.puzzles(assert(utils.readfile(os.getenv("STARS")))))
if published and os.getenv("ANSWERS") then
  check_answers(published, assert(utils.readfile(os.getenv("ANSWERS"))))
end
for _, definition in ipairs(published or {}) do
  if (definition.stars or 1) > 1 then
    add(definition)
  end
end
for _, case in ipairs({ { 10, 2, 1 }, { 14, 3, 60 } }) do
  local n, stars, target = table.unpack(case)
  for _, difficulty in
    ipairs(measure.is_wanted("generate") and { "easy", "medium", "hard", "expert" } or {})
  do
    local slowest = 0
    for seed = 1, SEEDS do
      local start = os.clock()
      local grid =
        assert(nqueens.generate(n, { stars = stars, difficulty = difficulty, seed = seed }))
      slowest = math.max(slowest, os.clock() - start)
      if not published then
        add({ n = n, stars = stars, grid = grid })
      end
    end
    measure.at_most(
      ("slowest of %d %s at n = %d"):format(SEEDS, difficulty, n),
      slowest,
      "s",
      target
    )
  end
end
for name, definitions in measure.in_order(kinds) do
  if measure.is_wanted(name) then
    report(name, definitions)
  end
end
