-- Part-filled boards, and their completions found the slow and obvious way.
local oracle = require("spec.support.oracle")
local random = require("spec.support.random")

local positions = {}

local solutions = {}

function positions.fits(board, position)
  for _, queen in ipairs(position.queens or {}) do
    if board[queen[1]] ~= queen[2] then
      return false
    end
  end
  for _, square in ipairs(position.blocked or {}) do
    if board[square[1]] == square[2] then
      return false
    end
  end
  return true
end

function positions.completions(n, position)
  solutions[n] = solutions[n] or oracle.search(n).solutions
  local found = {}
  for _, board in ipairs(solutions[n]) do
    found[#found + 1] = positions.fits(board, position) and board or nil
  end
  return found
end

function positions.random(n)
  return {
    queens = random.squares(n, math.random(0, math.min(n, 2))),
    blocked = random.squares(n, math.random(0, math.max(1, n * n // 3))),
  }
end

-- The queens of `count` random rows of a board.
function positions.some_queens(board, count)
  local rows, queens = random.permutation(#board), {}
  for index = 1, count do
    queens[index] = { rows[index], board[rows[index]] }
  end
  return queens
end

-- Adds to `blocked` all of a "row" or "column" but the places that are keys of `open`.
function positions.block(blocked, n, kind, line, open)
  for place = 1, n do
    if not (open and open[place]) then
      blocked[#blocked + 1] = kind == "row" and { line, place } or { place, line }
    end
  end
  return blocked
end

return positions
