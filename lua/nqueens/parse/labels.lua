-- Checks a puzzle's labels, and gives those that only differ in how they were saved one spelling.
local report = require("nqueens.parse.report")

local labels = {}

-- Some systems save "é" as "e" and an accent. These are the letters of Latin-1.
local DECOMPOSED = {}
for accent, letters in pairs({
  ["\u{300}"] = "AÀEÈIÌOÒUÙaàeèiìoòuù",
  ["\u{301}"] = "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyý",
  ["\u{302}"] = "AÂEÊIÎOÔUÛaâeêiîoôuû",
  ["\u{303}"] = "AÃNÑOÕaãnñoõ",
  ["\u{308}"] = "AÄEËIÏOÖUÜaäeëiïoöuüyÿ",
  ["\u{30A}"] = "AÅaå",
  ["\u{327}"] = "CÇcç",
}) do
  for plain, composed in letters:gmatch("(.)(..)") do
    DECOMPOSED[composed] = plain .. accent
  end
end

local function fault_of(label)
  if not label:find("%S") then
    return "is empty"
  elseif label:find("%c") or label:find("\xC2[\x80-\x9F]") then
    return "holds a control character: " .. report.quote(label)
  elseif label == "#N/A" or label:find("^#%u[%u/0]*[!?]$") then
    return "is a spreadsheet's error: " .. report.quote(label)
  end
end

-- 5.0 and 5.00E+00 are how spreadsheets write 5. Without its sign, 1e5 could be a color.
local function without_decimals(label)
  local value = label:find("^%d[%d.]*[eE]%+%d+$") and tonumber(label)
  local whole = value and math.tointeger(value)
  return whole and tostring(whole) or label:match("^(%d+)%.0+$") or label
end

-- A slip in one cell makes a region of its own, which leaves the puzzle without a solution.
local function note_extra_region(regions, n, notes)
  local lone = {}
  for _, region in ipairs(regions) do
    lone[#lone + 1] = region.cells == 1 and region or nil
  end
  if #regions == n + 1 and #lone == 1 then
    local wording = "line %d: there are %d regions for %d rows, and %s is only in row %d, column %d"
    local odd = lone[1]
    notes:add(wording, odd.line, #regions, n, report.quote(odd.label), odd.row, odd.column)
  end
end

---@param rows nqueens.parse.Row[]
---@param notes nqueens.parse.Notes
---@return string[][] grid
function labels.read(rows, notes)
  local grid, regions, by_key = {}, {}, {}
  for index, row in ipairs(rows) do
    grid[index] = {}
    for column, label in ipairs(row) do
      local fault = fault_of(label)
      if fault then
        report.refuse("line %d: the cell in row %d, column %d %s", row.line, index, column, fault)
      end
      label = without_decimals(label)
      local key = label:gsub("\xEF\xB8[\x80-\x8F]", ""):gsub("\xC3.", DECOMPOSED)
      if not by_key[key] then
        by_key[key] = { label = label, line = row.line, row = index, column = column, cells = 0 }
        regions[#regions + 1] = by_key[key]
      end
      by_key[key].cells = by_key[key].cells + 1
      grid[index][column] = by_key[key].label
    end
  end
  note_extra_region(regions, #rows, notes)
  return grid
end

return labels
