local check = require("spec.support.check")
local export = require("nqueens.export")
local nqueens = require("nqueens")
local problems = require("spec.support.problems")
local random = require("spec.support.random")
local solvers = require("spec.support.solvers")
local tablex = require("pl.tablex")

local ROUNDS, SEED = random.ROUNDS, random.SEED

local function some(variables, most)
  local list = {}
  for index = 1, math.random(0, most) do
    list[index] = math.random(variables)
  end
  return list
end

-- Weights near a large scale, so that the relaxation's tolerances hide a difference of 1.
local function random_sum(variables, scale)
  local sum, reached = { variables = some(variables, variables) }, 0
  sum.weights = math.random(3) > 1 and {} or nil
  for index = 1, #sum.variables do
    local weight = sum.weights and math.random(-4, 9) * scale + math.random(-1, 1) or 1
    reached = reached + weight * math.random(0, 1)
    if sum.weights then
      sum.weights[index] = weight
    end
  end
  local shape = math.random(8)
  sum.at_least = shape <= 4 and reached - (shape - 1) % 3 * math.random(0, 2) or nil
  sum.at_most = shape >= 4 and shape < 8 and reached + (shape - 4) * math.random(-1, 2) or nil
  return sum
end

local function random_definition(variables)
  local definition = { variables = variables, exactly_one = {}, at_most_one = {}, sums = {} }
  local scale = ({ 1, 1, 3, 1000, 1000000000000 })[math.random(5)]
  for index = 1, math.random(0, 2) do
    definition.exactly_one[index] = some(variables, 6)
  end
  for index = 1, math.random(0, 3) do
    definition.at_most_one[index] = some(variables, 4)
  end
  for index = 1, math.random(0, 5) do
    definition.sums[index] = random_sum(variables, scale)
  end
  definition.chosen, definition.excluded = some(variables, 1), some(variables, 1)
  definition.costs, scale = {}, ({ 1, 5, 100000000 })[math.random(3)]
  local costly = math.random(5) == 1 and definition.exactly_one[1]
  for variable = 1, variables do
    local is_free = costly and not tablex.find(costly, variable)
    definition.costs[variable] = is_free and 0 or math.random(-9, 9) * scale + math.random(0, 1)
  end
  return definition
end

local function all_solutions(definition)
  local found = {}
  for bits = 0, (1 << definition.variables) - 1 do
    local solution = {}
    for variable = 1, definition.variables do
      solution[#solution + 1] = bits >> (variable - 1) & 1 == 1 and variable or nil
    end
    found[#found + 1] = problems.is_solved(definition, solution) and solution or nil
  end
  return found
end

local OBJECTIVES = {
  { "minimize", "sum", math.min },
  { "maximize", "sum", math.max },
  { "minimize", "largest", math.min, math.max },
  { "maximize", "smallest", math.max, math.min },
}

local function cost_of(definition, solution, combine)
  local cost
  for _, variable in ipairs(solution) do
    local own = definition.costs[variable]
    cost = not cost and own or combine and combine(cost, own) or cost + own
  end
  return cost or 0
end

local function check_optima(definition, model, solutions)
  for _, objective in ipairs(OBJECTIVES) do
    local method, name, better, combine = table.unpack(objective)
    local expected
    for _, solution in ipairs(solutions) do
      local cost = cost_of(definition, solution, combine)
      expected = better(expected or cost, cost)
    end
    local best = model[method](model, { objective = name })
    assert.equal(expected, best and best.cost, method .. " " .. name)
    if best then
      assert(problems.is_solved(definition, best.solution))
      assert.equal(expected, cost_of(definition, best.solution, combine))
    end
  end
end

local function each_model(count, largest, test)
  math.randomseed(SEED)
  for _ = 1, count * ROUNDS do
    local definition = random_definition(math.random(largest))
    test(definition, nqueens.model(definition), all_solutions(definition))
  end
end

local function sorted(solutions)
  local lines = tablex.imap(table.concat, solutions, " ")
  table.sort(lines)
  return lines
end

describe("a model with sums agrees with brute force on", function()
  it("its solutions", function()
    each_model(400, 9, function(definition, model, solutions)
      local listed, traced = {}, 0
      for solution in model:solutions() do
        listed[#listed + 1] = solution
      end
      for _, event in ipairs((model:trace())) do
        traced = traced + (event.action == "solution" and 1 or 0)
        assert(not event.sum or definition.sums[event.sum])
      end
      assert.same(sorted(solutions), sorted(listed))
      assert.same({ #solutions, #solutions }, { model:count().total, traced })
      assert.equal(math.min(#solutions, 2), #model:verdict().solutions)
      assert.equal(#solutions, nqueens.model(model:definition()):count().total)
    end)
  end)

  it("its optima", function()
    each_model(500, 11, check_optima)
  end)

  it("assumptions for one call", function()
    each_model(100, 8, function(definition, _, solutions)
      local assumed = { chosen = definition.chosen, excluded = definition.excluded }
      definition.chosen, definition.excluded = {}, {}
      local model, total = nqueens.model(definition), #all_solutions(definition)
      assert.equal(#solutions, model:count(assumed).total)
      assert.equal(#solutions > 0, model:solve(assumed) ~= nil)
      assert.equal(#solutions > 0, model:minimize(assumed) ~= nil)
      assert.equal(#solutions > 0, model:solutions(assumed)() ~= nil)
      assert.equal(#solutions > 0, model:why_none(assumed) == nil)
      assert.equal(total, model:count().total)
    end)
  end)

  it("a minimal reason for having none", function()
    local refuted = 0
    each_model(300, 7, function(definition, model, solutions)
      local reason = model:why_none()
      assert.equal(#solutions == 0, reason ~= nil)
      local core = { variables = definition.variables }
      for list, places in pairs(reason or {}) do
        core[list] = tablex.imap(function(place)
          return (list == "chosen" or list == "excluded") and place or definition[list][place]
        end, places)
      end
      for list in pairs(reason or {}) do
        for index = 1, #core[list] do
          local dropped = table.remove(core[list], index)
          assert(all_solutions(core)[1])
          table.insert(core[list], index, dropped)
        end
      end
      assert.equal(#solutions == 0, #all_solutions(core) == 0)
      refuted = refuted + (reason and 1 or 0)
    end)
    assert(refuted > 50)
  end)
end)

describe("a sum", function()
  it("adds up repeats, and keeps its name and bounds", function()
    local sums = {
      { variables = { 2, 1, 2, 3, 3 }, weights = { 4, -1, 1, 2, -2 }, at_most = 4, name = "cash" },
      { variables = { 3, 1 }, at_least = 1, at_most = 1 },
    }
    assert.same({
      { variables = { 2, 1 }, weights = { 5, -1 }, at_most = 4, name = "cash" },
      { variables = { 3, 1 }, weights = { 1, 1 }, at_least = 1, at_most = 1 },
    }, nqueens.model({ variables = 3, sums = sums }):definition().sums)
  end)

  it("that is a group is searched as one", function()
    local board, sums = nqueens.board_model(8):definition(), {}
    for _, group in ipairs(board.exactly_one) do
      sums[#sums + 1] = { variables = group, at_least = 1, at_most = 1 }
    end
    for _, group in ipairs(board.at_most_one) do
      sums[#sums + 1] = { variables = group, weights = tablex.new(#group, -3), at_least = -5 }
    end
    assert.same(
      nqueens.board_model(8):verdict(),
      nqueens.model({ variables = 64, sums = sums }):verdict()
    )
  end)

  it("is refused by its place and cause", function()
    local HALF = 600000000000000
    for expected, sum in pairs({
      ["sums[1].variables[2] must be"] = { variables = { 1, 3 } },
      ["sums[1].variables must be"] = { at_most = 1 },
      ["sums[1].weights must have an item for each"] = { variables = { 1 }, weights = {} },
      ["sums[1].weights[1] must be"] = { variables = { 1 }, weights = { 0.5 } },
      ["sums[1].weights must add up"] = { variables = { 1, 2 }, weights = { HALF, -HALF } },
      ["sums[1].at_most must be"] = { variables = {}, at_most = math.maxinteger },
      ["sums[1].name must be"] = { variables = {}, name = 7 },
      ['unknown key "most" in sums[1]'] = { variables = {}, most = 1 },
    }) do
      local _, message = pcall(nqueens.model, { variables = 2, sums = { sum } })
      assert.matches(expected, message, 1, true)
    end
  end)
end)

describe("larger problems", function()
  it("a knapsack has the optimum of dynamic programming", function()
    math.randomseed(SEED)
    for _ = 1, 10 do
      local definition = problems.knapsack(60)
      local sum, best = definition.sums[1], {}
      for item, weight in ipairs(sum.weights) do
        for room = sum.at_most, weight, -1 do
          best[room] =
            math.min(best[room] or 0, (best[room - weight] or 0) + definition.costs[item])
        end
      end
      assert.equal(best[sum.at_most], nqueens.model(definition):minimize().cost)
    end
  end)

  for name, arguments in pairs({
    portfolio = { 40 },
    roster = { 7, 7, 6 },
    assignment = { 14, 3 },
    cover = { 100, 60 },
    partition = { 160, 24 },
  }) do
    it("a " .. name .. " has the optimum that CBC finds", function()
      math.randomseed(SEED)
      for _ = 1, 2 * ROUNDS do
        local definition = problems[name](table.unpack(arguments))
        local model = nqueens.model(definition)
        local best = model:minimize()
        assert.equal(solvers.lp("cbc", export.lp(model)), best and best.cost)
        assert(not best or problems.is_solved(definition, best.solution))
        assert.equal(best ~= nil, model:solve() ~= nil)
      end
    end)
  end

  it("a roster that is a shift short is refuted without trying its assignments", function()
    math.randomseed(SEED)
    local definition = problems.roster(9, 28, 15) -- 135 shifts for 140
    local verdict = nqueens.model(definition):verdict()
    assert.equal("none", verdict.status)
    assert(verdict.nodes < 100000, verdict.nodes)
  end)

  it("a makespan is the same as a largest cost and as a variable of its own", function()
    for seed = 1, 5 do
      math.randomseed(seed)
      local largest = nqueens.model(problems.schedule(7, 2)):minimize({ objective = "largest" })
      math.randomseed(seed)
      assert.equal(largest.cost, nqueens.model(problems.schedule(7, 2, true)):minimize().cost)
    end
  end)

  it("a timeout gives the best so far, and a bound below it", function()
    math.randomseed(1)
    local definition = problems.knapsack(250, 30)
    local reports, last = 0, nil
    local function progress(done, total)
      reports, last = reports + 1, done == total
    end
    check.given_time(function(timeout)
      local best, reason, partial = nqueens.model(definition):minimize({ timeout = timeout })
      assert.same({ nil, "timeout" }, { best, reason })
      assert(problems.is_solved(definition, partial.solution))
      assert.equal(partial.cost, cost_of(definition, partial.solution))
      assert(partial.bound < partial.cost and partial.bound > 1.2 * partial.cost)
    end)
    assert(nqueens.model(problems.knapsack(20)):minimize({ progress = progress }))
    assert(reports > 0 and last)
  end)

  it("a timeout has a solution even if the relaxation is too large to solve", function()
    local definition = { variables = 20000, costs = {}, sums = {} }
    for first = 1, definition.variables do
      definition.costs[first] = -(first * 37 % 101)
      local last = definition.variables
      definition.sums[first] =
        { variables = { first, first % last + 1, (first + 1) % last + 1 }, at_most = 2 }
    end
    check.given_time(function(timeout)
      local best, _, partial = nqueens.model(definition):minimize({ timeout = timeout })
      assert(problems.is_solved(definition, (best or partial).solution))
    end)
  end)

  it("a hard component does not take all the time from those after it", function()
    math.randomseed(1)
    local definition = problems.knapsack(250, 30)
    table.move({ -100000, -100000, -100000 }, 1, 3, 251, definition.costs)
    definition.variables = 253
    table.insert(definition.sums, { variables = { 251, 252, 253 }, at_most = 2 })
    check.given_time(function(timeout)
      local _, _, partial = nqueens.model(definition):minimize({ timeout = timeout })
      assert.equal(partial.cost, cost_of(definition, partial.solution))
      assert(-210000 < partial.bound and partial.bound < partial.cost and partial.cost < -200000)
    end)
  end)

  it("a long dive ends in a solution near the bound", function()
    math.randomseed(1)
    local budget, costs = { variables = {}, weights = {}, at_most = 6000000 }, {}
    for item = 1, 30000 do
      budget.variables[item], budget.weights[item] = item, math.random(1000)
      costs[item] = math.random(1000)
    end
    local model = nqueens.model({ variables = #costs, costs = costs, sums = { budget } })
    check.given_time(function(timeout)
      local best, _, partial = model:maximize({ timeout = timeout })
      assert(best or partial.cost > 0.999 * partial.bound)
    end)
  end)
end)
