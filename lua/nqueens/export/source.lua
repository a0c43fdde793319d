-- Reads what is to be exported into the plain table that every format is written from.
local check = require("nqueens.check")
local spelling = require("nqueens.spelling")

local source = {}

---A model's definition, with no member twice in a group.
---@class nqueens.export.Source
---@field variables integer
---@field exactly_one integer[][]
---@field at_most_one integer[][]
---@field sums nqueens.export.Sum[]
---@field chosen integer[]
---@field excluded integer[]
---@field costs? integer[]
---@field cost nqueens.export.Sum the costs that are not 0, as a sum with no bounds
---@field names? string[]
---@field n? integer
---@field units? nqueens.export.Unit[] for a puzzle, what its exactly-one groups or first sums are
---@field stars? integer for a puzzle, the stars in each unit
---@field labels? (string|false)[] for a puzzle, each variable's region
---@field differences? integer[] each other solution has one: v chosen, or for -v, v not chosen

---@class nqueens.export.Sum
---@field variables integer[] none twice
---@field weights integer[] none 0
---@field at_least? integer
---@field at_most? integer
---@field name? string
---@field unit? nqueens.export.Unit

---@class nqueens.export.Unit
---@field kind "row"|"column"|"region"
---@field label string a line's number, from 1, or the user's label

---A puzzle's model lists its rows, then its columns, then its regions: as exactly-one groups, or
---with several stars as sums. Any cells in no region are in one more sum.
---@param puzzle any
---@param given table its definition
---@return nqueens.export.Source
local function from_puzzle(puzzle, given)
  local model, units, labels = puzzle:model():definition(), {}, {}
  for _, row in ipairs(given.grid) do
    for _, label in ipairs(row) do
      labels[#labels + 1] = not (given.stars and label == "@") and tostring(label)
    end
  end
  for _, kind in ipairs({ "row", "column" }) do
    for line = 1, given.rules[kind .. "s"] and given.n or 0 do
      units[#units + 1] = { kind = kind, label = tostring(line) }
    end
  end
  local stars, sums = given.stars or 1, model.sums or {}
  for index = #units + 1, #model.exactly_one do
    units[index] = { kind = "region", label = labels[model.exactly_one[index][1]] }
  end
  for index, sum in ipairs(sums) do
    if sum.at_most == 0 then
      sum.name = "no_region"
    else
      units[index] = units[index] or { kind = "region", label = labels[sum.variables[1]] }
      sum.unit, sum.name = units[index], units[index].kind .. "_" .. units[index].label
    end
  end
  model.units, model.stars, model.labels = units, stars, labels
  return model
end

---The one place that knows which kinds of value can be exported.
---@param model any
---@return nqueens.export.Source
local function definition_of(model)
  if check.is_a(model, "puzzle") then
    return from_puzzle(model, model:definition())
  elseif not check.is_a(model, "model") then
    check.refuse(model, "model", "a model or a puzzle")
  end
  return model:definition()
end

---@param groups integer[][] changed in place
local function drop_repeats(groups)
  local last_seen_in = {}
  for index, group in ipairs(groups) do
    local kept = 0
    for place = 1, #group do
      local variable = group[place]
      group[place] = nil
      if last_seen_in[variable] ~= index then
        last_seen_in[variable], kept = index, kept + 1
        group[kept] = variable
      end
    end
  end
end

---Whether a list is a column for each row. As variables, those would be the whole top row, which is
---no solution when a group has two of its squares.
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
      local square = check.square(item, name, n)
      taken[(square[1] - 1) * n + square[2]] = true
    elseif n and has_columns then
      taken[(index - 1) * n + check.integer(item, name, 1, n)] = true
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
  local row, column = source.square(variable, model.n)
  return spelling.square({ row + 1, column + 1 })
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

---Otherwise "unsat" would pass for a proof of uniqueness when there is no solution at all.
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

---Another solution drops one of these variables, or adds one that is in no group or unit whose
---count is fixed.
---@param model nqueens.export.Source
---@param taken table<integer, true>
---@return integer[]
local function differences_from(model, taken)
  local settled, differences = {}, {}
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
      differences[#differences + 1] = -variable
    elseif not settled[variable] then
      differences[#differences + 1] = variable
    end
  end
  return differences
end

---@param costs integer[]
---@return nqueens.export.Sum
local function cost_sum(costs)
  local variables, weights = {}, {}
  for variable, cost in ipairs(costs) do
    if cost ~= 0 then
      variables[#variables + 1], weights[#weights + 1] = variable, cost
    end
  end
  return { variables = variables, weights = weights }
end

---Call it inside `check.arguments`.
---@param value any a model or a puzzle
---@param excluding? any one of its solutions
---@return nqueens.export.Source
function source.read(value, excluding)
  local model = definition_of(value)
  drop_repeats(model.exactly_one)
  drop_repeats(model.at_most_one)
  model.sums, model.cost = model.sums or {}, cost_sum(model.costs or {})
  if excluding ~= nil then
    local taken = read_solution(model, excluding)
    check_solves(model, taken)
    model.differences = differences_from(model, taken)
  end
  return model
end

---@param sum nqueens.export.Sum
---@return "exactly_one"|"at_most_one"|nil
local function group_kind(sum)
  local weight = sum.weights[1]
  for _, other in ipairs(sum.weights) do
    if other ~= weight then
      return nil
    end
  end
  local function allows(count)
    local total = count * weight
    return total >= (sum.at_least or total) and total <= (sum.at_most or total)
  end
  if weight and allows(1) and not allows(2) then
    return allows(0) and "at_most_one" or "exactly_one"
  end
end

---Moves the sums that are groups among the groups, for a format that says those better.
---@param model nqueens.export.Source changed in place
---@return nqueens.export.Source
function source.with_groups(model)
  local others = {}
  for _, sum in ipairs(model.sums) do
    local kind = group_kind(sum)
    table.insert(kind and model[kind] or others, kind and sum.variables or sum)
  end
  model.sums = others
  return model
end

---@param variable integer
---@param n integer
---@return integer row from 0
---@return integer column from 0
function source.square(variable, n)
  return (variable - 1) // n, (variable - 1) % n
end

return source
