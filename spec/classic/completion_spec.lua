local check = require("spec.support.check")
local nqueens = require("nqueens")
local positions = require("spec.support.positions")

local function list(n, options)
  local boards = {}
  for board in nqueens.solutions(n, options) do
    boards[#boards + 1] = board
  end
  return boards
end

describe("count and solutions with queens or blocked", function()
  it("find the two completions of b4 and d5", function()
    local position = { queens = { { 5, 2 }, { 4, 4 } } }
    check.same({ total = 2 }, nqueens.count(8, position))
    check.same(positions.completions(8, position), list(8, position))
  end)

  it("agree with plain backtracking, in its order", function()
    math.randomseed(2)
    for _ = 1, 1000 do
      local n = math.random(10)
      local position = positions.random(n)
      local expected = positions.completions(n, position)
      check.same({ total = #expected }, nqueens.count(n, position))
      check.same(expected, list(n, position))
    end
  end)

  it("add up to the published total over a row's squares, on any threads #threads", function()
    local total = 0
    for column = 1, 13 do
      local options = { queens = { { 11, column } }, threads = column % 3 + 1 }
      total = total + nqueens.count(13, options).total
    end
    assert.equal(73712, total)
  end)

  it("take empty lists", function()
    check.same({ total = 92 }, nqueens.count(8, { queens = {} }))
    check.same(list(6), list(6, { blocked = {} }))
  end)

  it("see trouble in the last rows at once", function()
    local n, crowded = 28, {}
    for row = n - 2, n do
      positions.block(crowded, n, "row", row, { [3] = true, [20] = true })
    end
    for _, position in ipairs({
      { blocked = positions.block({}, n, "row", n) },
      { blocked = positions.block({}, n, "column", n) },
      { blocked = crowded },
      { queens = { { n - 1, 5 }, { n, 6 } } },
      { queens = { { n, 5 }, { n, 9 } } },
    }) do
      position.timeout = 60
      check.same({ total = 0 }, nqueens.count(n, position))
      check.same({}, list(n, position))
    end
  end)

  it("reach the last row and column of the largest board", function()
    local position = { queens = { { 32, 32 } }, blocked = { { 1, 2 } } }
    local board = nqueens.solutions(32, position)()
    assert.same({ 3, 32 }, { board[1], #board })
    assert.is_true(positions.fits(board, position))
    assert.same({}, nqueens.conflicts(board))
  end)

  it("report progress to the end", function()
    for _, queens in ipairs({ { { 1, 1 } }, { { 1, 1 }, { 2, 2 } } }) do
      local last
      local function progress(done, total)
        last = done / total
      end
      nqueens.count(13, { queens = queens, progress = progress })
      assert.equal(1, last)
    end
  end)

  it("stop at a timeout #threads", function()
    for threads = 1, 2 do
      local options = { queens = { { 9, 9 } }, threads = threads, timeout = 0.02 }
      assert.same({ nil, "timeout" }, { nqueens.count(28, options) })
    end
    local step = nqueens.solutions(32, { queens = { { 9, 9 } }, timeout = 0 })
    check.raises("nqueens.solutions: timeout", step)
  end)

  it("refuse what needs an empty board", function()
    local message = "nqueens.%s cannot be used with queens or blocked"
    local options = { blocked = {}, distinct = true }
    check.raises(message:format("solutions: distinct"), nqueens.solutions, 8, options)
  end)

  it("refuse a square off the board, as solve does", function()
    for _, name in ipairs({ "count", "solutions", "solve" }) do
      for _, list_name in ipairs({ "queens", "blocked" }) do
        local message = "nqueens.%s: %s[1][2] must be an integer from 1 to 8, got 9"
        check.raises(
          message:format(name, list_name),
          nqueens[name],
          8,
          { [list_name] = { { 1, 9 } } }
        )
      end
    end
  end)
end)
