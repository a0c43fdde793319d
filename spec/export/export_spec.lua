-- Gives the exports to Z3, CaDiCaL and Graphviz, and compares their answers with ours.
local dkjson = require("dkjson")
local export = require("nqueens.export")
local nqueens = require("nqueens")
local process = require("spec.support.process")
local shapes = require("spec.support.shapes")
local solvers = require("spec.support.solvers")

local INTEGER = { encoding = "integer" }

-- Members may repeat.
local function random_groups(count, variables, fewest, most)
  local groups = {}
  for index = 1, count do
    groups[index] = {}
    for place = 1, math.random(fewest, most) do
      groups[index][place] = math.random(variables)
    end
  end
  return groups
end

local function random_model()
  local variables = math.random(5)
  return nqueens.model({
    variables = variables,
    exactly_one = random_groups(math.random(0, 3), variables, 1, 4),
    at_most_one = random_groups(math.random(0, 3), variables, 0, 4),
    chosen = random_groups(1, variables, 0, 1)[1],
    excluded = random_groups(1, variables, 0, 1)[1],
  })
end

-- A board's model with some groups added, dropped or made exact. Its rows stay.
local function altered_board(n)
  local definition = nqueens.board_model(n):definition()
  local exact, loose = definition.exactly_one, definition.at_most_one
  for _ = 1, math.random(0, 2) do
    local change = math.random(5)
    if change == 1 then
      table.remove(exact, n + 1)
    elseif change == 2 then
      table.remove(loose, math.random(#loose))
    elseif change == 3 then
      table.insert(exact, (table.remove(loose, math.random(#loose))))
    else
      table.insert(change == 4 and exact or loose, random_groups(1, n * n, 2, 6)[1])
    end
  end
  return nqueens.model(definition)
end

local function refuses(message, ...)
  local ok, raised = pcall(...)
  assert.is_false(ok)
  assert.matches(message, raised, 1, true)
end

local function assert_counts(total, model)
  assert.equal(total, solvers.z3_count(export.smtlib(model)))
  assert.equal(total, solvers.cadical_count(export.dimacs(model)))
end

local function graph_of(model)
  local result = process.run({ "dot", "-Kneato", "-Tjson" }, { input = export.dot(model) })
  assert.same({ 0, "" }, { result.status, result.stderr })
  return assert(dkjson.decode(result.stdout))
end

describe("exports for solvers", function()
  it("have the published numbers of solutions", function()
    for n, total in ipairs({ 1, 0, 0, 2, 10, 4 }) do
      assert_counts(total, nqueens.board_model(n))
      assert.equal(total, solvers.z3_count(export.smtlib(nqueens.board_model(n), INTEGER)))
    end
  end)

  it("keep given queens and blocked squares, and count squares from 0", function()
    local given = nqueens.board_model(8, { queens = { { 5, 2 }, { 4, 4 } } })
    assert_counts(2, given)
    assert.equal(2, solvers.z3_count(export.smtlib(given, INTEGER)))
    local blocked = nqueens.board_model(4, { blocked = { { 1, 3 } } })
    assert.matches("q_0_1 %(%) Bool%s+true", select(2, solvers.z3(export.smtlib(blocked))))
    assert.matches("q_1 %(%) Int%s+3", select(2, solvers.z3(export.smtlib(blocked, INTEGER))))
  end)

  it("have as many solutions as random models", function()
    math.randomseed(1)
    for _ = 1, 10 do
      local model = random_model()
      assert_counts(model:count().total, model)
    end
  end)

  it("handle empty groups, repeated members and free variables", function()
    assert_counts(1, nqueens.model({ variables = 0 }))
    assert_counts(0, nqueens.model({ variables = 1, exactly_one = { {} } }))
    assert_counts(4, nqueens.model({ variables = 2, at_most_one = { {}, { 1, 1 } } }))
    assert_counts(0, nqueens.model({ variables = 1, chosen = { 1 }, excluded = { 1 } }))
    assert.is_nil(
      solvers.cadical(export.dimacs(nqueens.model({ variables = 0 }), { excluding = {} }))
    )
  end)

  it("keep the count when a large group needs extra variables", function()
    for size, header in pairs({ [64] = "p cnf 64 2016\n", [65] = "p cnf 128 253\n" }) do
      local cnf =
        export.dimacs(nqueens.model({ variables = size, at_most_one = { shapes.range(1, size) } }))
      assert.matches(header, cnf, 1, true)
      assert.equal(size + 1, solvers.cadical_count(cnf))
    end
    local groups = { shapes.range(1, 70), shapes.range(3, 72) }
    assert_counts(
      5,
      nqueens.model({ variables = 72, exactly_one = groups, excluded = shapes.range(4, 70) })
    )
  end)

  it("rule out one solution and no other", function()
    math.randomseed(2)
    local scripts, expected = {}, {}
    for _ = 1, 60 do
      local model = random_model()
      local options, total = { excluding = model:solve() }, model:count().total
      scripts[#scripts + 1] = export.smtlib(model, options)
      expected[#scripts] = total > 1 and "sat" or "unsat"
      assert.equal(math.max(total - 1, 0), solvers.cadical_count(export.dimacs(model, options)))
    end
    assert.same(expected, solvers.z3_verdicts(scripts))
    local squares = { { 1, 2 }, { 2, 4 }, { 3, 1 }, { 4, 3 } }
    local options = { encoding = "integer", excluding = squares }
    assert.equal(1, solvers.z3_count(export.smtlib(nqueens.board_model(4), options)))
  end)

  it("rule out a board, where its numbers cannot be meant as variables", function()
    local model = nqueens.board_model(4)
    assert.equal(
      export.dimacs(model, { excluding = { 2, 8, 9, 15 } }),
      export.dimacs(model, { excluding = { 2, 4, 1, 3 } })
    )
    local columns = nqueens.model({ n = 2, variables = 4, exactly_one = { { 1, 3 }, { 2, 4 } } })
    assert.equal(
      export.dimacs(columns, { excluding = { { 1, 1 }, { 1, 2 } } }),
      export.dimacs(columns, { excluding = { 1, 2 } })
    )
  end)

  it("follow a board's changed groups in the integer encoding", function()
    math.randomseed(3)
    for _ = 1, 14 do
      local model = altered_board(4)
      assert.equal(model:count().total, solvers.z3_count(export.smtlib(model, INTEGER)))
    end
  end)
end)

describe("the conflict graph", function()
  it("joins the squares that attack each other, once", function()
    local graph =
      graph_of(nqueens.board_model(4, { queens = { { 1, 2 } }, blocked = { { 1, 1 } } }))
    assert.same({ 16, 76 }, { #graph.objects, #graph.edges })
    assert.same({ "dashed", "filled" }, { graph.objects[1].style, graph.objects[2].style })
    for _, edge in ipairs(graph.edges) do
      local rows, columns = edge.head // 4 - edge.tail // 4, edge.head % 4 - edge.tail % 4
      assert.is_true(rows == 0 or columns == 0 or math.abs(rows) == math.abs(columns))
    end
    local twice = { variables = 2, exactly_one = { { 1, 2 } }, at_most_one = { { 2, 1, 2 } } }
    assert.equal(1, #graph_of(nqueens.model(twice)).edges)
  end)
end)

describe("exported names", function()
  local names =
    { "a b", "é♛", "a\nb", "a\r", "\0", "\255", "\u{2028}", "\u{FFFF}", ("é"):rep(9000) }
  for name in
    ([[true false not and or _ ! let as null at-most Bool bvadd select assert 1 -1 #b1 :k @a .a k!0
    a|b a%7Cb 50% %%41 \ \N a\ " ; ) &amp; <b> x_1 %74rue + - * / ^ <= >= < > div mod abs int.pow2
    cost End st s.t. subject to such that MIN maximize bounds free binary bin general integer semi
    semi-continuous sos S1 inf Infinity info nan nanny e E1 ee eggs 2x 0x1 x[1] x(1,2) a:b ;a a;b
    _one _long9 a#1 obj ' ` {a} ~a $a ?a ,a]]):gmatch("%S+")
  do
    names[#names + 1] = name
  end
  names[#names + 1], names[#names + 2] = ("a"):rep(100), ("a"):rep(101)
  local model

  local function sorted(list)
    table.sort(list)
    return list
  end

  local function decode(name)
    return (
      name:gsub("%%(%x%x)", function(digits)
        return string.char(tonumber(digits, 16))
      end)
    )
  end

  setup(function()
    model = nqueens.model({
      variables = #names,
      names = names,
      exactly_one = { shapes.range(1, #names) },
    })
  end)

  it("come back from Z3, each as its own variable", function()
    local _, printed = solvers.z3(export.smtlib(model))
    local found, expected = {}, {}
    for symbol in printed:gmatch("%(define%-fun%s+(.-)%s+%(%)%s+Bool") do
      found[decode(symbol:match("^|(.*)|$") or symbol)] = true
    end
    local definition, scripts, verdicts = model:definition(), {}, {}
    for variable, name in ipairs(names) do
      expected[name], definition.chosen = true, { variable }
      local script = export.smtlib(nqueens.model(definition), { excluding = { variable } })
      table.insert(scripts, export.smtlib(nqueens.model(definition)) .. "(reset)\n" .. script)
      table.move({ "sat", "unsat" }, 1, 2, #verdicts + 1, verdicts)
    end
    assert.same(expected, found)
    assert.same(verdicts, solvers.z3_verdicts(scripts))
  end)

  it("come back from cvc5 and Z3 in the linear encoding, beside the cost", function()
    local definition = model:definition()
    definition.costs = shapes.copies(#names, -2)
    local script = export.smtlib(nqueens.model(definition), { encoding = "linear" })
    for _, solver in ipairs({ "cvc5", "z3" }) do
      local _, printed = solvers[solver](script)
      local found = {}
      for symbol in printed:gmatch("%(define%-fun%s+(%S.-)%s+%(%)%s+%a+") do
        found[#found + 1] = decode(symbol:match("^|(.*)|$") or symbol)
      end
      assert.same(sorted({ "cost_", table.unpack(names) }), sorted(found))
      assert.matches("cost_ %(%) Int%s+%(%- 2%)", printed)
    end
    assert.matches(
      "cost_ %(%) Int%s+%(%- 2%)",
      select(2, solvers.z3(export.smtlib(nqueens.model(definition))))
    )
  end)

  for _, solver in ipairs(solvers.LP) do
    it("come back from " .. solver .. ", each as its own variable", function()
      local definition = model:definition()
      definition.costs, definition.sums = shapes.range(1, #names), {}
      for index = 1, 2 * #names do
        local variable = (index - 1) % #names + 1
        definition.sums[index] =
          { variables = { variable }, at_least = 0, at_most = 1, name = names[variable] }
      end
      local text = export.lp(nqueens.model(definition), { offset = 10 })
      local cost, values = solvers.lp(solver, text)
      local long, found = {}, {}
      for symbol, piece in text:gmatch("\\ (%S+) (%S+)\n") do
        long[symbol] = (long[symbol] or "") .. piece
      end
      for symbol in pairs(values) do
        found[#found + 1] = symbol ~= "_one" and decode(long[symbol] or symbol) or nil
      end
      assert.same(sorted({ table.unpack(names) }), sorted(found))
      assert.same({ 11, 1, 0, 0 }, { cost, values["a%20b"], values.eggs, values["x(1,2)"] })
    end)
  end

  it("stay in their OPB comments, unless they are OPB's own", function()
    local opb, found = export.opb(model), {}
    for variable, name in opb:gmatch("%* x(%d+) ([^\n]*)") do
      found[tonumber(variable)] = decode(name)
    end
    assert.same(names, found)
    assert.equal(#names, #solvers.clasp_all(opb))
    assert.not_matches(
      "* x",
      export.opb(nqueens.model({ variables = 2, names = { "x1", "x2" } })),
      1,
      true
    )
    assert.matches(
      "* x1 x2\n",
      export.opb(nqueens.model({ variables = 2, names = { "x2", "x1" } })),
      1,
      true
    )
  end)

  it("stay in their DIMACS comments", function()
    local cnf, found = export.dimacs(model), {}
    for variable, name in cnf:gmatch("c (%d+) ([^\n]*)") do
      found[tonumber(variable)] = decode(name)
    end
    assert.same(names, found)
    assert.equal(#names, #solvers.clasp_all(cnf))
  end)

  it("are drawn by Graphviz as they are", function()
    local drawn = {}
    for index, node in
      ipairs(graph_of(nqueens.model({ variables = #names, names = names })).objects)
    do
      drawn[index] = decode(node._ldraw_[#node._ldraw_].text)
    end
    assert.same(names, drawn)
  end)
end)

describe("exporting refuses", function()
  it("anything but a model and its options", function()
    local model = nqueens.board_model(4)
    for name, write in pairs(export) do
      for _, value in ipairs({ 8, "text", { variables = 1 }, io.stdout }) do
        refuses("nqueens.export." .. name .. ": model must be a model", write, value)
      end
    end
    refuses(
      'encoding must be "boolean", "linear" or "integer"',
      export.smtlib,
      model,
      { encoding = "bits" }
    )
    refuses('unknown key "encoding"', export.dimacs, model, INTEGER)
    refuses('goal must be "minimize" or "maximize"', export.opb, model, { goal = "min" })
    refuses('unknown key "offset"', export.opb, model, { offset = 1 })
    refuses("offset must be an integer", export.lp, model, { offset = 0.5 })
    refuses("decimals must be an integer from 0 to 18", export.lp, model, { decimals = -1 })
    refuses("a graph takes no options", export.dot, model, INTEGER)
  end)

  it("to exclude what is no solution", function()
    local model = nqueens.board_model(4, { blocked = { { 1, 2 } } })
    for message, excluding in pairs({
      ["it has 4 members of exactly_one[1]"] = { 1, 2, 3, 4, 5 },
      ["it has 0 members of exactly_one[1]"] = {},
      ["it has 4 members of at_most_one["] = { 1, 6, 11, 16 },
      ["it has the excluded variable 2"] = { 2, 8, 9, 15 },
      ["excluding[1] must be an integer from 1 to 16, got 17"] = { 17 },
      ["excluding[1][2] must be an integer from 1 to 4, got 5"] = { { 1, 5 } },
      ["excluding must be a list, got false"] = false,
    }) do
      refuses(message, export.dimacs, model, { excluding = excluding })
    end
    local chosen = nqueens.model({ variables = 1, chosen = { 1 } })
    refuses("it lacks the chosen variable 1", export.smtlib, chosen, { excluding = {} })
  end)

  it("integers without one queen in each row", function()
    refuses("needs the model of a board", export.smtlib, nqueens.model({ variables = 4 }), INTEGER)
    local definition = nqueens.board_model(4):definition()
    table.remove(definition.exactly_one[3])
    refuses("row 3 is not an exactly-one group", export.smtlib, nqueens.model(definition), INTEGER)
  end)

  it("text past its limits", function()
    refuses("over a graph's limit of 1000000", export.dot, nqueens.board_model(85))
    local wide, single, group = {}, {}, shapes.range(1, 64)
    for index = 1, 10000 do
      wide[index], single[index] = group, { 1 }
    end
    refuses(
      "needs 20160000 clauses",
      export.dimacs,
      nqueens.model({ variables = 64, at_most_one = wide })
    )
    local named =
      nqueens.model({ variables = 1, names = { ("a"):rep(60000) }, exactly_one = single })
    refuses("use shorter names", export.smtlib, named)
  end)
end)
