-- Gives models with sums and costs to real solvers, and compares their answers with brute force.
local cli = require("spec.support.cli")
local dkjson = require("dkjson")
local export = require("nqueens.export")
local nqueens = require("nqueens")
local parse = require("nqueens.parse")
local process = require("spec.support.process")
local random = require("spec.support.random")
local shapes = require("spec.support.shapes")
local solvers = require("spec.support.solvers")

local HUGE = 100000000000000 -- a weight near the limit

-- A choice is a bit mask of variables.
local function has(mask, variable)
  return mask >> variable - 1 & 1 == 1
end

local function mask_of(variables, count)
  local mask = 0
  for _, variable in ipairs(variables) do
    mask = mask | (variable <= count and 1 << variable - 1 or 0)
  end
  return mask
end

local function total_of(mask, variables, weights)
  local total = 0
  for place, variable in ipairs(variables) do
    total = total + (has(mask, variable) and (weights and weights[place] or 1) or 0)
  end
  return total
end

local function solves(definition, mask)
  local holds = total_of(mask, definition.chosen) == #definition.chosen
    and total_of(mask, definition.excluded) == 0
  for _, group in ipairs(definition.exactly_one) do
    holds = holds and total_of(mask, group) == 1
  end
  for _, sum in ipairs(definition.sums) do
    local total = total_of(mask, sum.variables, sum.weights)
    holds = holds and total >= (sum.at_least or total) and total <= (sum.at_most or total)
  end
  return holds
end

local function some_of(count, how_many)
  return { table.unpack(random.permutation(count), 1, math.min(count, how_many)) }
end

-- Bounds lie on or beside totals that can be reached, where an error of one would show.
local function random_sum(count, largest)
  local sum = { variables = some_of(count, math.random(0, 7)) }
  local size = ({ 1, 3, math.min(largest, 1 << 31), largest })[math.random(4)]
  local shared = math.random(3) == 1 and math.random(-size, size)
  sum.weights = shapes.list(#sum.variables, function()
    return shared or math.random(-size, size)
  end)
  local bounds = shapes.list(2, function()
    local total = total_of(math.random(0, 63), sum.variables, sum.weights)
    return total + (math.random(4) == 1 and math.random(-1, 1) or 0)
  end)
  local kind = math.random(4)
  sum.at_least = kind ~= 1 and math.min(table.unpack(bounds)) or nil
  sum.at_most = kind ~= 2 and math.max(table.unpack(bounds)) or nil
  return sum
end

-- A model with its options, its solutions in order, and its best cost if there is any.
local function random_case(largest)
  local count = math.random(6)
  local definition = {
    variables = count,
    exactly_one = { math.random(4) == 1 and some_of(count, 3) or nil },
    chosen = some_of(count, math.random(0, 5) // 5),
    excluded = some_of(count, math.random(0, 5) // 5),
    sums = shapes.list(math.random(3), function()
      return random_sum(count, largest)
    end),
    costs = shapes.list(count, function()
      return math.random(-2, 2) * math.random(500)
    end),
  }
  local case = { model = nqueens.model(definition), count = count, masks = {} }
  case.goal = math.random(2) == 1 and "minimize" or "maximize"
  function case.cost(mask)
    return total_of(mask, shapes.range(1, count), definition.costs)
  end
  for mask = 0, (1 << count) - 1 do
    case.masks[#case.masks + 1] = solves(definition, mask) and mask or nil
  end
  if #case.masks > 0 and math.random(3) == 1 then
    local mask = table.remove(case.masks, math.random(#case.masks))
    case.excluding = {}
    for variable = 1, count do
      case.excluding[#case.excluding + 1] = has(mask, variable) and variable or nil
    end
  end
  for _, mask in ipairs(case.masks) do
    local better = case.goal == "minimize" and math.min or math.max
    case.best = better(case.best or case.cost(mask), case.cost(mask))
  end
  return case
end

local function for_cases(rounds, largest, test)
  math.randomseed(random.SEED)
  for _ = 1, rounds * random.ROUNDS do
    test(random_case(largest))
  end
end

local function clasp_masks(text, count)
  local masks = {}
  for index, variables in ipairs(solvers.clasp_all(text)) do
    masks[index] = mask_of(variables, count)
  end
  table.sort(masks)
  return masks
end

-- Asks one process about every choice in turn.
local function smt_masks(command, script, count)
  local questions = shapes.list(1 << count, function(index)
    local literals = shapes.list(count, function(variable)
      return (has(index - 1, variable) and "x_%d" or "(not x_%d)"):format(variable)
    end)
    return "(check-sat-assuming (" .. table.concat(literals, " ") .. "))\n"
  end)
  script =
    script:gsub("%(set%-option :dump.-\n", ""):gsub("%(check%-sat%)", table.concat(questions))
  local masks, mask = {}, 0
  for verdict in process.run(command, { input = script }).stdout:gmatch("[^\n]+") do
    assert(verdict == "sat" or verdict == "unsat", verdict)
    masks[#masks + 1], mask = verdict == "sat" and mask or nil, mask + 1
  end
  assert.equal(1 << count, mask)
  return masks
end

-- The choice in an SMT solver's answer, and the cost that it printed.
local function smt_answer(printed, count)
  local variables = {}
  for variable in printed:gmatch("x_(%d+) %(%) Bool%s+true") do
    variables[#variables + 1] = tonumber(variable)
  end
  local sign, size = printed:match("cost %(%) Int%s+%(?(%-?) ?(%d+)")
  return mask_of(variables, count), size and tonumber(sign .. size) or 0
end

local function assert_solves(case, mask)
  assert.matches(" " .. mask .. " ", " " .. table.concat(case.masks, " ") .. " ", 1, true)
end

describe("a random model with sums", function()
  it("has one DIMACS assignment for each solution", function()
    for_cases(40, HUGE, function(case)
      local cnf = export.dimacs(case.model, { excluding = case.excluding })
      assert.same(case.masks, clasp_masks(cnf, case.count))
      assert.equal(case.best ~= nil, solvers.cadical(cnf) ~= nil)
    end)
  end)

  it("has its solutions and its best cost in OPB, in the strict grammar", function()
    for_cases(25, 1000000, function(case)
      local opb = export.opb(case.model, { goal = case.goal, excluding = case.excluding })
      assert.same(case.masks, clasp_masks(opb, case.count), opb)
      assert.equal(
        case.best and (case.goal == "minimize" and 1 or -1) * case.best,
        solvers.clasp(opb)
      )
      local rest = opb:gsub("%*.-\n", ""):gsub("[+-]%d+ x[1-9]%d* ", "T"):gsub("^min: T+;\n", "")
      local left, rows = rest:gsub("T+>?= %-?%d+ ;\n", "")
      assert.equal("", left)
      assert.equal(
        ("* #variable= %d #constraint= %d"):format(case.count, rows),
        opb:match("[^\n]*")
      )
    end)
  end)

  for _, solver in ipairs(solvers.LP) do
    it("has its best cost in LP, for " .. solver, function()
      for_cases(15, 1000, function(case)
        local offset, decimals = math.random(-1, 1) * 1050, math.random(0, 3)
        local options =
          { goal = case.goal, excluding = case.excluding, offset = offset, decimals = decimals }
        local cost, values = solvers.lp(solver, export.lp(case.model, options))
        assert.equal(case.best == nil, cost == nil)
        if cost then
          local mask = 0
          for variable = 1, case.count do
            mask = mask | values["x_" .. variable] << variable - 1
          end
          assert_solves(case, mask)
          assert.equal(case.best, case.cost(mask))
          assert.near((case.best + offset) / 10 ^ decimals, cost, 1e-6)
        end
      end)
    end)
  end

  it("has its best cost in Z3's SMT-LIB", function()
    for_cases(20, HUGE, function(case)
      local script = export.smtlib(case.model, { goal = case.goal, excluding = case.excluding })
      local verdict, printed = solvers.z3(script)
      assert.equal(case.best and "sat" or "unsat", verdict)
      if case.best then
        local mask, cost = smt_answer(printed, case.count)
        assert_solves(case, mask)
        assert.same({ case.best, case.best }, { case.cost(mask), cost })
      end
    end)
  end)

  it("has its solutions in Z3's SMT-LIB without costs", function()
    for_cases(20, HUGE, function(case)
      local definition = case.model:definition()
      definition.costs = nil
      local script = export.smtlib(nqueens.model(definition), { excluding = case.excluding })
      assert.same(case.masks, smt_masks({ "z3", "-in" }, script, case.count))
      assert.equal(case.best and "sat" or "unsat", (solvers.z3(script)))
    end)
  end)

  for solver, command in pairs({ z3 = { "z3", "-in" }, cvc5 = { "cvc5", "--incremental" } }) do
    it("has its solutions and their costs in standard SMT-LIB, for " .. solver, function()
      for_cases(8, HUGE, function(case)
        local script =
          export.smtlib(case.model, { encoding = "linear", excluding = case.excluding })
        assert.same(case.masks, smt_masks(command, script, case.count))
        local verdict, printed = solvers[solver](script)
        assert.equal(case.best and "sat" or "unsat", verdict)
        local mask, cost = smt_answer(printed, case.count)
        assert.equal(case.cost(mask), cost)
      end)
    end)
  end
end)

describe("LP and OPB", function()
  local never, always = { variables = {}, at_least = 1 }, { variables = {}, at_most = 0 }
  local odd = { variables = { 1, 2, 3 }, weights = { 2, 2, 2 }, at_least = 3, at_most = 3 }
  for _, case in ipairs({
    { "no variables", { variables = 0 }, 0 },
    { "no variables and an empty group", { variables = 0, exactly_one = { {} } } },
    { "no rules and no costs", { variables = 2 }, 0 },
    { "a variable in no rule", { variables = 2, chosen = { 1 }, costs = { 1, -4 } }, -3 },
    { "an empty sum that holds", { variables = 1, sums = { always }, costs = { -1 } }, -1 },
    { "an empty sum that fails", { variables = 1, sums = { never } } },
    { "an equation of even weights and an odd bound", { variables = 3, sums = { odd } } },
    {
      "a long row",
      {
        variables = 600,
        sums = { { variables = shapes.range(1, 600), at_least = 599, at_most = 600 } },
        costs = shapes.range(1, 600),
      },
      599 * 300,
    },
  }) do
    it("are read with " .. case[1], function()
      local model = nqueens.model(case[2])
      for _, solver in ipairs(solvers.LP) do
        assert.equal(case[3], (solvers.lp(solver, export.lp(model))), solver)
      end
      assert.equal(case[3], solvers.clasp(export.opb(model)))
      assert.is_nil(export.lp(model):find(("[^\n]"):rep(81)))
    end)
  end

  it("write decimals exactly", function()
    local model = nqueens.model({ variables = 4, costs = { 1000, -1, 100000, 999999999 } })
    assert.matches(
      "cost: + x_1 - 0.001 x_2 + 100 x_3 + 999999.999 x_4 - 9007199254740.993 _one\n",
      export.lp(model, { decimals = 3, offset = -9007199254740993 }),
      1,
      true
    )
  end)

  it("are written by both commands", function()
    assert.equal(4, #solvers.clasp_all(cli.output("export 6 --format opb")))
    assert.equal(
      1,
      select(2, solvers.lp("cbc", cli.output("export 4 --block r1c3 --format lp"))).q_0_1
    )
    assert.equal(1, #solvers.clasp_all(cli.output("puzzle export --example --format opb")))
    assert.is_nil(solvers.lp("cbc", cli.output("puzzle export --example --another --format lp")))
  end)
end)

describe("sums", function()
  it("that are groups are written as groups", function()
    local groups = { variables = 4, exactly_one = { { 1, 2, 3 } }, at_most_one = { { 2, 3, 4 } } }
    local sums = {
      { variables = { 1, 2, 3 }, at_least = 1, at_most = 1 },
      { variables = { 2, 3, 4 }, weights = { -2, -2, -2 }, at_least = -3 },
    }
    for _, write in ipairs({ export.smtlib, export.dimacs, export.dot }) do
      assert.equal(
        write(nqueens.model(groups)),
        write(nqueens.model({ variables = 4, sums = sums }))
      )
    end
  end)

  it("and costs follow a board into the integer encoding, and its answer is read", function()
    local definition = nqueens.board_model(4):definition()
    definition.sums = { { variables = { 2, 8, 3 }, weights = { 2, 1, -1 }, at_most = 2 } }
    definition.costs = shapes.range(-1, -16, -1)
    local script = export.smtlib(nqueens.model(definition), { encoding = "integer" })
    assert.equal("unsat", solvers.z3((script:gsub("%(check", "(assert (= q_0 1))%0"))))
    for _, solver in ipairs({ "z3", "cvc5" }) do
      local _, printed = solvers[solver](script)
      assert.same({ 3, 1, 4, 2 }, (parse.board(printed)))
      assert.equal(-34, select(2, smt_answer(printed, 0)))
    end
  end)

  local budget = { variables = { 1, 2 }, weights = { 3, -2 }, at_least = -1, at_most = 2 }
  budget.name = 'a "b"\n(c'

  it("and costs are drawn in the graph, and costs are comments in DIMACS", function()
    local model = nqueens.model({ variables = 2, sums = { budget }, costs = { 0, -7 } })
    local graph =
      dkjson.decode(process.run({ "dot", "-Tjson" }, { input = export.dot(model) }).stdout)
    assert.equal("x_2\\ncost -7", graph.objects[2].label)
    assert.equal('a "b"%0A(c, at least -1, at most 2', graph.objects[3].label)
    assert.same({ "3", "-2" }, { graph.edges[1].label, graph.edges[2].label })
    assert.matches("x_2\nc cost 2 -7\np cnf", export.dimacs(model), 1, true)
    assert.equal("sat", (solvers.z3(export.smtlib(model))))
  end)

  it("that are clauses take no extra variables in DIMACS", function()
    local requires = { variables = { 1, 2 }, weights = { 1, -1 }, at_least = -5, at_most = 0 }
    local cnf = export.dimacs(nqueens.model({ variables = 2, sums = { requires } }))
    assert.equal("p cnf 2 1\n-1 2 0\n", cnf:match("p cnf.*"))
  end)

  it("must hold for the solution to exclude", function()
    local model = nqueens.model({ variables = 2, sums = { budget } })
    local messages = { "3, over its at_most of 2", "-2, under its at_least of -1" }
    for variable, message in ipairs(messages) do
      assert.error_matches(function()
        return export.lp(model, { excluding = { variable } })
      end, "not a solution: sums[1] comes to " .. message, 1, true)
    end
  end)

  it("count toward the limit of DIMACS", function()
    local variables = shapes.range(1, 50000)
    local sum =
      { variables = variables, weights = shapes.copies(50000, (1 << 30) - 1), at_most = 1 << 40 }
    assert.error_matches(function()
      return export.dimacs(nqueens.model({ variables = 50000, sums = { sum } }))
    end, "limit of 20000000 clauses")
  end)
end)
