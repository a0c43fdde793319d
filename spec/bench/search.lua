local measure = require("spec.bench.measure")
local nqueens = require("nqueens")

-- Compares each square with every earlier queen.
local function backtrack(n, board, row, solutions)
  for column = 1, n do
    local safe = true
    for above = 1, row - 1 do
      local offset = board[above] - column
      if offset == 0 or offset == row - above or offset == above - row then
        safe = false
        break
      end
    end
    if safe then
      board[row] = column
      if row == n then
        solutions[#solutions + 1] = table.move(board, 1, n, 1, {})
      else
        backtrack(n, board, row + 1, solutions)
      end
    end
  end
  return solutions
end

local seconds = measure.race(3, {
  lua = function()
    assert(#backtrack(12, {}, 1, {}) == 14200)
  end,
  ours = function()
    assert(#nqueens.search(12, true).solutions == 14200)
  end,
})
measure.ratio("search(12, true) against Lua", seconds.lua, seconds.ours, 100)

for _, n in ipairs({ 1000000, 10000000 }) do
  local board = {}
  for row = 1, n do
    board[row] = row <= n // 2 and 2 * row or 2 * row - n - 1
  end
  seconds = measure.race(2, {
    conflicts = function()
      assert(#nqueens.conflicts(board) == 0)
    end,
    canonical = function()
      nqueens.canonical(board)
    end,
  })
  measure.figure(("conflicts of %d queens"):format(n), seconds.conflicts, "s")
  measure.figure(("canonical of %d queens"):format(n), seconds.canonical, "s")
end
