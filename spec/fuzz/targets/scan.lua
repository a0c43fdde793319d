-- nqueens.scan. An input's first byte picks how the rest becomes pixels.
local expect = require("spec.fuzz.expect")
local harness = require("harness")
local nqueens = require("nqueens")

local PAINTED, CLEAN, RAW = 0, 1, 2

local function check_reading(pixels, width, height)
  local found, message = nqueens.scan(pixels, width, height)
  if not found then
    return expect.message(message)
  end
  assert(found.n >= 4 and found.n <= 40 and #found.grid == found.n, "the size is wrong")
  nqueens.puzzle(found.grid)
  for _, squares in ipairs({ found.queens, found.blocked, found.unclear, { found.shaded } }) do
    expect.squares(squares, found.n)
  end
  return found
end

-- The fields of `style` in picture.c, with the values of a board that is easy to read.
-- stylua: ignore
local STYLE = {
  { "rows", 3 }, { "extra_columns", 0 }, { "side", 15 }, { "line", 1 }, { "wall", 0 },
  { "dash", 0 }, { "page", 255 }, { "ink", 0 }, { "paper", 0 }, { "margin", 3 }, { "noise", 0 },
  { "crop", 0 }, { "twin", 0 }, { "channels", 2 },
}

-- The bytes from which `paint` draws these regions. Marks and shades are by the cell's number.
local function scene(regions, changes)
  local bytes = {}
  for index, field in ipairs(STYLE) do
    bytes[index] = string.char(changes[field[1]] or field[2])
  end
  for cell, region in ipairs(regions) do
    local mark, shade = (changes.marks or {})[cell] or 0, (changes.shades or {})[cell] or 0
    bytes[#bytes + 1] = string.char(region, mark, shade)
  end
  return table.concat(bytes)
end

-- An undamaged board in distinct colors is read as it was painted, or refused. Walls alone may show
-- the regions, so with walls, two pieces of one color may be read as two regions.
local function check_clean(bytes)
  local size, side, wall = (bytes .. "\0\0\0"):byte(1, 3)
  local n, regions = 4 + size % 3, {}
  for cell = 1, n * n do
    regions[cell] = (bytes:byte(3 + cell) or 0) % 16
  end
  local style = { rows = n - 1, side = 15 + side % 8, wall = wall % 3 }
  local found = check_reading(harness.paint(scene(regions, style)))
  if not found or found.shaded then
    return
  end
  assert(found.n == n, "the size is misread")
  expect.same({ {}, {} }, { found.queens, found.blocked }, "marks are made up")
  local labels = { table.concat(found.grid):byte(1, -1) }
  for first = 1, n * n do
    for second = first + 1, n * n do
      local is_joined = labels[first] == labels[second]
      local is_beside = second == first + n or second == first + 1 and first % n > 0
      if is_joined or is_beside or style.wall == 0 then
        assert(is_joined == (regions[first] == regions[second]), "the regions are misread")
      end
    end
  end
end

local function check_raw(bytes)
  local width, channels = (bytes .. "\0\0"):byte(1, 2)
  width, channels = width + 1, channels % 4 + 1
  local height = (#bytes - 2) // (width * channels)
  if height > 0 then
    check_reading(bytes:sub(3, 2 + width * height * channels), width, height)
  end
end

local function check(input)
  local kind, bytes = input:byte(), input:sub(2)
  if kind == RAW then
    check_raw(bytes)
  elseif kind == CLEAN then
    check_clean(bytes)
  else
    check_reading(harness.paint(bytes))
  end
end

local function seeds()
  local regions = { 1, 1, 6, 6, 1, 1, 6, 6, 11, 1, 28, 6, 11, 11, 28, 28 }
  local gray = harness.paint(scene(regions, { side = 8, margin = 1, channels = 0 }))
  local found = {
    string.char(RAW, 37, 0) .. gray,
    string.char(CLEAN, 0, 0, 1, table.unpack(regions)),
    string.char(PAINTED) .. scene(regions, {}) .. string.char(20, 20, 12, 12, 90, 128),
  }
  for _, changes in ipairs({
    { wall = 2, marks = { 15 * 8 + 1, 15 * 8 + 2, 15 * 8 + 3, 20 * 8 + 4, 6 * 8 + 1 } },
    { wall = 2, paper = 255, channels = 0 },
    { wall = 2, paper = 30, ink = 230, page = 30, channels = 1 },
    { wall = 2, paper = 255, dash = 2, side = 23, channels = 0 },
    { shades = { [6] = 38 }, noise = 6, channels = 3 },
    { wall = 1, shades = { [6] = 38 } },
    { rows = 4, crop = 18 },
    { crop = 13 },
    { twin = 1 },
    { extra_columns = 1 },
  }) do
    found[#found + 1] = string.char(PAINTED) .. scene(regions, changes)
  end
  return found
end

return { check = check, seeds = seeds, runs = 2000 }
