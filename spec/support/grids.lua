-- Random region grids, from math.random.
local grids = {}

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

return grids
