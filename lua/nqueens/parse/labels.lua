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

---Whether a cell is a spreadsheet's error, such as #N/A or #REF!.
---@type fun(cell: string): boolean
function labels.is_error(cell)
  return cell == "#N/A" or cell:find("^#[A-Z][A-Z/0]*[!?]$") ~= nil
end

---Classes such as %c follow the locale, and would match bytes inside UTF-8.
---@type fun(label: string): string?
local function fault_of(label)
  if not label:find("[^\t-\r ]") then
    return "is empty"
  elseif label:find("[\0-\31\127]") or label:find("\xC2[\x80-\x9F]") then
    return "holds a control character: " .. report.quote(label)
  end
  return labels.is_error(label) and "is a spreadsheet's error: " .. report.quote(label) or nil
end

---5.0 and 5.00E+00 are how spreadsheets write 5. Without its sign, 1e5 could be a color.
---@type fun(label: string): string
local function without_decimals(label)
  local value = label:find("^%d[%d.]*[eE]%+%d+$") and tonumber(label)
  local whole = value and math.tointeger(value)
  return whole and tostring(whole) or label:match("^(%d+)%.0+$") or label
end

---A puzzle's regions in reading order, each with its first cell and its number of cells.
---@type fun(shape: nqueens.parse.Shape): table[]
local function survey(shape)
  local regions, by_label = {}, {}
  for row, cells in ipairs(shape.grid) do
    for column, label in ipairs(cells) do
      if not by_label[label] then
        by_label[label] = { label = label, row = row, column = column, cells = 0 }
        regions[#regions + 1] = not (shape.stars and label == "@") and by_label[label] or nil
      end
      local region = by_label[label]
      region.shares_line = region.shares_line or region[row] or region[-column]
      region.cells, region[row], region[-column] = region.cells + 1, true, true
    end
  end
  return regions
end

---puzzlekit also draws a cell in no region as "#", which shows as one region too many.
---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader)
function labels.read_hashes(shape, reader)
  local regions = survey(shape)
  for _, region in ipairs(#regions == shape.n + 1 and regions or {}) do
    if region.label == "#" then
      reader:note('line %d: each "#" was read as "@", a cell in no region', shape.lines[region.row])
      for _, cells in ipairs(shape.grid) do
        for column, label in ipairs(cells) do
          cells[column] = label == "#" and "@" or label
        end
      end
      shape.is_draft = false
    end
  end
end

---One region too many is mostly a typo in one cell, or queens that were typed over the labels.
---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader)
function labels.note_extra_region(shape, reader)
  local regions, n, lone = survey(shape), shape.n, {}
  for _, region in ipairs(#regions ~= n and regions or {}) do
    if region.cells == 1 then
      lone[#lone + 1] = region
    elseif n > 2 and region.cells == n and not region.shares_line then
      local wording =
        "line %d: %s stands once in each row and column, and looks like queens, not a region"
      reader:note(wording, shape.lines[region.row], report.quote(region.label))
    end
  end
  if #regions == n + 1 and #lone == 1 then
    local wording = "line %d: there are %d regions for %d rows, and %s is only in row %d, column %d"
    local odd = lone[1]
    local line = shape.lines[odd.row]
    reader:note(wording, line, #regions, n, report.quote(odd.label), odd.row, odd.column)
  end
end

---@type fun(rows: nqueens.parse.Row[]): nqueens.parse.Shape
function labels.read(rows)
  local grid, lines, by_key, count, n = {}, {}, {}, 0, #rows
  for index, row in ipairs(rows) do
    grid[index], lines[index] = {}, row.line
    for column, label in ipairs(row) do
      local fault = fault_of(label)
      if fault then
        report.refuse("line %d: the cell in row %d, column %d %s", row.line, index, column, fault)
      end
      label = without_decimals(label)
      local key = label:gsub("\xEF\xB8[\x80-\x8F]", ""):gsub("\xC3.", DECOMPOSED)
      if not by_key[key] then
        by_key[key], count = label, count + 1
      end
      grid[index][column] = by_key[key]
    end
  end
  local shape = { line = lines[1], lines = lines, n = n, grid = grid, queens = {}, blocked = {} }
  shape.rules = { rows = true, columns = true, regions = true, touching = true }
  shape.is_draft = count ~= n and not (count == n + 1 and by_key["@"]) -- "@" may be no region
  return shape
end

return labels
