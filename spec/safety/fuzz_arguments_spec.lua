-- Every function of the Lua modules, with something hostile in each place of its arguments.
local builder = require("nqueens.builder")
local describe_module = require("nqueens.describe")
local draw = require("nqueens.draw")
local nqueens = require("nqueens")
local random = require("spec.support.random")
local shapes = require("spec.support.shapes")

-- Each of a builder's methods as a function, which works on a fresh one.
local builder_methods = {}
for name, method in pairs(getmetatable(builder.new()).__index) do
  builder_methods[name] = function(...)
    local b = builder.new()
    b:choice("a", 1.5, { kind = 1 })
    b:choice("b", 2)
    b:excludes("a", "b")
    local ok, result = pcall(method, b, ...) -- so that no position precedes an error
    if not ok then
      error(result, 0)
    end
    return type(result) == "function" and result() or result
  end
end
builder_methods.model, builder_methods.scale = nil, nil -- they take no arguments

local MODULES = {
  builder = builder_methods,
  describe = describe_module,
  draw = draw,
  export = require("nqueens.export"),
  parse = require("nqueens.parse"),
  parts = require("nqueens.parts"),
  repair = setmetatable({}, { -- the module is one function
    __call = function(_, ...)
      return require("nqueens.repair")(...)
    end,
  }),
  starbattle = require("nqueens.starbattle"),
}

local PUZZLE = nqueens.puzzle({ "AABB", "AABB", "CCDD", "CCDD" })
local MODEL = nqueens.board_model(4)
local NAMED = nqueens.model({
  variables = 2,
  names = { "a", "b" },
  sums = { { variables = { 1, 2 }, at_least = 1 }, { variables = { 1 }, at_most = 0, name = "x" } },
})
local PART = nqueens.count(6, { part = 1, parts = 1 })
local RECORD = MODULES.parts.encode(PART)
local BOARD, SQUARES = { 2, 4, 1, 3 }, { { 1, 2 }, { 2, 4 }, { 3, 1 }, { 4, 3 } }
local ONE, UNITS = { { 1, 1 } }, { { row = 1 }, { column = 2 }, { region = "A" } }
local FAULT =
  { rule = "rows", kind = "clash", unit = { row = 1 }, squares = { { 1, 1 }, { 1, 2 } } }
local TOUCH = { rule = "touching", kind = "clash", squares = ONE }

local function step(technique)
  return {
    technique = technique,
    units = UNITS,
    queens = ONE,
    blocked = ONE,
    because = ONE,
    remove = ONE,
    steps = {},
  }
end

-- A function's name, and valid arguments.
-- stylua: ignore
local SAMPLES = {
  { "parse.board", "2413" }, { "parse.boards", "2413" }, { "parse.position", "a1", 4 },
  { "parse.squares", "a1", 4 }, { "parse.grid", "AB/AB" }, { "parse.grids", "AB/AB" },
  { "parse.puzzle", "AB/AB" }, { "parse.puzzles", "AB/AB" },
  { "parts.encode", PART }, { "parts.decode", RECORD }, { "parts.read", RECORD },
  { "parts.index", { PART, PART } }, { "parts.merge", { PART, PART } },
  { "draw.board", BOARD, { format = "svg", rulers = true, conflicts = true, caption = "A" } },
  { "draw.puzzle", PUZZLE,
    { format = "color", queens = ONE, blocked = ONE, highlight = ONE, changed = ONE } },
  { "draw.coverage", 4, ONE, { piece = "rook", notation = "chess", caption = "A" } },
  { "draw.sheet",
    { BOARD, PUZZLE, { puzzle = PUZZLE, queens = ONE, caption = "A" },
      { n = 2, squares = ONE, rulers = true } },
    { format = "svg", captions = { "A" }, columns = 2 } },
  { "draw.puzzle", PUZZLE, { style = "walls" } },
  { "draw.booklet", { PUZZLE },
    { answers = true, title = "A", per_page = 2, captions = { "A" }, style = "walls" } },
  { "starbattle.text", PUZZLE }, { "starbattle.link", PUZZLE },
  { "export.smtlib", MODEL, { encoding = "integer", excluding = BOARD } },
  { "export.smtlib", PUZZLE, { excluding = SQUARES } },
  { "export.dimacs", MODEL, { excluding = { 2, 8, 9, 15 } } },
  { "export.lp", MODEL, { goal = "maximize", offset = 5, decimals = 2, excluding = BOARD } },
  { "export.opb", MODEL, { goal = "maximize", excluding = BOARD } },
  { "export.dot", MODEL, {} },
  { "repair", PUZZLE, { timeout = 60 } },
  { "describe.step", step("last cell"), PUZZLE }, { "describe.step", step("attacked") },
  { "describe.step", step("set") }, { "describe.step", step("would empty") },
  { "describe.step", step("what if") }, { "describe.step", step("mistake") },
  { "describe.event", { action = "try", square = { 1, 1 }, unit = { row = 1 }, excluded = false } },
  { "describe.event", { action = "forced", variable = 1, group = 2 } },
  { "describe.fault", FAULT }, { "describe.faults", { FAULT, FAULT, FAULT, TOUCH, TOUCH, TOUCH } },
  { "describe.reason", { units = UNITS, queens = ONE, blocked = ONE }, PUZZLE },
  { "describe.reason", { n = 4, region_count = 3, crowded = UNITS, within = UNITS } },
  { "describe.event", { action = "try", variable = 1, group = 2 }, MODEL },
  { "describe.event", { action = "forced", variable = 1, sum = 1, excluded = true }, NAMED },
  { "describe.reason", { exactly_one = { 1, 5 }, at_most_one = { 1 }, chosen = { 1 } }, MODEL },
  { "describe.reason", { exactly_one = {}, sums = { 1, 2 }, excluded = { 1, 2 } }, NAMED },
  { "describe.unit", { column = 1 } }, { "describe.square", { 1, 2 } },
  { "describe", FAULT }, { "describe", step("set"), PUZZLE },
  { "describe", { region = 1 } }, { "describe", { 1, 2 } },
  { "builder:choice", "c", 0.5, { kind = 2 } }, { "builder:where", { kind = 1 } },
  { "builder:exactly", 1, { "a", "b" }, "rule" }, { "builder:at_least", 1, { "a", "b" } },
  { "builder:at_most", 0.5, { a = 0.25, b = "1" } }, { "builder:budget", 1, { a = 2 }, "rule" },
  { "builder:requires", "a", "b", "rule" }, { "builder:requires_any", "a", { "b" } },
  { "builder:excludes", "a", "b" }, { "builder:solve", { chosen = { "a" }, timeout = 9 } },
  { "builder:count", { limit = 2 } }, { "builder:solutions", { excluded = { "a" } } },
  { "builder:minimize", { objective = "largest" } }, { "builder:maximize", { chosen = { "a" } } },
  { "builder:why_none", { chosen = { "a", "b" } } },
}

local function function_of(name)
  local module, field = name:match("^(%a+)[.:]?([%a_]*)$")
  return field == "" and MODULES[module] or MODULES[module][field]
end

-- A table is read raw, so none of these may run, whatever it would do.
local TRAPS = {}
for event in ("index newindex len pairs call eq lt le concat tostring"):gmatch("%a+") do
  TRAPS["__" .. event] = function()
    error("__" .. event .. " ran")
  end
end

local function copy(value, metatable)
  if type(value) ~= "table" then
    return value
  end
  local copied = {}
  for key, item in next, value do
    copied[key] = copy(item, metatable)
  end
  return setmetatable(copied, metatable)
end

local cycle = {}
cycle[1], cycle[2], cycle.squares, cycle.units = cycle, cycle, cycle, cycle
-- Its length seems to be 2^62.
local sparse = {}
for power = 62, 0, -1 do
  sparse[1 << power] = 1
end

-- stylua: ignore
local HOSTILE = {
  { "nil" }, { "false", false }, { "true", true }, { "0", 0 }, { "-1", -1 },
  { "1.5", 1.5 }, { "2.0", 2.0 },
  { "nan", 0 / 0 }, { "inf", math.huge }, { "2^31", 1 << 31 }, { "2^63", 2.0 ^ 63 },
  { "maxinteger", math.maxinteger }, { "mininteger", math.mininteger },
  { "no text", "" }, { "digit", "1" }, { "bytes", "%s\0\27\xFF" },
  { "long text", (" "):rep(5000) },
  { "function", os.clock }, { "thread", coroutine.create(print) }, { "file", io.stdout },
  { "model", MODEL }, { "puzzle", PUZZLE }, { "iterator", nqueens.solutions(4) },
  { "empty", {} }, { "hole", { 1, nil, 1 } }, { "from 0", { [0] = 1, 1 } }, { "sparse", sparse },
  { "long n", { 1, n = math.maxinteger } }, { "cycle", cycle }, { "traps", copy({}, TRAPS) },
}

-- Every path of keys into a value, in a fixed order, with one more key in each table.
local function paths_of(value, path, paths)
  local keys = { #value + 1 }
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  for _, key in ipairs(keys) do
    local longer = table.move(path, 1, #path, 1, {})
    longer[#longer + 1] = key
    paths[#paths + 1] = longer
    if type(value[key]) == "table" then
      paths_of(value[key], longer, paths)
    end
  end
  return paths
end

-- Calls a sample with each { path, hostile value } put in place. Returns whether it was refused.
local function attempt(sample, changes)
  local arguments, told = copy({ table.unpack(sample, 2) }), {}
  for _, change in ipairs(changes) do
    local path, holder = change[1], arguments
    for depth = 1, #path - 1 do
      holder = holder[path[depth]]
    end
    holder[path[#path]] = change[2][2]
    told[#told + 1] = table.concat(path, ".") .. " = " .. change[2][1]
  end
  local ok, problem = pcall(function_of(sample[1]), table.unpack(arguments, 1, 4))
  local prefix = "nqueens." .. sample[1] .. ": "
  if not ok and not (problem:sub(1, #prefix) == prefix and problem:find("^[ -~]+$")) then
    error(
      ("seed %d, %s with %s: %s"):format(random.SEED, sample[1], table.concat(told, ", "), problem),
      0
    )
  end
  return not ok
end

describe("the Lua modules", function()
  it("have a sample call for each function", function()
    local sampled = {}
    for _, sample in ipairs(SAMPLES) do
      sampled[function_of(sample[1])] = true
    end
    for name, module in pairs(MODULES) do
      for field, value in pairs(module) do
        assert(type(value) ~= "function" or sampled[value], name .. "." .. field .. " has none")
      end
    end
  end)

  it("run no metamethod", function()
    for _, sample in ipairs(SAMPLES) do
      local call, trapped = function_of(sample[1]), copy(sample, TRAPS)
      local expected = call(table.unpack(sample, 2))
      assert.same(expected, copy((call(table.unpack(trapped, 2, #sample)))))
    end
  end)

  it("answer, or name the cause, with a hostile value in any place", function()
    for _, sample in ipairs(SAMPLES) do
      local refusals = 0
      for _, path in ipairs(paths_of({ table.unpack(sample, 2) }, {}, {})) do
        for _, hostile in ipairs(HOSTILE) do
          refusals = refusals + (attempt(sample, { { path, hostile } }) and 1 or 0)
        end
      end
      assert(refusals > #HOSTILE / 2, sample[1] .. " refuses too little")
    end
  end)

  it("do so with two at once", function()
    math.randomseed(random.SEED)
    for _ = 1, 2000 * random.ROUNDS do
      local sample = SAMPLES[math.random(#SAMPLES)]
      local paths, changes = paths_of({ table.unpack(sample, 2) }, {}, {}), {}
      for index = 1, 2 do
        changes[index] = { paths[math.random(#paths)], HOSTILE[math.random(#HOSTILE)] }
      end
      table.sort(changes, function(a, b)
        return #a[1] > #b[1] -- the outer change may take the inner one's place away
      end)
      attempt(sample, changes)
    end
  end)

  it("refuse one long list that is given many times", function()
    local squares = shapes.copies(500000, { 1, 1 })
    assert.error_matches(function()
      draw.sheet(shapes.copies(5000, { puzzle = PUZZLE, queens = squares }))
    end, "boards[9].queens passes the limit of 4000000 listed squares in all", 1, true)
    assert.error_matches(function()
      describe_module.faults(
        shapes.copies(5000, { rule = "touching", kind = "clash", squares = squares })
      )
    end, "faults must have at most 1000000 squares in all")
  end)
end)
