local check = require("spec.support.check")
local nqueens = require("nqueens")
local oracle = require("spec.support.oracle")
local published = require("spec.support.published")

describe("search", function()
  it("finds the published first solutions", function()
    for n, board in pairs(published.first) do
      check.same({ board }, nqueens.search(n).solutions)
    end
    for n, tried in ipairs(published.tried_for_first) do
      check.same(tried, nqueens.search(n).tried)
    end
  end)

  it("finds the published number of solutions", function()
    for n = 1, 12 do
      assert.equal(published.total[n], #nqueens.search(n, true).solutions)
    end
    for n, tried in ipairs(published.tried_for_all) do
      check.same(tried, nqueens.search(n, true).tried)
    end
  end)

  it("lists all of its largest size", function()
    assert.equal(published.total[14], #nqueens.search(14, true).solutions)
  end)

  it("agrees with plain backtracking on all solutions", function()
    for n = 1, 9 do
      check.same(oracle.search(n), nqueens.search(n, true))
    end
  end)

  it("agrees with plain backtracking at every limit", function()
    for n = 1, 7 do
      for limit = 0, published.total[n] + 1 do
        check.same(oracle.search(n, limit), nqueens.search(n, { limit = limit }))
      end
    end
  end)

  it("agrees with plain backtracking where diagonals outgrow 32 bits", function()
    for _, n in ipairs({ 17, 19, 21 }) do
      check.same(oracle.search(n, 2), nqueens.search(n, { limit = 2 }))
    end
  end)

  it("solves its largest size", function()
    local board = nqueens.search(32).solutions[1]
    assert.equal(32, #board)
    assert.same({}, oracle.conflicts(board))
  end)

  it("takes its second argument in every form", function()
    for _, first in ipairs({ false, {}, { all = false }, { all = true, limit = 1.0 } }) do
      check.same(oracle.search(6, 1), nqueens.search(6.0, first))
    end
    for _, all in ipairs({ { all = true }, { limit = math.maxinteger } }) do
      check.same(oracle.search(6), nqueens.search(6, all))
    end
  end)

  it("takes options after all", function()
    check.same(oracle.search(6), nqueens.search(6, true, {}))
    check.same(oracle.search(6, 1), nqueens.search(6, false, { timeout = 60 }))
    check.same(oracle.search(6, 3), nqueens.search(6, true, { limit = 3 }))
    check.same(oracle.search(6, 2), nqueens.search(6, nil, { limit = 2 }))
    assert.same({ nil, "timeout" }, { nqueens.search(14, true, { timeout = 0 }) })
    local message = 'nqueens.search: unknown key "all" in options; use "limit" or "timeout"'
    check.raises(message, nqueens.search, 6, true, { all = false })
  end)

  it("refuses a second table of options", function()
    local message = "nqueens.search: all must be true or false when options follow, got a table"
    check.raises(message, nqueens.search, 6, { all = true }, { timeout = 1 })
  end)

  it("refuses a list that cannot fit", function()
    local message = "nqueens.search: %d queens have more solutions than the limit of 1000000 "
      .. "boards; use a smaller limit, nqueens.solutions to visit them, or nqueens.count"
    check.raises(message:format(15), nqueens.search, 15, true)
    check.raises(message:format(18), nqueens.search, 18, { limit = 1000001 })
  end)
end)

describe("solutions", function()
  local function collect(...)
    local boards = {}
    for board in nqueens.solutions(...) do
      boards[#boards + 1] = board
    end
    return boards
  end

  it("yields every board in order, each a fresh table", function()
    for n = 1, 8 do
      check.same(oracle.search(n).solutions, collect(n))
    end
  end)

  it("yields only canonical boards with distinct", function()
    for n = 1, 9 do
      local expected = {}
      for _, board in ipairs(oracle.search(n).solutions) do
        if table.concat(board) == table.concat(oracle.canonical(board)) then
          expected[#expected + 1] = board
        end
      end
      check.same(expected, collect(n, { distinct = true }))
    end
    for n = 10, 12 do
      assert.equal(published.distinct[n], #collect(n, { distinct = true }))
    end
  end)

  it("starts on a size too large to list", function()
    check.same(nqueens.search(25).solutions[1], nqueens.solutions(25)())
  end)

  it("keeps iterators apart, whatever happens to their boards", function()
    local first, second = nqueens.solutions(4), nqueens.solutions(4)
    first()[1] = 4
    collectgarbage()
    assert.same({ { 2, 4, 1, 3 }, { 3, 1, 4, 2 } }, { second(), first() })
  end)

  it("lets Ctrl-C end a loop of short steps inside a coroutine, losing no board", function()
    local step = nqueens.solutions(4)
    check.stops_at_ctrl_c(step)
    assert.same({ 2, 4, 1, 3 }, step())
  end)

  it("stays finished", function()
    for _, n in ipairs({ 1, 3, 4 }) do
      local step = nqueens.solutions(n)
      for _ = 1, published.total[n] do
        assert.is_table(step())
      end
      assert.same({}, { step(), step(), step() })
    end
  end)
end)
