-- Reads what is to be exported into the plain table that every format is written from.
local check = require("nqueens.check")

local source = {}

---A model's definition, with no member twice in a group.
---@class nqueens.export.Source
---@field variables integer
---@field exactly_one integer[][]
---@field at_most_one integer[][]
---@field chosen integer[]
---@field excluded integer[]
---@field names? string[]
---@field n? integer
---@field differences? integer[] each other solution has one: v chosen, or for -v, v not chosen

---The one place that knows which kinds of value can be exported.
---@param model any
---@return nqueens.export.Source
local function definition_of(model)
  local indexed, definition = pcall(function()
    return model.definition
  end)
  if not (type(model) == "userdata" and indexed and definition) then
    check.refuse(model, "model", "a model, such as nqueens.model or nqueens.board_model returns")
  end
  return definition(model)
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

---@param model nqueens.export.Source
---@param solution any variables, or on a board, squares
---@return table<integer, true>
local function read_solution(model, solution)
  local taken, n = {}, model.n
  for index = 1, check.list(solution, "excluding", model.variables) do
    local item, name = solution[index], ("excluding[%d]"):format(index)
    if n and type(item) == "table" then
      if check.list(item, name, 2) ~= 2 then
        check.fail("%s must be a row and a column", name)
      end
      local row = check.integer(item[1], name .. "[1]", 1, n)
      taken[(row - 1) * n + check.integer(item[2], name .. "[2]", 1, n)] = true
    else
      taken[check.integer(item, name, 1, model.variables)] = true
    end
  end
  return taken
end

---Otherwise "unsat" would pass for a proof of uniqueness when there is no solution at all.
---@param model nqueens.export.Source
---@param taken table<integer, true>
local function check_solves(model, taken)
  for _, kind in ipairs({ "exactly_one", "at_most_one" }) do
    for index, group in ipairs(model[kind]) do
      local count = 0
      for _, variable in ipairs(group) do
        count = count + (taken[variable] and 1 or 0)
      end
      if count > 1 or (count == 0 and kind == "exactly_one") then
        check.fail("excluding is not a solution: it has %d members of %s[%d]", count, kind, index)
      end
    end
  end
  for _, variable in ipairs(model.chosen) do
    if not taken[variable] then
      check.fail("excluding is not a solution: it lacks the chosen variable %d", variable)
    end
  end
  for _, variable in ipairs(model.excluded) do
    if taken[variable] then
      check.fail("excluding is not a solution: it has the excluded variable %d", variable)
    end
  end
end

---Another solution drops one of these variables, or adds one that is in no exactly-one group.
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
  for variable = 1, model.variables do
    if taken[variable] then
      differences[#differences + 1] = -variable
    elseif not settled[variable] then
      differences[#differences + 1] = variable
    end
  end
  return differences
end

---Call it inside `check.arguments`.
---@param value any a model
---@param excluding? any one of its solutions
---@return nqueens.export.Source
function source.read(value, excluding)
  local model = definition_of(value)
  drop_repeats(model.exactly_one)
  drop_repeats(model.at_most_one)
  if excluding ~= nil then
    local taken = read_solution(model, excluding)
    check_solves(model, taken)
    model.differences = differences_from(model, taken)
  end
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
