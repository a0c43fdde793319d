-- OPB, in the strict grammar of the pseudo-Boolean competitions: x1, x2, ..., and only >= and =.
local lines = require("nqueens.export.lines")
local names = require("nqueens.export.names")
local rows = require("nqueens.export.rows")

local opb = {}

---@param variables integer[]
---@param weights integer[] an absent one is 1
---@param sign integer
---@return string
local function terms(variables, weights, sign)
  local written = {}
  for place, variable in ipairs(variables) do
    written[place] = ("%+d x%d"):format(sign * (weights[place] or 1), variable)
  end
  return table.concat(written, " ")
end

---clasp 3.3.5 misreads other equations: it finds solutions to 2 x1 + 2 x2 + 2 x3 = 3.
---@param weights integer[]
---@return boolean
local function are_units(weights)
  for _, weight in ipairs(weights) do
    if math.abs(weight) ~= 1 then
      return false
    end
  end
  return true
end

---@param model nqueens.export.Source
---@return boolean
local function has_own_names(model)
  for variable = 1, model.variables do
    if not model.names or model.names[variable] ~= "x" .. variable then
      return true
    end
  end
  return false
end

---@param model nqueens.export.Source
---@param goal nqueens.ExportGoal
---@return string
function opb.write(model, goal)
  local add, finish = lines.collect()
  local list = rows.of(model, are_units)
  local variables = math.max(model.variables, math.min(#list, 1)) -- any row needs a variable
  add(("* #variable= %d #constraint= %d"):format(variables, #list))
  for variable = 1, has_own_names(model) and model.variables or 0 do
    add(("* x%d "):format(variable) .. names.of(model, variable))
  end
  local cost = model.cost
  if #cost.variables > 0 then
    if goal == "maximize" then
      add("* The costs are negated, since OPB can only minimize.")
    end
    add("min: " .. terms(cost.variables, cost.weights, goal == "maximize" and -1 or 1) .. " ;")
  end
  for _, row in ipairs(list) do
    local sign = row.relation == "<=" and -1 or 1
    local ending = (" %s %d ;"):format(row.relation == "=" and "=" or ">=", sign * row.bound)
    add(terms(row.variables, row.weights, sign) .. ending)
  end
  return finish()
end

return opb
