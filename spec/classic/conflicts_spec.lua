local check = require("spec.support.check")
local nqueens = require("nqueens")
local oracle = require("spec.support.oracle")
local random = require("spec.support.random")

local function one_column(n)
  local board = {}
  for row = 1, n do
    board[row] = 1
  end
  return board
end

describe("conflicts", function()
  it("names both rows and the line", function()
    local expected = { { 1, 2, "column" }, { 2, 3, "diagonal" }, { 3, 4, "column" } }
    check.same({ expected }, { nqueens.conflicts({ 1, 1, 2, 2 }) })
  end)

  it("sees through a queen in between", function()
    local expected = { { 1, 2, "diagonal" }, { 1, 3, "diagonal" }, { 2, 3, "diagonal" } }
    check.same(expected, nqueens.conflicts({ 1, 2, 3 }))
    check.same(expected, nqueens.conflicts({ 3, 2, 1 }))
  end)

  it("finds none in a solution", function()
    check.same({}, nqueens.conflicts({ 1 }))
    for _, board in ipairs(oracle.search(8).solutions) do
      check.same({}, nqueens.conflicts(board))
    end
  end)

  it("agrees with comparing every pair", function()
    math.randomseed(1)
    for round = 1, 400 do
      local board = random.board(math.random(round % 20 == 0 and 300 or 12))
      check.same({ oracle.conflicts(board) }, { nqueens.conflicts(board) })
    end
  end)

  it("gives the first pairs with limit, and true only if it cut the list", function()
    math.randomseed(2)
    for _ = 1, 60 do
      local board = random.board(math.random(8))
      local all = oracle.conflicts(board)
      for limit = 0, #all + 1 do
        local expected = { table.move(all, 1, limit, 1, {}), limit < #all or nil }
        check.same(expected, { nqueens.conflicts(board, { limit = limit }) })
      end
    end
  end)

  it("takes a million queens", function()
    -- Even columns and then odd ones solve every size that leaves 4 when divided by 6.
    local n, board = 1000000, {}
    for row = 1, n do
      board[row] = row <= n // 2 and 2 * row or 2 * row - n - 1
    end
    check.same({}, nqueens.conflicts(board))
    board[n] = board[1]
    check.same({ 1, n, "column" }, nqueens.conflicts(board)[1])
  end)

  it("refuses more pairs than fit, but gives the first ones", function()
    local board = one_column(1000000)
    local message = "nqueens.conflicts: the board has %d attacking pairs, past the limit of "
      .. "10000000; use the option limit to get the first ones"
    check.raises(message:format(499999500000), nqueens.conflicts, board)
    check.raises(message:format(10001628), nqueens.conflicts, one_column(4473))
    local expected = { { { 1, 2, "column" }, { 1, 3, "column" } }, true }
    check.same(expected, { nqueens.conflicts(board, { limit = 2 }) })
  end)
end)
