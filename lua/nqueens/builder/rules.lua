-- Each kind of rule as a named sum. Call these inside `check.arguments`.
local amount = require("nqueens.builder.amount")
local check = require("nqueens.check")
local decimal = require("nqueens.decimal")
local words = require("nqueens.describe.words")

local rules = {}

local LARGEST = 1000000000000000 -- for a bound, and for the sizes of a sum's weights together
local MOST_NAMED = 4

---@param choices nqueens.builder.Choices
---@param variables integer[]
---@return string text such as "tea, milk, sugar and 5 more"
local function listed(choices, variables)
  return words.join_briefly(variables, MOST_NAMED, function(variable)
    return choices.names[variable]
  end)
end

---@param digits integer[] of the weights, and then of the bound
---@param places integer[]
---@return integer[] weights, integer bound
local function to_integers(digits, places)
  local weights, size = decimal.align(digits, places, LARGEST) or {}, 0
  local bound = table.remove(weights)
  for _, weight in ipairs(weights) do
    size = math.min(size + math.abs(weight), LARGEST + 1)
  end
  if not bound or size > LARGEST then
    check.fail("the bound and the amounts' total must be within 10^15 units of their last place")
  end
  return weights, bound
end

---@param members any
---@return boolean
local function has_amounts(members)
  return type(members) == "table" and rawget(members, 1) == nil and next(members) ~= nil
end

---@param choices nqueens.builder.Choices
---@param relation "exactly"|"at most"|"at least"|"budget"
---@param bound any
---@param members any a list of names, or an amount for each name
---@return table sum
function rules.bounded(choices, relation, bound, members)
  local sum = {}
  local text
  if relation == "budget" or has_amounts(members) then
    local bound_digits, bound_places = amount.read(bound, "bound")
    local variables, digits, places = choices:find_amounts(members, "amounts")
    digits[#variables + 1], places[#variables + 1] = bound_digits, bound_places
    sum.variables, sum.weights, bound = variables, to_integers(digits, places)
    text = (relation == "budget" and "a budget of" or "a total of " .. relation)
      .. (" %s for "):format(decimal.format(bound_digits, bound_places))
  else
    bound = check.integer(bound, "count", 0, LARGEST)
    sum.variables = choices:find_all(members, "choices")
    text = ("%s %d of "):format(relation, bound)
  end
  sum.at_least = (relation == "exactly" or relation == "at least") and bound or nil
  sum.at_most = relation ~= "at least" and bound or nil
  sum.name = text .. listed(choices, sum.variables)
  return sum
end

---@param choices nqueens.builder.Choices
---@param variable integer
---@param others integer[] one of which it needs
---@return table sum
function rules.implication(choices, variable, others)
  local variables, weights = { variable }, { -1 }
  for index, other in ipairs(others) do
    variables[index + 1], weights[index + 1] = other, 1
  end
  local verb = #others == 1 and " requires " or " requires one of "
  local name = choices.names[variable] .. verb .. listed(choices, others)
  return { variables = variables, weights = weights, at_least = 0, name = name }
end

---@param choices nqueens.builder.Choices
---@param variable integer
---@param other integer
---@return table sum
function rules.conflict(choices, variable, other)
  local name = choices.names[variable] .. " excludes " .. choices.names[other]
  return { variables = { variable, other }, at_most = 1, name = name }
end

return rules
