-- Sample puzzles and region grids. Those that are random use math.random. Needs no library but the
-- module.
local nqueens = require("nqueens")

local grids = {}

grids.EXAMPLE = "AAEEEAG/AAAAEAG/AAAAAAG/AAAAAFG/AADAAFF/CCDAABF/CCDDBBB"
grids.TWO_SOLUTIONS = "AAAAAAAA/ABBBCCCD/ABEEEFCD/AGEHHFCD/AGFHHFCD/AGFFFFGD/AGGGGGGD/AGGGGDDD"
grids.SPLIT_REGION = "AAAABB/ACCBBB/DDDBBB/AEEEEE/AFFFFE/AAFEEE"
-- It has one solution, which takes what-ifs to find.
grids.DEEP = "AABCDEFG/CBFFFHAC/ECHCDFDG/FFBFGDEG/HACBCEDB/GECDGDGE/BBGABDHE/HHEHHAAA"

-- A fresh list of the rows in a text that has "/" between them.
function grids.rows_of(text)
  local rows = {}
  for row in text:gmatch("[^/]+") do
    rows[#rows + 1] = row
  end
  return rows
end

function grids.puzzle_of(text, options)
  return nqueens.puzzle(grids.rows_of(text), options)
end

-- One of the 16 settings of the rules, by the low four bits of a number.
function grids.rules_of(bits)
  return {
    rows = bits & 1 > 0,
    columns = bits & 2 > 0,
    regions = bits & 4 > 0,
    touching = bits & 8 > 0,
  }
end

-- The grid of `label_at(row, column)`. Seeded grids rely on its being called row by row.
function grids.filled(n, label_at)
  local grid = {}
  for row = 1, n do
    grid[row] = {}
    for column = 1, n do
      grid[row][column] = label_at(row, column)
    end
  end
  return grid
end

-- The squares of a board, row by row: all, or those for which `is_wanted(row, column)` holds.
function grids.squares(n, is_wanted)
  local squares = {}
  for row = 1, n do
    for column = 1, n do
      if not is_wanted or is_wanted(row, column) then
        squares[#squares + 1] = { row, column }
      end
    end
  end
  return squares
end

-- Each cell in any of `regions` (default n) at random. Unlike in shapes.scattered, their sizes
-- differ, and some may go unused.
function grids.scattered(n, regions)
  return grids.filled(n, function()
    return math.random(regions or n)
  end)
end

-- Connected regions, grown a cell at a time from n random cells.
function grids.grown(n)
  local grid, growing = {}, {}
  for row = 1, n do
    grid[row] = {}
  end
  while #growing < n do
    local row, column = math.random(n), math.random(n)
    if not grid[row][column] then
      growing[#growing + 1] = { row, column }
      grid[row][column] = #growing
    end
  end
  while #growing > 0 do
    local index = math.random(#growing)
    local row, column = table.unpack(growing[index])
    local free = {}
    for _, step in ipairs({ { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } }) do
      local r, c = row + step[1], column + step[2]
      if grid[r] and c >= 1 and c <= n and not grid[r][c] then
        free[#free + 1] = { r, c }
      end
    end
    if #free == 0 then
      growing[index] = growing[#growing]
      growing[#growing] = nil
    else
      local cell = free[math.random(#free)]
      grid[cell[1]][cell[2]] = grid[row][column]
      growing[#growing + 1] = cell
    end
  end
  return grid
end

-- Whether a square of a puzzle's definition is in one of the units.
function grids.is_within(definition, units, square)
  local row, column = square[1], square[2]
  local region = definition.grid[row][column]
  for _, unit in ipairs(units) do
    if unit.row == row or unit.column == column or unit.region == region then
      return true
    end
  end
  return false
end

return grids
