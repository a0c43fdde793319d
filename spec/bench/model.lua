local measure = require("spec.bench.measure")
local nqueens = require("nqueens")

-- Each of `people` takes one of `choices` roles, counting on from their own, and none is shared.
local function assignment(people, choices, cost)
  local definition =
    { variables = people * choices, exactly_one = {}, at_most_one = {}, costs = {} }
  for i = 1, people do
    definition.exactly_one[i], definition.at_most_one[i] = {}, {}
  end
  for variable = 1, definition.variables do
    local person = (variable - 1) // choices + 1
    local role = (person + (variable - 1) % choices) % people + 1
    table.insert(definition.exactly_one[person], variable)
    table.insert(definition.at_most_one[role], variable)
    definition.costs[variable] = cost(person, role)
  end
  return definition
end

local function time(what, definition, method, repeats)
  local seconds = measure.seconds_of(3, function()
    for _ = 1, repeats do
      local model = nqueens.model(definition)
      assert(model[method](model))
    end
  end)
  measure.figure(what, 1000 * seconds / repeats, "ms")
end

local function random()
  return math.random(1000)
end

local function product(person, role)
  return person * role
end

math.randomseed(1)
time("build and solve eight queens", nqueens.board_model(8):definition(), "solve", 2000)
time("build and solve 100,000 variables", assignment(25000, 4, random), "solve", 1)
time("build and minimize 100,000 variables", assignment(25000, 4, random), "minimize", 1)
time("build and minimize 50 x 50, random costs", assignment(50, 50, random), "minimize", 20)
time("build and minimize 200 x 200, product costs", assignment(200, 200, product), "minimize", 1)
