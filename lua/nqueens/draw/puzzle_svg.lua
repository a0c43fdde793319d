-- Draws a puzzle's cells in SVG. Each has its region's tag, and thick walls stand between regions,
-- so that nothing rests on color.
local markup = require("nqueens.draw.markup")

local add, SQUARE, INK = markup.add, markup.SQUARE, markup.INK

-- Within a cell. The mark is small and off center, to leave the top left corner to the tag.
local TAG_FONT, TAG_X, TAG_Y = 11, 6, 15
local MARK_SCALE, MARK_X, MARK_Y = ".66", 10, 11
local INSET = 3

---@param index integer of a row or column
---@return integer offset of its top or left edge
local function edge(index)
  return (index - 1) * SQUARE
end

---One path to a region, so that no seams show inside it.
---@param out string[]
---@param regions nqueens.draw.Regions
local function draw_fills(out, regions)
  local outlines = {}
  for row, cells in ipairs(regions.at) do
    local first = 1
    for column, region in ipairs(cells) do
      if cells[column + 1] ~= region then
        local width = edge(column + 1) - edge(first)
        outlines[region] = outlines[region] or {}
        add(outlines[region], "M%d %dh%dv%dh-%dz", edge(first), edge(row), width, SQUARE, width)
        first = column + 1
      end
    end
  end
  for region, outline in ipairs(outlines) do
    add(out, '<path d="%s" fill="%s"/>', table.concat(outline), regions.colors[region].hex)
  end
end

---@param out string[]
---@param regions nqueens.draw.Regions
local function draw_lines(out, regions)
  local side, grid, walls = regions.n * SQUARE, {}, {}
  add(walls, "M0 0H%dV%dH0z", side, side)
  for row, cells in ipairs(regions.at) do
    add(grid, "M0 %dH%dM%d 0V%d", edge(row), side, edge(row), side)
    for column, region in ipairs(cells) do
      if row > 1 and regions.at[row - 1][column] ~= region then
        add(walls, "M%d %dh%d", edge(column), edge(row), SQUARE)
      end
      if column > 1 and cells[column - 1] ~= region then
        add(walls, "M%d %dv%d", edge(column), edge(row), SQUARE)
      end
    end
  end
  add(out, '<g fill="none" stroke="%s" stroke-linecap="square">', INK)
  add(out, '<path d="%s" stroke-opacity=".25"/>', table.concat(grid))
  add(out, '<path d="%s" stroke-width="2.5"/></g>', table.concat(walls))
end

---@param out string[]
---@param square nqueens.Square
---@param look string attributes
local function draw_frame(out, square, look)
  local format, side = '<rect x="%d" y="%d" width="%d" height="%d" rx="4" %s/>', SQUARE - 2 * INSET
  add(out, format, edge(square[2]) + INSET, edge(square[1]) + INSET, side, side, look)
end

---@param out string[]
---@param scene nqueens.draw.Scene
local function draw_frames(out, scene)
  for _, square in ipairs(scene.changed) do
    draw_frame(out, square, ('fill="#fff" stroke="%s" stroke-width=".6"'):format(INK))
  end
  local alert = ('fill="%s" stroke="%s" stroke-width="2"'):format(markup.ALERT_HALO, markup.ALERT)
  for _, mark in ipairs(scene.marks) do
    if mark.alert then
      draw_frame(out, { mark.row, mark.column }, alert)
    end
  end
  for _, square in ipairs(scene.highlight) do
    draw_frame(out, square, 'fill="none" stroke="#0b2fc4" stroke-width="2" stroke-dasharray="5 3"')
  end
end

---@param out string[]
---@param regions nqueens.draw.Regions
local function draw_tags(out, regions)
  add(out, '<g font-size="%d" text-anchor="start">', TAG_FONT)
  for row, cells in ipairs(regions.at) do
    for column, region in ipairs(cells) do
      local tag = markup.escape(regions.tags[region])
      add(out, '<text x="%d" y="%d">%s</text>', edge(column) + TAG_X, edge(row) + TAG_Y, tag)
    end
  end
  add(out, "</g>")
end

---@param out string[]
---@param marks nqueens.draw.Mark[]
local function draw_marks(out, marks)
  local format = '<use xlink:href="#nqueens-%s" transform="translate(%d %d) scale(%s)" fill="%s"/>'
  for _, mark in ipairs(marks) do
    local x, y = edge(mark.column) + MARK_X, edge(mark.row) + MARK_Y
    add(out, format, mark.shape, x, y, MARK_SCALE, mark.alert and markup.ALERT or INK)
  end
end

---@param out string[]
---@param scene nqueens.draw.Scene of a puzzle
return function(out, scene)
  local regions = assert(scene.regions)
  draw_fills(out, regions)
  draw_lines(out, regions)
  draw_frames(out, scene)
  draw_tags(out, regions)
  draw_marks(out, scene.marks)
end
