-- All of a model's rules as linear rows, which is how LP and OPB state them.
local rows = {}

---@class nqueens.export.Row
---@field name string the user's for a sum, or else one that says where the row comes from
---@field variables integer[] never empty
---@field weights integer[] an absent one is 1
---@field relation "="|">="|"<="
---@field bound integer

---Neither format can write an empty sum, so an unsatisfiable one is written as x1 >= 2. Variables
---that are in no rule get a row that always holds, since some readers learn of variables only from
---rows.
---@param model nqueens.export.Source
---@param may_equate? fun(weights: integer[]): boolean if it says no, an equation becomes two rows
---@return nqueens.export.Row[]
function rows.of(model, may_equate)
  local list, is_used = {}, {}
  local function add(name, variables, weights, relation, bound)
    for _, variable in ipairs(variables) do
      is_used[variable] = true
    end
    list[#list + 1] =
      { name = name, variables = variables, weights = weights, relation = relation, bound = bound }
  end
  local ones = {}
  local function add_sum(name, variables, weights, least, most)
    if #variables == 0 then
      if (least or 0) > 0 or (most or 0) < 0 then
        add(name, { 1 }, ones, ">=", 2)
      end
    elseif least and least == most and (not may_equate or may_equate(weights)) then
      add(name, variables, weights, "=", least)
    else
      if least then
        add(name, variables, weights, ">=", least)
      end
      if most then
        add(name, variables, weights, "<=", most)
      end
    end
  end

  for index, group in ipairs(model.exactly_one) do
    add_sum("exactly_one_" .. index, group, ones, 1, 1)
  end
  for index, group in ipairs(model.at_most_one) do
    add_sum("at_most_one_" .. index, group, ones, nil, 1)
  end
  for index, sum in ipairs(model.sums) do
    local name = sum.name or ("sum_" .. index)
    add_sum(name, sum.variables, sum.weights, sum.at_least, sum.at_most)
  end
  for index, variable in ipairs(model.chosen) do
    add("chosen_" .. index, { variable }, ones, "=", 1)
  end
  for index, variable in ipairs(model.excluded) do
    add("excluded_" .. index, { variable }, ones, "=", 0)
  end
  if model.blocking then
    local variables, weights, least = {}, {}, 1
    for place, literal in ipairs(model.blocking) do
      variables[place], weights[place] = math.abs(literal), literal > 0 and 1 or -1
      least = least + math.min(weights[place], 0)
    end
    add_sum("excluding", variables, weights, least)
  end
  local unused = {}
  for variable = 1, model.variables do
    unused[#unused + 1] = not is_used[variable] and variable or nil
  end
  add_sum("unconstrained", unused, ones, 0)
  return list
end

return rows
