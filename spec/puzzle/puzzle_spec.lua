local grids = require("spec.support.grids")
local nqueens = require("nqueens")

local EXAMPLE, puzzle_of = grids.EXAMPLE, grids.puzzle_of

local function columns_of(squares)
  local columns = {}
  for i, square in ipairs(squares) do
    columns[i] = square[2]
  end
  return table.concat(columns, " ")
end

-- Counts solutions cell by cell, straight from the rules. `demands` is shaped like a reason.
local function slow_count(grid, touching, demands, most)
  local n, placed, total = #grid, {}, 0
  local function within(unit, row, column)
    return unit.row == row or unit.column == column or unit.region == grid[row][column]
  end
  local function listed(squares, row, column)
    for _, square in ipairs(squares) do
      if square[1] == row and square[2] == column then
        return true
      end
    end
  end
  local function queens_in(unit)
    local count = 0
    for _, queen in ipairs(placed) do
      count = count + (within(unit, queen[1], queen[2]) and 1 or 0)
    end
    return count
  end
  local function fits(row, column)
    for _, queen in ipairs(placed) do
      if touching and math.abs(queen[1] - row) <= 1 and math.abs(queen[2] - column) <= 1 then
        return false
      end
    end
    for _, unit in ipairs(demands.units) do
      if within(unit, row, column) and queens_in(unit) > 0 then
        return false
      end
    end
    return not listed(demands.blocked, row, column)
  end
  local function fill(cell)
    if total >= most then
      return
    elseif cell == n * n then
      for _, unit in ipairs(demands.units) do
        if queens_in(unit) == 0 then
          return
        end
      end
      total = total + 1
      return
    end
    local row, column = cell // n + 1, cell % n + 1
    if fits(row, column) then
      placed[#placed + 1] = { row, column }
      fill(cell + 1)
      placed[#placed] = nil
    end
    if not listed(demands.queens, row, column) then
      fill(cell + 1)
    end
  end
  fill(0)
  return total
end

local function active_units(grid, rules)
  local units, seen = {}, {}
  for i, row in ipairs(grid) do
    units[#units + 1] = rules.rows and { row = i } or nil
    units[#units + 1] = rules.columns and { column = i } or nil
    for _, label in ipairs(row) do
      units[#units + 1] = rules.regions and not seen[label] and { region = label } or nil
      seen[label] = true
    end
  end
  return units
end

local function assert_minimal(grid, touching, reason)
  assert.equal(0, slow_count(grid, touching, reason, 1))
  for _, list in ipairs({ reason.units, reason.queens, reason.blocked }) do
    for i = 1, #list do
      local dropped = table.remove(list, i)
      assert.equal(1, slow_count(grid, touching, reason, 1))
      table.insert(list, i, dropped)
    end
  end
end

describe("a puzzle", function()
  it("gives the example's solution and figures", function()
    local verdict = puzzle_of(EXAMPLE):verdict()
    assert.same({ "unique", "4 7 2 6 3 1 5" }, { verdict.status, columns_of(verdict.solutions[1]) })
    local expected = {
      variables = 49,
      exactly_one = 21,
      touching_pairs = 156,
      redundant_pairs = 84,
      assumptions = 0,
    }
    assert.same(expected, puzzle_of(EXAMPLE):stats())
    expected.exactly_one, expected.redundant_pairs, expected.assumptions = 14, 42, 1
    assert.same(
      expected,
      puzzle_of(EXAMPLE, { rules = { rows = false }, blocked = { { 1, 1 } } }):stats()
    )
    assert.equal(0, puzzle_of(EXAMPLE, { rules = { touching = false } }):stats().touching_pairs)
  end)

  it("settles the cases that players reported", function()
    local two = puzzle_of(grids.TWO_SOLUTIONS)
    local first, second = table.unpack(two:verdict().solutions)
    assert.equal(2, two:count().total)
    assert.same({ table.unpack(first, 1, 6) }, { table.unpack(second, 1, 6) })
    assert.not_same(first, second)
    assert.equal("unique", puzzle_of(grids.SPLIT_REGION):verdict().status)
    assert.equal("unique", puzzle_of(grids.DEEP):verdict().status)
    assert.same({ nil, "no solution" }, { puzzle_of("AB/AB"):solve() })
  end)

  it("agrees with a slow oracle under all 16 rule settings", function()
    local reasons = 0
    for seed = 1, 480 do
      math.randomseed(seed)
      local n, rules = math.random(4), grids.rules_of(seed)
      local labels = math.random(8) == 1 and n + 1 or n
      local grid = grids.scattered(n, labels)
      local demands = { units = active_units(grid, rules), queens = {}, blocked = {} }
      for i = 1, math.random(0, 4) do
        table.insert(
          i % 2 == 0 and demands.queens or demands.blocked,
          { math.random(n), math.random(n) }
        )
      end
      local puzzle =
        nqueens.puzzle(grid, { rules = rules, queens = demands.queens, blocked = demands.blocked })
      local total = slow_count(grid, rules.touching, demands, 300)
      assert.equal(total, puzzle:count({ limit = 300 }).total)
      assert.equal(total, puzzle:model():count({ limit = 300 }).total)
      if total > 0 then
        assert.same({}, puzzle:check(puzzle:solve()))
        assert.is_nil(puzzle:why_none())
      else
        reasons = reasons + 1
        assert_minimal(grid, rules.touching, puzzle:why_none())
      end
    end
    assert.is_true(reasons > 100)
  end)

  it("finds regions confined to too few lines, at any size", function()
    for _, case in ipairs({ { 16, 12 }, { 30, 20 }, { 64, 40 } }) do
      local n, k = table.unpack(case)
      math.randomseed(n)
      for _, line in ipairs({ "row", "column" }) do
        local puzzle = nqueens.puzzle(grids.filled(n, function(row, column)
          return (line == "row" and row or column) < k and math.random(k) or math.random(k + 1, n)
        end))
        assert.equal("none", puzzle:verdict({ timeout = 20 }).status)
        local reason = puzzle:why_none({ timeout = 20 })
        assert.same({ k, k - 1, 2 * k - 1 }, { #reason.crowded, #reason.within, #reason.units })
        assert.same({ { [line] = 1 } }, { reason.within[1] })
      end
    end
  end)

  it("says when the number of regions is wrong", function()
    math.randomseed(1)
    for _, regions in ipairs({ 1, 63, 65, 500 }) do
      local puzzle = nqueens.puzzle(grids.filled(64, function(row, column)
        return row * 64 + column < 65 + regions and row * 64 + column - 64 or math.random(regions)
      end))
      assert.equal("none", puzzle:verdict({ timeout = 20 }).status)
      assert.equal(regions, puzzle:why_none({ timeout = 20 }).region_count)
    end
    assert.is_nil(puzzle_of("AB/AB"):why_none().region_count)
  end)

  it("does not hang on loose puzzles", function()
    for n = 10, 64, 6 do
      math.randomseed(n)
      local puzzle = nqueens.puzzle(grids.scattered(n))
      assert.same({}, puzzle:check(puzzle:verdict({ timeout = 20 }).solutions[2]))
    end
  end)

  -- An integer-programming solver gives the same verdicts.
  it("does not hang on regions grown at random, which are often crowded or nearly so", function()
    for _, case in ipairs({
      { n = 48, seed = 82, status = "none" },
      { n = 64, seed = 52, status = "none" },
      { n = 48, seed = 33, status = "several" },
      { n = 64, seed = 92, status = "several" },
    }) do
      math.randomseed(case.seed)
      local puzzle = nqueens.puzzle(grids.grown(case.n))
      local verdict = puzzle:verdict({ timeout = 60 })
      assert.equal(case.status, verdict.status)
      for _, solution in ipairs(verdict.solutions) do
        assert.same({}, puzzle:check(solution))
      end
    end
  end)

  it("names the rules that queens break, and lets them share a long diagonal", function()
    local puzzle = puzzle_of(EXAMPLE, { blocked = { { 7, 7 } } })
    assert.same({}, puzzle:check({ { 1, 1 }, { 7, 5 }, { 5, 3 } }, { partial = true }))
    assert.same({
      {
        rule = "regions",
        kind = "clash",
        unit = { region = "B" },
        squares = { { 6, 6 }, { 7, 7 } },
      },
      { rule = "touching", kind = "clash", squares = { { 6, 6 }, { 7, 7 } } },
      { rule = "assumptions", kind = "clash", squares = { { 7, 7 } } },
    }, puzzle:check({ { 7, 7 }, { 6, 6 } }, { partial = true }))
    local faults = puzzle:check({})
    assert.same(
      { 21, { rule = "rows", kind = "missing", unit = { row = 1 }, squares = {} } },
      { #faults, faults[1] }
    )
  end)

  it("lists the faults of a queen on every cell briefly", function()
    assert.equal(7 + 7 + 7 + 1, #puzzle_of(EXAMPLE):check(grids.squares(7)))
  end)

  it("traces only the active rules", function()
    local kinds = {}
    for _, event in
      ipairs(puzzle_of(EXAMPLE, { rules = { regions = false } }):trace({ limit = 200 }))
    do
      kinds[next(event.unit or { none = true })] = true
    end
    assert.same({ row = true, column = true, none = true }, kinds)
  end)

  it("gives back its definition, with the user's labels", function()
    local grid = { { "red", 7 }, { "7", "red" } }
    local rules = { rows = true, columns = false, regions = true, touching = true }
    local puzzle = nqueens.puzzle(grid, { rules = { columns = false }, queens = { { 1, 2 } } })
    assert.same(
      { n = 2, grid = grid, rules = rules, queens = { { 1, 2 } }, blocked = {} },
      puzzle:definition()
    )
  end)

  it("names what is wrong with its arguments", function()
    for message, arguments in pairs({
      ["grid is empty"] = { {} },
      ["grid[2] has 1 byte, but the grid has 2 rows"] = { { "AB", "A" } },
      ["grid[1] must be a string or a list of labels, got 1"] = { { 1 } },
      ["grid[1][1] must be a label"] = { { { 0.5 } } },
      ["grid must have at most 64 items, got 65"] = { grids.filled(65, math.max) },
      ['unknown key "row" in rules'] = { { "A" }, { rules = { row = false } } },
      ["queens[1][2] must be an integer from 1 to 1, got 2"] = {
        { "A" },
        { queens = { { 1, 2 } } },
      },
    }) do
      assert.error_matches(function()
        nqueens.puzzle(table.unpack(arguments))
      end, "nqueens.puzzle: " .. message, 1, true)
    end
  end)
end)

describe("a loose puzzle", function()
  it("is refuted quickly when regions that fill some lines crowd out others", function()
    local verdict = nqueens
      .puzzle({
        "OOOOOSSSSSGGGGGGGGGG",
        "OOOOOFSSSSGGGGGGGHHH",
        "CCOOOFFFFGGGGGGGHHHH",
        "CCOOOFFFFFFGGGGGGHHH",
        "CCCLLLLFFFGGGGGGGGGH",
        "CCCCCCTFFBGGGGGQQQMM",
        "CCCCTTTTTBBGGBBJQQMM",
        "CCCTTTBBTBBBBBBJQJJM",
        "CKKKKKBBBBBBBBJJJJMM",
        "KKKKKKKKBBBBBJJJJJMM",
        "IKKKKKKKKBBBDJJJJMMM",
        "IIIIKKKDDDDDDJJJJMMM",
        "IIIIIIKKDDDDDJJJJMMM",
        "IIIIIIIDDDDDDJJEEMEM",
        "IIIIIIIDDDDDEEEEEEEE",
        "INNNNAAAAADDEEEEEEEE",
        "INNNNAAAAAEEEEEEEEEE",
        "PPNNNAAAARREEEEEEEEE",
        "PPNNNAARRRREEEEEEEEE",
        "PPPPRRRRRRRREEEEEEEE",
      })
      :verdict()
    assert.equal("none", verdict.status) -- as CaDiCaL finds
    assert.is_true(verdict.nodes < 1000)
  end)
end)
