-- Solves a model with another program. That works in floating point, so its solution is checked
-- here exactly. Its claims of optimality and infeasibility are taken on trust.
local Scratch = require("nqueens.cli.scratch")
local exit = require("nqueens.cli.exit")
local export = require("nqueens.export")
local nqueens = require("nqueens")
local progress = require("nqueens.cli.progress")
local solvers = require("nqueens.cli.model.solvers")
local subject = require("nqueens.cli.model.subject")

local outside = {}

local LONGEST_RUN = 1e9 -- seconds
local INTEGRALITY_TOLERANCE = 1e-4
-- How far rounding may have moved a bound that a solver prints.
local ABSOLUTE_ERROR, RELATIVE_ERROR = 1e-3, 1e-9

---The LP text, with no name of the user's for a solver to misread.
---@param file nqueens.ModelFile
---@return string
local function write_lp(file)
  local given, sums = file.definition, {}
  for index, sum in ipairs(given.sums) do
    sums[index] = {
      variables = sum.variables,
      weights = sum.weights,
      at_least = sum.at_least,
      at_most = sum.at_most,
    }
  end
  local model = nqueens.model({
    variables = given.variables,
    sums = sums,
    chosen = given.chosen,
    excluded = given.excluded,
    costs = given.costs,
  })
  return export.lp(model --[[@as any]], { goal = file.goal })
end

---@param name string
---@param file nqueens.ModelFile
---@param time_left fun(): number?
---@return nqueens.cli.Claim
local function ask(name, file, time_left)
  local solver, program = solvers[name], Scratch.find(name)
  if not program then
    exit.fail("--solver %s needs the program %s on the PATH: %s", name, name, solver.install)
  end
  local bar <close> = progress.start("Solving with " .. name)
  local scratch <close> = Scratch.new()
  scratch:write("model.lp", write_lp(file))
  for file_name, contents in pairs(solver.files) do
    scratch:write(file_name, contents)
  end
  local seconds = ("%.3f"):format(math.min(time_left() or LONGEST_RUN, LONGEST_RUN))
  local log, failure =
    scratch:run(program --[[@as string]], solver.arguments:format(seconds), bar.tick)
  local answer = scratch:read("answer")
  local claim = solver.read(answer, log)
  if failure or not claim.status or claim.status == "optimal" and not claim.values then
    local said = not failure and answer:match("[^\n]*\n?[^\n]+")
      or log:sub(-200):match("([^\n]*)%s*$")
    said = said ~= "" and ": " .. said:sub(1, 200):gsub("%s+", " ") or ""
    exit.fail("%s %s%s", name, failure or "gave no answer", said)
  end
  return claim
end

---@param file nqueens.ModelFile
---@param values table<string, string>
---@return { solution: integer[], cost: integer }?
---@return string? fault
local function check_values(file, values)
  local is_chosen = {}
  for variable, name in ipairs(file.definition.names) do
    local printed = values[tostring(variable)] or "0"
    local value = tonumber(printed) or math.huge
    if math.abs(value - 1) <= INTEGRALITY_TOLERANCE then
      is_chosen[variable] = true
    elseif math.abs(value) > INTEGRALITY_TOLERANCE then
      return nil, ("it gives %s the value %s"):format(name, printed)
    end
  end
  return subject.check(file, is_chosen)
end

---Costs are whole, so a bound moves inward to an integer, but not past the cost that was reached.
---@param goal "minimize"|"maximize"
---@param printed? string
---@param cost? integer
---@return integer?
local function whole_bound(goal, printed, cost)
  local sign, bound = goal == "maximize" and -1 or 1, tonumber(printed or "")
  local lowest = bound and sign * bound - ABSOLUTE_ERROR - RELATIVE_ERROR * math.abs(bound)
  local whole = lowest and math.tointeger(math.ceil(lowest))
  return whole and sign * math.min(whole, cost and sign * cost or whole)
end

---@param name "highs"|"cbc"
---@param file nqueens.ModelFile
---@param time_left fun(): number?
---@return nqueens.cli.Outcome
function outside.solve(name, file, time_left)
  local claim = ask(name, file, time_left)
  if claim.status == "none" then
    -- CBC also says "infeasible" when its time runs out in preprocessing.
    return { status = name == "cbc" and time_left() == 0 and "timeout" or "none" }
  end
  local found, fault = {}, nil ---@type table?, string?
  if claim.values then
    found, fault = check_values(file, claim.values)
  end
  if not found then
    exit.fail("the answer of %s is wrong: %s", name, fault)
  end
  ---@cast found table
  if not file.goal then
    return { status = found.solution and "satisfiable" or "timeout", solution = found.solution }
  end
  found.status = claim.status
  found.bound = claim.status == "timeout" and whole_bound(file.goal, claim.bound, found.cost) or nil
  return found
end

return outside
