-- Gives exported puzzles with stars, and with cells in no region, to the real solvers.
local export = require("nqueens.export")
local grids = require("spec.support.grids")
local parse = require("nqueens.parse")
local process = require("spec.support.process")
local solvers = require("spec.support.solvers")

local NINE =
  "AAABBBBBC/AABBBBBCC/DDDEEBBCC/DFDEEGGCC/DFDEEGHHH/DFDDDGHHH/DFIIDGHHH/DIIDDGHHH/DIIDDDHHH"
local TWO = grids.puzzle_of(NINE, { stars = 2 })
local HOLED = "AA@B/A@BB/CCDD/@CDD"

local function is_satisfiable(puzzle, excluding)
  local options, linear = { excluding = excluding }, { excluding = excluding, encoding = "linear" }
  return {
    solvers.z3(export.smtlib(puzzle, options)) == "sat",
    solvers.cvc5(export.smtlib(puzzle, linear)) == "sat",
    solvers.cadical(export.dimacs(puzzle, options)) ~= nil,
    solvers.clasp_all(export.opb(puzzle, options))[1] ~= nil,
    solvers.lp("cbc", export.lp(puzzle, options)) ~= nil,
    solvers.lp("glpsol", export.lp(puzzle, options)) ~= nil,
  }
end

describe("an exported puzzle with stars", function()
  it("is proved unique by every solver", function()
    assert.same({ true, true, true, true, true, true }, is_satisfiable(TWO))
    assert.same({ false, false, false, false, false, false }, is_satisfiable(TWO, TWO:solve()))
  end)

  it("has our solutions under any rules, and loses one to `excluding`", function()
    for bits = 0, 15 do
      for stars = 1, 2 do
        local blocked = { { 1, 1 }, { 2, 4 }, { 3, 3 }, { 4, 2 } }
        local options = { stars = stars, rules = grids.rules_of(bits), blocked = blocked }
        local puzzle = grids.puzzle_of(HOLED, options)
        local total, known = puzzle:count().total, { excluding = puzzle:solve() }
        assert.equal(total, #solvers.clasp_all(export.dimacs(puzzle)))
        assert.equal(math.max(total - 1, 0), #solvers.clasp_all(export.opb(puzzle, known)))
      end
    end
  end)

  it("has answers that read back", function()
    local sat = process.run({ "cadical" }, { input = export.dimacs(TWO) }).stdout
    assert.same(TWO:solve(), (assert(parse.squares(sat, 9))))
    assert.same(TWO:solve(), (assert(parse.squares(select(2, solvers.z3(export.smtlib(TWO))), 9))))
  end)

  it("names its units", function()
    local puzzle = grids.puzzle_of(HOLED, { stars = 2, rules = { rows = false } })
    assert.matches(" column_4: .* region_B: .* no_region: [^\n]* = 0\n", export.lp(puzzle))
    assert.matches("\nc 3 q_0_2\nc 4 q_0_3 region B\n", export.dimacs(puzzle), 1, true)
    local graph = process.run({ "dot", "-Kneato", "-Tplain" }, { input = export.dot(puzzle) })
    assert.matches('"region_B, at least 2, at most 2"', graph.stdout, 1, true)
  end)

  it("names the rule that a false solution breaks", function()
    local function refuses(message, options, excluding)
      assert.error_matches(function()
        return export.opb(grids.puzzle_of(HOLED, options), { excluding = excluding })
      end, message, 1, true)
    end
    refuses("it has 1 star in row 1", { stars = 2 }, { { 1, 1 } })
    local rules = { rows = false, columns = false, touching = false }
    refuses("it has 0 stars in the region of r1c1", { stars = 2, rules = rules }, {})
    local stars = { { 1, 1 }, { 1, 3 }, { 1, 4 }, { 3, 1 }, { 3, 3 } }
    refuses("r1c3 is in no region", { stars = 1, rules = rules }, stars)
  end)

  it("has the same solutions as integers", function()
    local options = { encoding = "integer" }
    local one = grids.puzzle_of("AA@B/AABB/CCDD/CCDD", { stars = 1 })
    assert.equal(1, solvers.z3_count(export.smtlib(one, options)))
    local _, printed = solvers.z3(export.smtlib(TWO, options))
    assert.same({}, TWO:check(assert(parse.squares(printed, TWO:definition().n))))
  end)
end)
