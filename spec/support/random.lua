-- Random inputs. A test calls math.randomseed first, so that a failure repeats.
local random = {}

-- A board whose columns may repeat.
function random.board(n)
  local board = {}
  for row = 1, n do
    board[row] = math.random(n)
  end
  return board
end

-- A board that uses every column once.
function random.permutation(n)
  local board = {}
  for row = 1, n do
    local other = math.random(row)
    board[row] = board[other]
    board[other] = row
  end
  return board
end

-- Different squares, in no order.
function random.squares(n, count)
  local squares, cells = {}, random.permutation(n * n)
  for index = 1, count do
    squares[index] = { (cells[index] - 1) // n + 1, (cells[index] - 1) % n + 1 }
  end
  return squares
end

return random
