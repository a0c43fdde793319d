-- Draws a puzzle's cells as text. Each has its region's tag and then its mark, and walls stand
-- between regions, so that nothing rests on color.

---@param characters string
---@return string[]
local function split(characters)
  local list = {}
  for character in characters:gmatch(utf8.charpattern) do
    list[#list + 1] = character
  end
  return list
end

-- A joint's place in `joints` is the sum of the walls that meet there.
local UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
local ALPHABETS = {
  text = { queen = "Q", star = "*", cross = "x", empty = ".", joints = split("|||-+++-+++-+++") },
  color = {
    queen = "♛",
    star = "★",
    cross = "×",
    empty = "·",
    joints = split("│││─┘┐┤─└┌├─┴┬┼"),
  },
}

-- The marks to use when a region is labeled "Q", "*" or "x", since plain text has no color to tell
-- a mark from a label.
local STAND_INS = { queen = "@", star = "^", cross = "." }

-- Numbers of terminal colors. Cells set both ink and paper, so that any theme will do.
local BLACK, WHITE, RED = 16, 231, 160

---@class nqueens.draw.Pen
---@field regions nqueens.draw.Regions
---@field alphabet {queen: string, star: string, cross: string, empty: string, joints: string[]}
---@field has_color boolean
---@field tag_width integer

---@param pen nqueens.draw.Pen
---@param content string
---@param paper integer
---@param ink? integer
local function paint(pen, content, paper, ink)
  if not pen.has_color or pen.regions.is_bare and not ink then
    return content
  end
  return ("\27[38;5;%d;48;5;%dm%s\27[0m"):format(ink or BLACK, paper, content)
end

---@param pen nqueens.draw.Pen
---@return integer? region nil off the board
local function region_at(pen, row, column)
  local cells = pen.regions.at[row]
  return cells and cells[column]
end

---What lies between cells: a wall, or more of the region if `walls` is 0.
---@param pen nqueens.draw.Pen
---@param walls integer
---@param region? integer
---@param width integer
local function between(pen, walls, region, width)
  if walls > 0 then
    return pen.alphabet.joints[walls]:rep(width)
  end
  return paint(pen, (" "):rep(width), pen.regions.colors[region].ansi)
end

---@param pen nqueens.draw.Pen
---@param row integer from 1 to n + 1
local function line_above(pen, row)
  local parts = {}
  for column = 1, pen.regions.n + 1 do
    local here, left = region_at(pen, row, column), region_at(pen, row, column - 1)
    local above, corner = region_at(pen, row - 1, column), region_at(pen, row - 1, column - 1)
    local walls = (corner ~= above and UP or 0)
      + (left ~= here and DOWN or 0)
      + (corner ~= left and LEFT or 0)
      + (above ~= here and RIGHT or 0)
    parts[#parts + 1] = between(pen, walls, here, 1)
    if column <= pen.regions.n then
      parts[#parts + 1] = between(pen, walls & RIGHT, here, pen.tag_width + 3)
    end
  end
  return table.concat(parts)
end

---@param pen nqueens.draw.Pen
---@param region integer
---@param mark? nqueens.draw.Mark
---@param brackets? string
local function draw_cell(pen, region, mark, brackets)
  local regions, alert = pen.regions, mark and mark.alert
  local tag = regions.tags[region] .. (" "):rep(pen.tag_width - regions.widths[region])
  local open, close = (brackets or "  "):match("(.)(.)")
  local filler = region == regions.outside and "@" or pen.alphabet.empty
  local glyph = mark and pen.alphabet[mark.shape] or regions.is_bare and filler or " "
  local content = open .. glyph .. (alert and "!" or close)
  local paper = regions.colors[region].ansi
  if alert then
    return paint(pen, tag, paper) .. paint(pen, content, RED, WHITE)
  elseif open == "[" then
    return paint(pen, tag, paper) .. paint(pen, content, WHITE)
  end
  return paint(pen, tag .. content, paper)
end

---@param pen nqueens.draw.Pen
---@param row integer
---@param marks table<integer, nqueens.draw.Mark> by column
---@param brackets table<integer, string> by column
local function line_of_cells(pen, row, marks, brackets)
  local parts = {}
  for column = 1, pen.regions.n + 1 do
    local region = region_at(pen, row, column)
    local walls = region ~= region_at(pen, row, column - 1) and UP + DOWN or 0
    parts[#parts + 1] = between(pen, walls, region, 1)
    parts[#parts + 1] = region and draw_cell(pen, region, marks[column], brackets[column])
  end
  return table.concat(parts)
end

---@param scene nqueens.draw.Scene
---@return table<integer, nqueens.draw.Mark>[] marks, table<integer, string>[] brackets
local function by_square(scene)
  local marks, brackets = {}, {}
  for row = 1, scene.n do
    marks[row], brackets[row] = {}, {}
  end
  for _, mark in ipairs(scene.marks) do
    marks[mark.row][mark.column] = mark
  end
  for _, square in ipairs(scene.highlight) do
    brackets[square[1]][square[2]] = "()"
  end
  for _, square in ipairs(scene.changed) do
    brackets[square[1]][square[2]] = "[]"
  end
  return marks, brackets
end

---@param format string
---@param regions nqueens.draw.Regions
---@param piece string
---@return table alphabet
---@return string[] notes on the marks that stand in
local function choose_alphabet(format, regions, piece)
  local usual, is_tag, notes = ALPHABETS[format], {}, {}
  for _, tag in ipairs(regions.tags) do
    is_tag[tag:lower()] = true
  end
  ---@type table<string, any>
  local alphabet = { joints = usual.joints, empty = usual.empty }
  for _, shape in ipairs({ piece, "cross" }) do
    local mark = usual[shape] --[[@as string]]
    local is_taken = format == "text" and is_tag[mark:lower()]
    local stand_in = STAND_INS[shape]
    if stand_in == "@" and regions.outside or stand_in == "." and regions.is_bare then
      stand_in = shape == "cross" and "~" or "*" -- these pictures have a use for the usual one
    end
    alphabet[shape] = is_taken and stand_in or mark
    notes[#notes + 1] = is_taken and ('"%s" is a %s'):format(alphabet[shape], shape) or nil
  end
  return alphabet, notes
end

---@param scene nqueens.draw.Scene of a puzzle
---@param style nqueens.draw.Style
---@return string lines with no final newline
return function(scene, style)
  local regions, lines = assert(scene.regions), {}
  local alphabet, notes = choose_alphabet(style.format, regions, assert(scene.piece))
  ---@type nqueens.draw.Pen
  local pen = {
    regions = regions,
    alphabet = alphabet,
    has_color = style.format == "color",
    tag_width = math.max(table.unpack(regions.widths)),
  }
  local function margin(number)
    return scene.rulers and ("%" .. #tostring(scene.n) .. "s "):format(number) or ""
  end
  if scene.rulers then
    local numbers = {}
    for column = 1, scene.n do
      numbers[column] = ("%" .. pen.tag_width + 3 .. "d"):format(column)
    end
    lines[1] = margin("") .. table.concat(numbers, " ")
  end
  local marks, brackets = by_square(scene)
  for row = 1, scene.n do
    lines[#lines + 1] = margin("") .. line_above(pen, row)
    lines[#lines + 1] = margin(row) .. line_of_cells(pen, row, marks[row], brackets[row])
  end
  lines[#lines + 1] = margin("") .. line_above(pen, scene.n + 1)
  if notes[1] and scene.marks[1] then
    lines[#lines + 1] = "# " .. table.concat(notes, ", and ")
  end
  return table.concat(lines, "\n")
end
