-- A slow, obvious player of region puzzles, which shares nothing with the library.
local player = {}

local FAMILIES = { "row", "column", "region" }

local function cells_of(grid)
  local cells = {}
  for row, text in ipairs(grid) do
    for column, label in text:gmatch("()(.)") do
      cells[#cells + 1] = { row = row, column = column, region = label }
    end
  end
  return cells
end

local function attacks(a, b)
  local touches = math.abs(a.row - b.row) <= 1 and math.abs(a.column - b.column) <= 1
  return a ~= b and (touches or a.row == b.row or a.column == b.column or a.region == b.region)
end

local function without(cells, is_out)
  local left = {}
  for _, cell in ipairs(cells) do
    if not is_out(cell) then
      left[#left + 1] = cell
    end
  end
  return left
end

local function units_of(cells, family)
  local units, named = {}, {}
  for _, cell in ipairs(cells) do
    if not named[cell[family]] then
      units[#units + 1] = {}
      named[cell[family]] = units[#units]
    end
    table.insert(named[cell[family]], cell)
  end
  return units
end

-- Each technique marks in `out` the cells that it crosses out.

local function would_empty(cells, out, most_cells)
  for _, family in ipairs(FAMILIES) do
    for _, unit in ipairs(units_of(cells, family)) do
      for _, cell in ipairs(#unit <= most_cells and cells or {}) do
        local spared = 1
        while unit[spared] and attacks(cell, unit[spared]) do
          spared = spared + 1
        end
        out[cell] = out[cell] or not unit[spared]
      end
    end
  end
end

--- Tries every set of up to `most` units of one family, for lying within as many of another.
local function sets_within(cells, out, inner, outer, most)
  local units, chosen = units_of(cells, inner), {}
  local function extend(first, size)
    local covered, count = {}, 0
    for _, cell in ipairs(cells) do
      if chosen[cell[inner]] and not covered[cell[outer]] then
        covered[cell[outer]], count = true, count + 1
      end
    end
    for _, cell in ipairs(count == size and cells or {}) do
      out[cell] = out[cell] or covered[cell[outer]] and not chosen[cell[inner]]
    end
    for i = first, size < most and #units or 0 do
      chosen[units[i][1][inner]] = true
      extend(i + 1, size + 1)
      chosen[units[i][1][inner]] = nil
    end
  end
  extend(1, 0)
end

local function sets(cells, out, most)
  for _, inner in ipairs(FAMILIES) do
    for _, outer in ipairs(FAMILIES) do
      if inner ~= outer then
        sets_within(cells, out, inner, outer, most)
      end
    end
  end
end

local TECHNIQUES = {
  { difficulty = "easy", apply = would_empty, most = 1 },
  { difficulty = "easy", apply = sets, most = 1 },
  { difficulty = "medium", apply = would_empty, most = math.huge },
  { difficulty = "hard", apply = sets, most = math.huge },
}

--- The difficulty of a grid that has a solution: "expert" if it stalls without what-ifs.
function player.difficulty(grid)
  local cells, level, hardest = cells_of(grid), 1, 1
  while #cells > #grid do
    local technique, out = TECHNIQUES[level], {}
    if not technique then
      return "expert"
    end
    technique.apply(cells, out, technique.most)
    local left = without(cells, function(cell)
      return out[cell]
    end)
    hardest = math.max(hardest, level)
    level, cells = #left < #cells and 1 or level + 1, left
  end
  return TECHNIQUES[hardest].difficulty
end

--- The number of solutions, found by trying each cell of the region that has fewest left.
function player.count(grid)
  local function count(cells, missing)
    local regions = units_of(cells, "region")
    if missing == 0 or #regions < missing then
      return missing == 0 and 1 or 0
    end
    table.sort(regions, function(a, b)
      return #a < #b
    end)
    local total = 0
    for _, queen in ipairs(regions[1]) do
      local left = without(cells, function(cell)
        return cell == queen or attacks(queen, cell)
      end)
      total = total + count(left, missing - 1)
    end
    return total
  end
  return count(cells_of(grid), #grid)
end

return player
