-- Picks out a puzzle's cells, for drawings.
local cells = {}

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

---The empty cells that these queens rule out, under the active rules.
---@param definition nqueens.PuzzleDefinition
---@param queens nqueens.Square[]
---@return nqueens.Square[]
function cells.attacked(definition, queens)
  local grid, rules = definition.grid, definition.rules
  local rows, columns, regions, near, full = {}, {}, {}, {}, {}
  local stride = definition.n + 2 -- leaves a margin, so that no row touches the next one's start
  for _, queen in ipairs(queens) do
    local row, column = queen[1], queen[2]
    rows[row], columns[column], regions[grid[row][column]] =
      rules.rows, rules.columns, rules.regions
    full[row * stride + column] = true
    for middle = (row - 1) * stride + column, (row + 1) * stride + column, stride do
      near[middle - 1], near[middle], near[middle + 1] = true, true, true
    end
  end
  return cells.where(definition.n, function(row, column)
    local cell = row * stride + column
    local shares_unit = rows[row] or columns[column] or regions[grid[row][column]]
    return not full[cell] and (shares_unit or rules.touching and near[cell])
  end)
end

return cells
