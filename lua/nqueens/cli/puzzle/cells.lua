-- Picks out a puzzle's cells, for drawings.
local cells = {}

---Whether a label stands for no region.
---@param definition nqueens.PuzzleDefinition
---@param label nqueens.Label
local function is_outside(definition, label)
  return definition.stars ~= nil and label == "@"
end

---@param n integer
---@param test fun(row: integer, column: integer): any
---@return nqueens.Square[] squares in reading order
function cells.where(n, test)
  local squares = {}
  for row = 1, n do
    for column = 1, n do
      squares[#squares + 1] = test(row, column) and { row, column } or nil
    end
  end
  return squares
end

---@param definition nqueens.PuzzleDefinition
---@param units nqueens.Unit[]
---@return nqueens.Square[]
function cells.of_units(definition, units)
  local has = { row = {}, column = {}, region = {} }
  for _, unit in ipairs(units) do
    for kind, which in pairs(unit) do
      has[kind][which] = true
    end
  end
  return cells.where(definition.n, function(row, column)
    return has.row[row] or has.column[column] or has.region[definition.grid[row][column]]
  end)
end

---The empty cells that these queens or the lack of a region rule out, under the active rules.
---@param definition nqueens.PuzzleDefinition
---@param queens nqueens.Square[]
---@return nqueens.Square[]
function cells.attacked(definition, queens)
  local grid, rules, stars = definition.grid, definition.rules, definition.stars or 1
  local rows, columns, regions, near, full = {}, {}, {}, {}, {}
  local stride = definition.n + 2 -- leaves a margin, so that no row touches the next one's start
  for _, queen in ipairs(queens) do
    local row, column = queen[1], queen[2]
    local label = grid[row][column]
    rows[row], columns[column] = (rows[row] or 0) + 1, (columns[column] or 0) + 1
    regions[label] = (regions[label] or 0) + 1
    full[row * stride + column] = true
    for middle = (row - 1) * stride + column, (row + 1) * stride + column, stride do
      near[middle - 1], near[middle], near[middle + 1] = true, true, true
    end
  end
  return cells.where(definition.n, function(row, column)
    local cell, label = row * stride + column, grid[row][column]
    local has_no_room = rules.rows and (rows[row] or 0) >= stars
      or rules.columns and (columns[column] or 0) >= stars
      or rules.regions and ((regions[label] or 0) >= stars or is_outside(definition, label))
    return not full[cell] and (has_no_room or rules.touching and near[cell])
  end)
end

---Marks the cells joined to one by their sides and their label.
---@param grid nqueens.Label[][]
---@param seen table<integer, true> by cell
---@param label nqueens.Label
---@return integer count of the cells newly marked
local function flood(grid, seen, label, row, column)
  local cell = row * #grid + column
  if not grid[row] or grid[row][column] ~= label or seen[cell] then
    return 0
  end
  seen[cell] = true
  return 1
    + flood(grid, seen, label, row - 1, column)
    + flood(grid, seen, label, row + 1, column)
    + flood(grid, seen, label, row, column - 1)
    + flood(grid, seen, label, row, column + 1)
end

---For each region in several pieces, the first cell of its smallest piece.
---@param definition nqueens.PuzzleDefinition
---@return nqueens.Square[]
function cells.strays(definition)
  local grid, seen, smallest, is_split = definition.grid, {}, {}, {}
  for row, labels in ipairs(grid) do
    for column, label in ipairs(labels) do
      local size = is_outside(definition, label) and 0 or flood(grid, seen, label, row, column)
      if size > 0 then
        is_split[label] = smallest[label] ~= nil
        if not is_split[label] or size <= smallest[label].size then
          smallest[label] = { row = row, column = column, size = size }
        end
      end
    end
  end
  return cells.where(definition.n, function(row, column)
    local label = grid[row][column]
    return is_split[label] and smallest[label].row == row and smallest[label].column == column
  end)
end

return cells
