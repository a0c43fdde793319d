-- Turns lines into a table of cells, without a spreadsheet's margins and headings.
local cells = require("nqueens.parse.cells")

local sheet = { MAX_SIZE = 64 }

---Cells, with the line that they came from.
---@class nqueens.parse.Row
---@field line integer
---@field text? string
---@field is_apart? boolean whether a blank line or a comment stands above it
---@field may_be_row? boolean whether it is neither prose nor a single cell
---@field is_header? boolean whether it gives the rows, columns and stars of the grid below
---@field name? string what stands before a puzzle on one line
---@field body? string the rest of that line
---@field [integer] string

---The width that most rows have, and how many have it. A tie goes to the one that makes a square.
---@type fun(rows: table[]): integer, integer
function sheet.usual_width(rows)
  local tally, best = {}, nil
  for _, row in ipairs(rows) do
    tally[#row] = (tally[#row] or 0) + 1
  end
  for _, row in ipairs(rows) do
    local is_square = #row == #rows or (#row == tally[#row] and #row > 1 and best ~= #rows)
    if not best or tally[#row] > tally[best] or (tally[#row] == tally[best] and is_square) then
      best = #row
    end
  end
  return best, tally[best]
end

---Splits lines by the separator that most of them have. Comments and sizes have no vote.
---@type fun(lines: nqueens.parse.Row[]): nqueens.parse.Row[], string?
function sheet.split(lines)
  local voters, all, rows = {}, {}, {}
  for index, line in ipairs(lines) do
    local abstains = line.text:find("^%s*#") or (#voters < 2 and line.text:find("^%s*%d%d?%s*$"))
    all[index] = line.text
    if not abstains then
      voters[#voters + 1] = line.text
    end
  end
  local separator = cells.separator(voters[1] and voters or all)
  for index, line in ipairs(lines) do
    rows[index] = cells.split(line.text, separator)
    rows[index].line, rows[index].text, rows[index].is_apart = line.line, line.text, line.is_apart
  end
  return rows, separator
end

-- A spreadsheet pads its rows, and may start some columns in.
local function trim_margins(rows)
  local indents = {}
  for index, row in ipairs(rows) do
    while row[#row] == "" do
      row[#row] = nil
    end
    indents[index] = {}
    while row[#indents[index] + 1] == "" do
      table.insert(indents[index], "")
    end
  end
  local margin = sheet.usual_width(indents)
  for index, row in ipairs(rows) do
    local cut = math.min(margin, #indents[index])
    table.move(row, cut + 1, #row + cut, 1)
  end
end

-- Whether labels count up, as 0 1 2, 1 2 3 or A B C do.
local function is_ruler(list)
  local first = list[1] or ""
  for index, label in ipairs(list) do
    local expected = first:find("^[01]$") and tostring(tonumber(first) + index - 1)
      or (first:find("^[Aa]$") and utf8.char(first:byte() + index - 1))
    if label ~= expected then
      return false
    end
  end
  return #list > 1
end

-- The first cells of the n rows under a heading, where they have one cell more than n.
local function side_of(rows, top, n)
  local side = {}
  for index = 1, n do
    local row = rows[top + index]
    side[index] = row and #row == n + 1 and row[1] or ""
  end
  return side
end

-- Drops row and column headings. Both must be there, with an empty corner, which no grid of labels
-- has.
local function drop_rulers(rows, reader)
  for top = 1, math.min(#rows - 2, sheet.MAX_SIZE) do
    local heading = table.move(rows[top], rows[top][1] == "" and 2 or 1, #rows[top], 1, {})
    local side = is_ruler(heading) and side_of(rows, top, #heading) or {}
    if is_ruler(side) then
      reader:note("line %d: the row and column headings were skipped", table.remove(rows, top).line)
      for index = top, top + #side - 1 do
        table.remove(rows[index], 1)
      end
      return
    end
  end
end

---Rows may be numbered, as in "1: AABB". Only a mark after the number tells it from a label.
---@type fun(lines: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Row[], string?
function sheet.read(lines, reader)
  local numbered = {}
  for _, line in ipairs(lines) do
    if tonumber(line.text:match("^%s*(%d+)[:.)]%s+%S")) == #numbered + 1 then
      numbered[#numbered + 1] = line
    end
  end
  if numbered[2] then
    reader:note("line %d: the rows' numbers were skipped", numbered[1].line)
    for _, line in ipairs(numbered) do
      line.text = line.text:match("^%s*%d+.%s+(.*)")
    end
  end
  local rows, separator = sheet.split(lines)
  trim_margins(rows)
  drop_rulers(rows, reader)
  return rows, separator
end

return sheet
