-- The option `excluding`: checks a known solution, and makes the blocking clause that rules it out.
local check = require("nqueens.check")
local geometry = require("nqueens.geometry")
local spelling = require("nqueens.spelling")

---Whether a list gives a column for each row, and not variables. Read as variables, n numbers up to
---n would fill the top row, which is no solution if the first group has two squares of that row.
---@param model nqueens.export.Source
---@param list any[]
---@return boolean
local function is_board(model, list)
  local n, group = model.n, model.exactly_one[1] or {}
  if not n or model.units or #list ~= n or #group < 2 or math.max(group[1], group[2]) > n then
    return false
  end
  for _, item in ipairs(list) do
    if type(item) ~= "number" or item > n then
      return false
    end
  end
  return true
end

---@param model nqueens.export.Source
---@param solution any squares for a puzzle, variables for a model; on a board, those or columns
---@return table<integer, true>
local function read_solution(model, solution)
  local taken, n = {}, model.n
  solution = check.items(solution, "excluding", model.variables)
  local has_columns = is_board(model, solution)
  for index, item in ipairs(solution) do
    local name = ("excluding[%d]"):format(index)
    if n and (model.units or type(item) == "table") then
      taken[geometry.number(check.square(item, name, n), n)] = true
    elseif n and has_columns then
      taken[geometry.number({ index, check.integer(item, name, 1, n) }, n)] = true
    else
      taken[check.integer(item, name, 1, model.variables)] = true
    end
  end
  return taken
end

---@param model nqueens.export.Source
---@param variable integer
---@return string
local function square_name(model, variable)
  return spelling.square(geometry.square(variable, model.n))
end

---@param model nqueens.export.Source
---@param unit nqueens.export.Unit
---@param first integer its first variable
---@param count integer how many of its cells were taken
---@return string
local function unit_fault(model, unit, first, count)
  local held = model.stars > 1 and spelling.count(count, "star") or count .. " queens"
  if unit.kind == "region" then
    return ("it has %s in the region of %s"):format(held, square_name(model, first))
  end
  return ("it has %s in %s %s"):format(held, unit.kind, unit.label)
end

---@param model nqueens.export.Source
---@param kind "exactly_one"|"at_most_one"
---@param index integer
---@param count integer how many of that group's members were taken
---@return string
local function group_fault(model, kind, index, count)
  local first, second = table.unpack(model[kind][index], 1, 2)
  if not model.units then
    return ("it has %d members of %s[%d]"):format(count, kind, index)
  elseif kind == "at_most_one" then
    return ("%s touches %s"):format(square_name(model, first), square_name(model, second))
  end
  return unit_fault(model, model.units[index], first, count)
end

---Refuses a false solution. With one, "unsat" could mean that there is no solution at all, and
---would be taken for a proof of uniqueness.
---@param model nqueens.export.Source
---@param taken table<integer, true>
local function check_solves(model, taken)
  local function refuse(fault)
    check.fail("excluding is not a solution: %s", fault)
  end
  local function refuse_mark(variable, of_puzzle, of_model)
    refuse(model.units and of_puzzle .. square_name(model, variable) or of_model .. variable)
  end
  for _, kind in ipairs({ "exactly_one", "at_most_one" }) do
    for index, group in ipairs(model[kind]) do
      local count = 0
      for _, variable in ipairs(group) do
        count = count + (taken[variable] and 1 or 0)
      end
      if count > 1 or (count == 0 and kind == "exactly_one") then
        refuse(group_fault(model, kind, index, count))
      end
    end
  end
  for index, sum in ipairs(model.sums) do
    local total = 0
    for place, variable in ipairs(sum.variables) do
      if taken[variable] and model.units and not sum.unit then
        refuse(square_name(model, variable) .. " is in no region")
      end
      total = total + (taken[variable] and sum.weights[place] or 0)
    end
    if sum.unit and total ~= model.stars then
      refuse(unit_fault(model, sum.unit, sum.variables[1], total))
    elseif total < (sum.at_least or total) then
      refuse(("sums[%d] comes to %d, under its at_least of %d"):format(index, total, sum.at_least))
    elseif total > (sum.at_most or total) then
      refuse(("sums[%d] comes to %d, over its at_most of %d"):format(index, total, sum.at_most))
    end
  end
  for _, variable in ipairs(model.chosen) do
    if not taken[variable] then
      refuse_mark(variable, "it lacks the given queen ", "it lacks the chosen variable ")
    end
  end
  for _, variable in ipairs(model.excluded) do
    if taken[variable] then
      refuse_mark(variable, "it has the blocked square ", "it has the excluded variable ")
    end
  end
end

---Any other solution lacks one of the taken variables, or has a variable that is in no group or
---unit with a fixed count. The clause says so.
---@param model nqueens.export.Source
---@param taken table<integer, true>
---@return integer[]
local function blocking_clause(model, taken)
  local settled, literals = {}, {}
  for _, group in ipairs(model.exactly_one) do
    for _, variable in ipairs(group) do
      settled[variable] = true
    end
  end
  for _, sum in ipairs(model.units and model.sums or {}) do
    for _, variable in ipairs(sum.variables) do
      settled[variable] = true
    end
  end
  for variable = 1, model.variables do
    if taken[variable] then
      literals[#literals + 1] = -variable
    elseif not settled[variable] then
      literals[#literals + 1] = variable
    end
  end
  return literals
end

---Call it inside `check.arguments`.
---@param model nqueens.export.Source
---@param solution any
---@return integer[] literals of the blocking clause
return function(model, solution)
  local taken = read_solution(model, solution)
  check_solves(model, taken)
  return blocking_clause(model, taken)
end
