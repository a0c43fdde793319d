-- Gives exported puzzles to Z3, CaDiCaL and Graphviz, and compares their answers with ours.
local dkjson = require("dkjson")
local export = require("nqueens.export")
local grids = require("spec.support.grids")
local nqueens = require("nqueens")
local parse = require("nqueens.parse")
local process = require("spec.support.process")
local solvers = require("spec.support.solvers")
local stringx = require("pl.stringx")

local EXAMPLE, puzzle_of = grids.EXAMPLE, grids.puzzle_of
local FOUR = "AABB/AABB/CCDD/CCDD"

local ENCODINGS = { "boolean", "integer" }

-- The queens in a model that Z3 printed, in either encoding.
local function queens_in(printed)
  local squares = {}
  for row, column in printed:gmatch("q_(%d+)_(%d+) %(%) Bool%s+true") do
    squares[#squares + 1] = { tonumber(row) + 1, tonumber(column) + 1 }
  end
  for row, column in printed:gmatch("q_(%d+) %(%) Int%s+(%d+)") do
    squares[#squares + 1] = { tonumber(row) + 1, tonumber(column) + 1 }
  end
  for row, column in printed:gmatch("q_(%d+)_(%d+) %(%) Int%s+1") do
    squares[#squares + 1] = { tonumber(row) + 1, tonumber(column) + 1 }
  end
  for column, row in printed:gmatch("r_(%d+) %(%) Int%s+(%d+)") do
    squares[#squares + 1] = { tonumber(row) + 1, tonumber(column) + 1 }
  end
  return squares
end

describe("an exported puzzle", function()
  it("gets our verdict from Z3 under all 16 rule settings", function()
    local scripts, expected, seen = {}, {}, {}
    for bits = 0, 15 do
      local rules = grids.rules_of(bits)
      for _, case in ipairs({
        { EXAMPLE },
        { EXAMPLE, queens = { { 1, 1 } }, blocked = { { 7, 5 } } },
        { FOUR, queens = { { 1, 1 }, { 2, 2 } } },
        { FOUR },
        { "AB/AB" },
        { "AA/AA", blocked = { { 1, 2 }, { 2, 1 } } },
        { "A", queens = { { 1, 1 } } },
        { "A", blocked = { { 1, 1 } }, queens = { { 1, 1 } } },
      }) do
        local puzzle =
          puzzle_of(case[1], { rules = rules, queens = case.queens, blocked = case.blocked })
        local verdict = puzzle:verdict()
        seen[bits .. verdict.status] = true
        for _, encoding in ipairs(ENCODINGS) do
          scripts[#scripts + 1] = export.smtlib(puzzle, { encoding = encoding })
          expected[#scripts] = verdict.status == "none" and "unsat" or "sat"
          local options = { encoding = encoding, excluding = verdict.solutions[1] }
          scripts[#scripts + 1] = export.smtlib(puzzle, options)
          expected[#scripts] = verdict.status == "several" and "sat" or "unsat"
        end
      end
      assert.is_true(seen[bits .. "none"] and seen[bits .. "unique"] and seen[bits .. "several"])
    end
    assert.same(expected, solvers.z3_verdicts(scripts))
  end)

  it("gives Z3 a second solution that keeps the rules and assumptions", function()
    for bits = 0, 14 do
      local rules = grids.rules_of(bits)
      local options = { rules = rules, queens = { { 1, 4 } }, blocked = { { 1, 1 } } }
      local puzzle = puzzle_of(EXAMPLE, options)
      for _, encoding in ipairs(ENCODINGS) do
        local script = export.smtlib(puzzle, { encoding = encoding, excluding = puzzle:solve() })
        local verdict, printed = solvers.z3(script)
        assert.equal("sat", verdict)
        assert.same({}, puzzle:check(queens_in(printed)))
        local read = assert(parse.squares(printed, 7))
        assert.same({ #queens_in(printed), {} }, { #read, puzzle:check(read) })
      end
    end
  end)

  it("loses one solution and no other to the blocking clause", function()
    for bits = 0, 15 do
      local blocked = { { 1, 2 }, { 2, 2 }, { 3, 1 }, { 3, 3 } }
      local options = { rules = grids.rules_of(bits), blocked = blocked, queens = { { 1, 1 } } }
      local puzzle = puzzle_of("ABB/ABB/CCC", options)
      local cnf = export.dimacs(puzzle, { excluding = puzzle:solve() })
      assert.equal(math.max(puzzle:count().total - 1, 0), solvers.cadical_count(cnf))
    end
  end)

  it("has the example's published figures", function()
    local puzzle = puzzle_of(EXAMPLE)
    assert.matches("\np cnf 49 807\n", export.dimacs(puzzle), 1, true)
    local without = puzzle_of(EXAMPLE, { rules = { touching = false } })
    assert.matches(("\np cnf 49 %d\n"):format(807 - 156), export.dimacs(without), 1, true)
    assert.equal(21, stringx.count(export.smtlib(puzzle), "(assert (or "))
    for _, encoding in ipairs({ "boolean", "integer" }) do
      local columns = {}
      local _, printed = solvers.z3(export.smtlib(puzzle, { encoding = encoding }))
      for _, square in ipairs(queens_in(printed)) do
        columns[square[1]] = square[2]
      end
      assert.same({ 4, 7, 2, 6, 3, 1, 5 }, columns)
    end
  end)

  it("keeps labels as text", function()
    local a, b, c, d = "a\n(assert false)", "b\r1 0", '\\N" &amp; <é>', "\27[0m\255"
    local puzzle =
      nqueens.puzzle({ { a, a, b, b }, { a, a, b, b }, { c, c, d, d }, { c, c, d, d } })
    assert.matches("\n; region a%0A(assert false)\n", export.smtlib(puzzle), 1, true)
    assert.matches("\nc 3 q_0_2 region b%0D1 0\n", export.dimacs(puzzle), 1, true)
    assert.equal(2, solvers.z3_count(export.smtlib(puzzle)))
    assert.equal(2, solvers.z3_count(export.smtlib(puzzle, { encoding = "integer" })))
    assert.equal(2, solvers.cadical_count(export.dimacs(puzzle)))
    local result = process.run({ "dot", "-Kneato", "-Tjson" }, { input = export.dot(puzzle) })
    local nodes = assert(dkjson.decode(result.stdout)).objects
    for variable, label in pairs({ [9] = c, [16] = "%1B[0m%FF" }) do
      assert.equal(label, nodes[variable]._ldraw_[#nodes[variable]._ldraw_].text)
    end
  end)

  it("names the rule that a false solution breaks", function()
    local function refuses(message, options, excluding)
      assert.error_matches(function()
        return export.smtlib(puzzle_of(FOUR, options), { excluding = excluding })
      end, message, 1, true)
    end
    local solution = { { 1, 2 }, { 2, 4 }, { 3, 1 }, { 4, 3 } }
    refuses("it has 0 queens in row 2", {}, { { 1, 1 } })
    refuses("it has 0 queens in column 2", { rules = { rows = false } }, { { 1, 1 } })
    refuses("2 queens in the region of r1c1", {}, { { 1, 1 }, { 2, 2 }, { 3, 3 }, { 4, 4 } })
    refuses("r2c3 touches r3c2", {}, { { 1, 1 }, { 2, 3 }, { 3, 2 }, { 4, 4 } })
    refuses("it lacks the given queen r1c3", { queens = { { 1, 3 } } }, solution)
    refuses("it has the blocked square r2c4", { blocked = { { 2, 4 } } }, solution)
    refuses("excluding[1] must be a square", {}, { 2, 4, 1, 3 })
  end)

  it("has our number of solutions as integers, under all 16 rule settings", function()
    for bits = 0, 15 do
      local blocked = {}
      for row, column in ("11 12 14 22 23 31 32 33 41 44"):gmatch("(%d)(%d)") do
        blocked[#blocked + 1] = { tonumber(row), tonumber(column) }
      end
      local options = { rules = grids.rules_of(bits), blocked = blocked, queens = { { 1, 3 } } }
      local puzzle = puzzle_of(FOUR, options)
      local script = export.smtlib(puzzle, { encoding = "integer" })
      assert.is_true(puzzle:count().total > 0)
      assert.equal(puzzle:count().total, solvers.z3_count(script))
    end
  end)

  it("has an integer for each row, or else each column, or else each cell", function()
    for first, rules in pairs({
      q_0 = { columns = false },
      r_0 = { rows = false },
      q_0_0 = { rows = false, columns = false },
    }) do
      local script = export.smtlib(puzzle_of(FOUR, { rules = rules }), { encoding = "integer" })
      assert.equal(first, script:match("declare%-const (%S+) Int"))
    end
  end)
end)
