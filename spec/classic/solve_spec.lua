local check = require("spec.support.check")
local nqueens = require("nqueens")
local positions = require("spec.support.positions")

local block = positions.block

local function assert_solves(n, options)
  local board = assert(nqueens.solve(n, options))
  assert(#board == n and #nqueens.conflicts(board) == 0, "not a solution of " .. n)
  assert(positions.fits(board, options or {}), "not a completion")
  return board
end

local function assert_impossible(n, options)
  assert.same({ nil, "no solution" }, { nqueens.solve(n, options) })
end

-- Blocks all but the squares of one solution, and a few more in each row.
local function planted(n, spare)
  math.randomseed(1)
  local blocked = {}
  for row, column in ipairs(nqueens.solve(n, { seed = 1 })) do
    local open = { [column] = true }
    for _ = 1, spare do
      open[math.random(n)] = true
    end
    block(blocked, n, "row", row, open)
  end
  return { blocked = blocked }
end

describe("solve", function()
  for name, options in pairs({ ["by formula"] = {}, ["from a seed"] = { seed = 1 } }) do
    it("is right for every size to 2,000 " .. name, function()
      for n = 1, 2000 do
        if n == 2 or n == 3 then
          assert_impossible(n, options)
        else
          assert_solves(n, options)
        end
      end
      assert_solves(300002, options)
    end)
  end

  it("gives the same board for the same seed, and another for another", function()
    local seen = {}
    for _, seed in ipairs({ 0, 1, 2, -1, 1 << 32, math.mininteger, math.maxinteger }) do
      local board = assert_solves(30, { seed = seed })
      check.same(board, nqueens.solve(30, { seed = seed }))
      assert.is_nil(seen[table.concat(board, " ")])
      seen[table.concat(board, " ")] = true
    end
  end)

  it("reaches every solution of a small board with some seed", function()
    for n, total in pairs({ [4] = 2, [5] = 10, [6] = 4, [7] = 40, [8] = 92 }) do
      local seen, count = {}, 0
      for seed = 1, 30 * total do
        local key = table.concat(nqueens.solve(n, { seed = seed }))
        count = count + (seen[key] and 0 or 1)
        seen[key] = true
      end
      assert.equal(total, count)
    end
  end)

  it("completes a small board exactly when that can be done", function()
    math.randomseed(1)
    for round = 1, 1500 do
      local n = math.random(9)
      local position = positions.random(n)
      position.seed = round % 2 == 0 and round or nil
      if #positions.completions(n, position) > 0 then
        assert_solves(n, position)
      else
        assert.equal("no solution", (select(2, nqueens.solve(n, position))))
      end
    end
  end)

  it("names two given queens that attack each other", function()
    for _, other in ipairs({ { 2, 7 }, { 6, 4 }, { 5, 7 }, { 5, 1 } }) do
      local results = { nqueens.solve(9, { queens = { other, { 1, 2 }, { 2, 4 } } }) }
      check.same({ nil, "no solution", { { 2, 4 }, other } }, results)
    end
  end)

  it("takes a square listed twice as one, and no queen on a blocked square", function()
    assert_solves(8, { queens = { { 1, 1 }, { 1, 1 } }, blocked = { { 2, 5 }, { 2, 5 } } })
    assert_impossible(8, { queens = { { 1, 1 } }, blocked = { { 1, 1 } } })
  end)

  for _, case in ipairs({
    { 100000, 1000 },
    { 100000, 99000 },
    { 20000, 19900 },
    { 1000, 940 },
    { 1000, 970 },
    { 1000, 1000 },
  }) do
    local n, given = table.unpack(case)
    it(("completes %d rows with %d given"):format(n, given), function()
      math.randomseed(given)
      assert_solves(n, { queens = positions.some_queens(nqueens.solve(n, { seed = 7 }), given) })
    end)
  end

  it("completes the top of its own formula, which leaves no slack", function()
    local board, queens = nqueens.solve(20000), {}
    for row = 1, 15000 do
      queens[row] = { row, board[row] }
    end
    assert_solves(20000, { queens = queens, blocked = { { 20000, board[1] } }, timeout = 60 })
  end)

  describe("on a large board with a few tight lines", function()
    local n = 20000

    for _, kind in ipairs({ "row", "column" }) do
      it("proves that a blocked " .. kind .. " cannot be filled", function()
        assert_impossible(n, { blocked = block({}, n, kind, 12345) })
      end)

      it("proves that three " .. kind .. "s cannot share two places", function()
        local blocked = {}
        for _, line in ipairs({ 5, 9000, n }) do
          block(blocked, n, kind, line, { [70] = true, [400] = true })
        end
        assert_impossible(n, { blocked = blocked })
      end)
    end

    it("proves that a row's last square attacks a column's", function()
      local blocked = block({}, n, "row", 10, { [20] = true })
      assert_impossible(n, { blocked = block(blocked, n, "column", 520, { [510] = true }) })
    end)

    it("finds their last squares", function()
      local blocked = {}
      for line = 1, 3 do
        block(blocked, n, "row", 1000 * line, { [7 * line] = true })
        block(blocked, n, "column", 3001 * line, { [11 * line] = true })
      end
      assert_solves(n, { blocked = blocked })
    end)
  end)

  it("fills a board whose every row is tight", function()
    math.randomseed(3)
    local n, blocked = 150, {}
    for row, column in ipairs(nqueens.solve(n, { seed = 3 })) do
      block(blocked, n, "row", row, { [column] = true, [math.random(n)] = true })
    end
    assert_solves(n, { blocked = blocked })
  end)

  it("fills boards that local search alone does not", function()
    for _, case in ipairs({ { 30, 4 }, { 60, 5 }, { 70, 4 }, { 100, 4 }, { 100, 14 } }) do
      assert_solves(case[1], planted(table.unpack(case)))
    end
  end)

  -- The proof needs lines of 300 squares, and the engine's next turn takes those of 1,024 too.
  it("takes fewer lines when they hold more squares than a model can", function()
    local n, crowded, blocked = 1300, 301, {}
    for row = 1, n do
      local first, count = row * 280, 280
      if row <= crowded then
        first, count = crowded - 1, n - crowded + 1
      end
      for place = first, first + count - 1 do
        blocked[#blocked + 1] = { row, place % n + 1 }
      end
    end
    assert_impossible(n, { blocked = blocked, timeout = 300 })
  end)

  it("has an engine that does not take one solution, found twice, for two", function()
    local model = nqueens.board_model(70, planted(70, 5))
    assert.equal(1, model:count().total)
    assert.equal("unique", model:verdict().status)
  end)

  it("stops at a timeout", function()
    assert.same({ nil, "timeout" }, { nqueens.solve(1000000, { timeout = 0 }) })
    assert.same({ nil, "timeout" }, { nqueens.solve(1000000, { seed = 1, timeout = 0 }) })
  end)
end)
