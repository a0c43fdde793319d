-- Draws a puzzle's cells in SVG. Each has its region's tag, and thick walls stand between regions,
-- so that nothing rests on color.
local markup = require("nqueens.draw.markup")
local shapes = require("nqueens.draw.shapes")

local add, SQUARE, INK = markup.add, markup.SQUARE, markup.INK

-- Within a cell. The mark is small and off center, to leave the top left corner to the tag.
local TAG_FONT, TAG_X, TAG_Y = 11, 6, 15
local BESIDE_TAG, CENTERED = { scale = ".66", x = 10, y = 11 }, { scale = ".8", x = 4, y = 4 }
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

---Lines, unlike a shade, survive a printer that saves ink.
---@param out string[]
---@param regions nqueens.draw.Regions
local function draw_hatching(out, regions)
  local strokes, format = {}, "M%d %dm0 10l10-10m10 0l-20 20m0 10l30-30m10 0l-40 40"
  format = format .. "m10 0l30-30m0 10l-20 20m10 0l10-10"
  for row, cells in ipairs(regions.at) do
    for column, region in ipairs(cells) do
      if region == regions.outside then
        add(strokes, format, edge(column), edge(row))
      end
    end
  end
  add(out, '<path d="%s" fill="none" stroke="#777" stroke-width="1.2"/>', table.concat(strokes))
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
  local opacity, width = regions.is_bare and ".45" or ".25", regions.is_bare and "4" or "2.5"
  add(out, '<path d="%s" stroke-opacity="%s"/>', table.concat(grid), opacity)
  add(out, '<path d="%s" stroke-width="%s"/></g>', table.concat(walls), width)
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
      if tag ~= "" and region ~= regions.outside then
        add(out, '<text x="%d" y="%d">%s</text>', edge(column) + TAG_X, edge(row) + TAG_Y, tag)
      end
    end
  end
  add(out, "</g>")
end

---@param out string[]
---@param scene nqueens.draw.Scene
---@param is_inline? boolean
local function draw_marks(out, scene, is_inline)
  local regions = assert(scene.regions)
  for _, mark in ipairs(scene.marks) do
    local place = regions.tags[regions.at[mark.row][mark.column]] == "" and CENTERED or BESIDE_TAG
    local look = ('transform="translate(%d %d) scale(%s)" fill="%s"'):format(
      edge(mark.column) + place.x,
      edge(mark.row) + place.y,
      place.scale,
      mark.alert and markup.ALERT or INK
    )
    if is_inline then
      add(out, "<g %s>%s</g>", look, shapes[mark.shape])
    else
      add(out, '<use xlink:href="#nqueens-%s" %s/>', mark.shape, look)
    end
  end
end

---@param out string[]
---@param scene nqueens.draw.Scene of a puzzle
---@param is_inline? boolean whether to spell out each shape, in a document that defines none
return function(out, scene, is_inline)
  local regions = assert(scene.regions)
  draw_fills(out, regions)
  if regions.outside then
    draw_hatching(out, regions)
  end
  draw_lines(out, regions)
  draw_frames(out, scene)
  draw_tags(out, regions)
  draw_marks(out, scene, is_inline)
end
