-- Colors for regions. All are light enough for dark text, and lie in the color cube of
-- 256-color terminals, so that text and SVG agree.
local palette = {}

---@class nqueens.draw.Color
---@field hex string such as "#ffd787"
---@field ansi integer its number in a 256-color terminal
---@field rgb integer[]

local LEVELS = { [0] = 0, 95, 135, 175, 215, 255 }

-- Levels of red, green and blue. The least alike come first, as small puzzles use only those.
local CUBE = [[
  542 245 342 533 435 444 552 254 531 545 334 455 453 525 243 432
  554 235 441 423 353 543 233 445 522 255 332 325 451 343 535 232
]]

-- Neighbors this far apart need no better color.
local FAR_ENOUGH = 130

---@type nqueens.draw.Color[]
local COLORS = {}
for digits in CUBE:gmatch("%d+") do
  local rgb = {}
  for digit in digits:gmatch("%d") do
    rgb[#rgb + 1] = LEVELS[tonumber(digit)]
  end
  local hex = ("#%02x%02x%02x"):format(table.unpack(rgb))
  COLORS[#COLORS + 1] = { hex = hex, ansi = 16 + tonumber(digits, 6), rgb = rgb }
end

---Weighted roughly as the eye weighs the three parts.
---@param a nqueens.draw.Color
---@param b nqueens.draw.Color
local function distance(a, b)
  local red, green, blue = a.rgb[1] - b.rgb[1], a.rgb[2] - b.rgb[2], a.rgb[3] - b.rgb[3]
  return math.sqrt(3 * red * red + 4 * green * green + 2 * blue * blue)
end

---@param around table<nqueens.draw.Color, true> the neighbors' colors
---@param used table<nqueens.draw.Color, true> colors to pass over
---@return nqueens.draw.Color
local function pick(around, used)
  local best, widest = COLORS[1], -1.0
  for _, color in ipairs(COLORS) do
    if not used[color] then
      local gap = FAR_ENOUGH + 0.0
      for other in pairs(around) do
        gap = math.min(gap, distance(color, other))
      end
      if gap > widest then
        best, widest = color, gap
      end
    end
  end
  return best
end

---Gives each region a color unlike its neighbors'. None is used twice until all have been.
---@param neighbors table<integer, true>[] by region
---@return nqueens.draw.Color[] by_region
function palette.assign(neighbors)
  local colors, used = {}, {}
  for region, others in ipairs(neighbors) do
    local around = {}
    for other in pairs(others) do
      if colors[other] then
        around[colors[other]] = true
      end
    end
    colors[region] = pick(around, region <= #COLORS and used or {})
    used[colors[region]] = true
  end
  return colors
end

return palette
