-- Slow, obvious answers to compare the module with. Nothing here calls it.
local oracle = {}

local function attack(row1, column1, row2, column2)
  if column1 == column2 then
    return "column"
  elseif math.abs(column1 - column2) == math.abs(row1 - row2) then
    return "diagonal"
  end
end

-- Plain backtracking, stopping at `limit` solutions if there is one.
function oracle.search(n, limit)
  local solutions, tried, board = {}, 0, {}
  local function is_safe(row, column)
    for earlier = 1, row - 1 do
      if attack(earlier, board[earlier], row, column) then
        return false
      end
    end
    return true
  end
  local function fill(row)
    if row > n then
      solutions[#solutions + 1] = { table.unpack(board) }
      return
    end
    for column = 1, n do
      if #solutions == limit then
        return
      end
      tried = tried + 1
      if is_safe(row, column) then
        board[row] = column
        fill(row + 1)
      end
    end
  end
  fill(1)
  return { solutions = solutions, tried = tried }
end

function oracle.conflicts(board)
  local found = {}
  for row1 = 1, #board do
    for row2 = row1 + 1, #board do
      local kind = attack(row1, board[row1], row2, board[row2])
      if kind then
        found[#found + 1] = { row1, row2, kind }
      end
    end
  end
  return found
end

-- Lexicographic order on numbers, and on lists of one shape.
local function precedes(a, b)
  if type(a) == "number" then
    return a < b
  end
  for index = 1, #a do
    if precedes(a[index], b[index]) then
      return true
    elseif precedes(b[index], a[index]) then
      return false
    end
  end
  return false
end

local function moved(squares, move)
  local result = {}
  for index, square in ipairs(squares) do
    result[index] = { move(square[1], square[2]) }
  end
  table.sort(result, precedes)
  return result
end

-- The different turned and mirrored views of some squares, sorted.
function oracle.square_views(n, squares)
  local function turn(row, column)
    return column, n + 1 - row
  end
  local function mirror(row, column)
    return row, n + 1 - column
  end
  local all = {}
  for _ = 1, 4 do
    squares = moved(squares, turn)
    all[#all + 1] = squares
    all[#all + 1] = moved(squares, mirror)
  end
  table.sort(all, precedes)
  local different = {}
  for index, view in ipairs(all) do
    if index == 1 or precedes(all[index - 1], view) then
      different[#different + 1] = view
    end
  end
  return different
end

function oracle.views(board)
  local squares, boards = {}, {}
  for row, column in ipairs(board) do
    squares[row] = { row, column }
  end
  for index, view in ipairs(oracle.square_views(#board, squares)) do
    boards[index] = {}
    for row, square in ipairs(view) do
      boards[index][row] = square[2]
    end
  end
  return boards
end

function oracle.canonical(board)
  return oracle.views(board)[1]
end

function oracle.distinct(boards)
  local seen, count = {}, 0
  for _, board in ipairs(boards) do
    local key = table.concat(oracle.canonical(board), " ")
    count = count + (seen[key] and 0 or 1)
    seen[key] = true
  end
  return count
end

return oracle
