-- Random inputs. A test calls math.randomseed first, so that a failure repeats.
local random = {}

local function setting(name, default)
  local text = os.getenv(name) or default
  return assert(math.tointeger(tonumber(text)), name .. " must be a whole number")
end

-- The safety specs take their seed from NQUEENS_SEED, and run NQUEENS_ROUNDS times as long.
random.SEED = setting("NQUEENS_SEED", "1")
random.ROUNDS = setting("NQUEENS_ROUNDS", "1")

-- An item of a list, which may give its length in `n`.
function random.pick(list)
  return list[math.random(list.n or #list)]
end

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
