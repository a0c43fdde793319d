-- Reads a region puzzle: finds the rows among titles and comments, and checks that they are square.
local cells = require("nqueens.parse.cells")
local labels = require("nqueens.parse.labels")
local literal = require("nqueens.parse.literal")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local grid = {}

local MAX_SIZE = 64
local MAX_BYTES = 1000000

---Cells, with the line that they came from.
---@class nqueens.parse.Row
---@field line integer
---@field text? string
---@field [integer] string

local function row_of(list, line, content)
  list.line, list.text = line, content
  return list
end

local function count(list, test)
  local total = 0
  for _, item in ipairs(list) do
    total = total + (test(item) and 1 or 0)
  end
  return total
end

-- The width that most rows have, and how many have it. A tie goes to the one that makes a square.
local function usual_width(rows)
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

local function split_all(lines)
  local voters, rows = {}, {}
  for _, line in ipairs(lines) do
    local abstains = line.text:find("^%s*#") or (#voters < 2 and line.text:find("^%s*%d%d?%s*$"))
    voters[#voters + 1] = not abstains and line.text or nil
  end
  for index = 1, #voters == 0 and #lines or 0 do
    voters[index] = lines[index].text
  end
  local separator = cells.separator(voters)
  for index, line in ipairs(lines) do
    rows[index] = row_of(cells.split(line.text, separator), line.line, line.text)
  end
  return rows, separator
end

-- Tokens that are the rows, or else every cell in reading order.
local function fold(tokens, line, notes)
  local rows = {}
  for index, token in ipairs(tokens) do
    rows[index] = row_of(cells.characters(token), line)
  end
  local width, agreeing = usual_width(rows)
  local n = math.tointeger(math.sqrt(#tokens))
  if (width == #rows and 2 * agreeing > #rows) or (width > 2 and not n) then
    return rows
  elseif not n then
    local wording = "line %d: %s cannot make a square grid; give a row to a line"
    report.refuse(wording, line, spelling.count(#tokens, "cell"))
  elseif n > 1 then
    notes:add("line %d: its %d cells were read as %d rows of %d", line, #tokens, n, n)
  end
  rows = {}
  for index = 1, n do
    rows[index] = row_of(table.move(tokens, (index - 1) * n + 1, index * n, 1, {}), line)
  end
  return rows
end

local function rows_in_line(source, notes)
  local content = source.text:match("^.*[^%s,;|/]") or source.text
  content = text.trim(content):match('^"([^"]+)"$') or content
  for mark in ("/|;"):gmatch(".") do
    local pieces = {}
    for index, piece in ipairs(cells.fields(content, mark)) do
      pieces[#pieces + 1] = (index > 1 or piece ~= "") and { line = source.line, text = piece }
        or nil
    end
    if #pieces > 1 then
      local rows, separator = split_all(pieces)
      if separator or mark == "/" then
        return rows
      end
    end
  end
  local tokens = cells.split(content, cells.separator({ content }))
  if #tokens > 1 and tokens[1] == "" then
    table.remove(tokens, 1)
  end
  local size = #tokens > 2 and tokens[1]:find("^%d%d?$") and tonumber(tokens[1])
  local has_rows = size and #tokens - 1 == size and #cells.characters(tokens[2]) == size
  if has_rows or (size and #tokens - 1 == size * size) then
    notes:add("line %d: %s was read as the size", source.line, table.remove(tokens, 1))
  end
  return #tokens > 0 and fold(tokens, source.line, notes) or {}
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
  local margin = usual_width(indents)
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

-- Rulers are dropped only as a pair with an empty corner, which no grid of labels can have.
local function drop_rulers(rows, notes)
  for top = 1, math.min(#rows - 2, MAX_SIZE) do
    local heading = table.move(rows[top], rows[top][1] == "" and 2 or 1, #rows[top], 1, {})
    local side = {}
    for index = 1, is_ruler(heading) and #heading or 0 do
      local row = rows[top + index]
      side[index] = row and #row == #heading + 1 and row[1] or ""
    end
    if is_ruler(side) then
      notes:add("line %d: the row and column headings were skipped", table.remove(rows, top).line)
      for index = top, top + #side - 1 do
        table.remove(rows[index], 1)
      end
      return
    end
  end
end

-- Rows may be numbered, as in "1: AABB". Only a mark after the number tells it from a label.
local function drop_row_numbers(lines, notes)
  local numbered = {}
  for _, line in ipairs(lines) do
    local number = line.text:match("^%s*(%d+)[:.)]%s+%S")
    numbered[#numbered + 1] = tonumber(number) == #numbered + 1 and line or nil
  end
  if #numbered > 1 then
    notes:add("line %d: the rows' numbers were skipped", numbered[1].line)
    for _, line in ipairs(numbered) do
      line.text = line.text:match("^%s*%d+.%s+(.*)")
    end
  end
end

local function has_word(row)
  return count(row, function(cell)
    return cell:find("%a%a%a")
  end) > 0
end

-- Returns a test for the lines that are shaped like rows, and their width.
local function row_shape(rows, separator)
  local plain = {}
  for _, row in ipairs(rows) do
    plain[#plain + 1] = not row.text:find("^%s*# ") and row or nil
  end
  local width = usual_width(#plain > 1 and plain or rows)
  local function fits(row)
    return #row == width and (separator ~= nil or not table.concat(row):find("%s"))
  end
  local wordy = count(rows, function(row)
    return fits(row) and has_word(row)
  end)
  local has_names = 2 * wordy >= count(rows, fits)
  return function(row)
    local is_prose = separator == " " or row.text:find("^%s*# ")
    return fits(row) and (has_names or not (is_prose and has_word(row)))
  end,
    width
end

local function stated_size(content)
  content = content:lower():gsub("×", "x"):gsub('[%s,;"]+', " ")
  content = text.trim(content):gsub("^size ?[:=]? ?", ""):gsub("^n ?[:=] ?", "")
  local size, again = content:match("^(%d%d?)[ x]+(%d%d?)$")
  return size == again and size or content:match("^%d%d?$")
end

-- Notes the titles among `others`. One made almost wholly of the grid's labels is a stray row.
local function skip_titles(others, rows, notes)
  local is_label, size = {}, nil
  for _, row in ipairs(rows) do
    for _, label in ipairs(row) do
      is_label[label] = true
    end
  end
  for _, other in ipairs(others) do
    local stated = other.line < rows[1].line and stated_size(other.text)
    local known = count(other, function(cell)
      return is_label[cell]
    end)
    if stated then
      size = { line = other.line, text = stated }
      notes:add("line %d: %s was read as the size", other.line, stated)
    elseif known == #other or (4 * known >= 3 * #other and math.abs(#other - #rows) <= 2) then
      local wording = "line %d: %s looks like a row, but does not fit the grid of %s"
      report.refuse(wording, other.line, report.quote(other.text), spelling.count(#rows, "row"))
    elseif not other.text:find("^%s*#") then
      notes:add("line %d: %s was skipped as a title", other.line, report.quote(other.text))
    end
  end
  return size
end

local function content_lines(source)
  local lines, number = {}, 0
  for line in source:gmatch("([^\n]*)\n?") do
    number = number + 1
    local is_rule = line:find("^%s*[+|][-=+|: ]*$") and line:find("[-=][-=]")
    if line:find('[^%s,;"]') and not (is_rule or line:find("^```%a*$") or line:find("^sep=.$")) then
      local comment = not line:find("^%s*#") and line:find("%s#%s%a%a")
      lines[#lines + 1] = { line = number, text = line:sub(1, (comment or 0) - 1) }
    end
  end
  return lines
end

local function is_comment(row, separator)
  local first = row.text:match("^%s*#(.?)")
  return first and (row.text:find("%l%l") or not first:find("%S") and first ~= separator)
end

-- The longest line holds the whole grid, and the rest are titles.
local function read_one_line(lines, notes)
  local longest, others = nil, {}
  for _, line in ipairs(lines) do
    if not line.text:find("^%s*# ") and (not longest or #line.text > #longest.text) then
      longest = line
    end
  end
  local rows = longest and rows_in_line(longest, notes) or {}
  for _, line in ipairs(lines) do
    others[#others + 1] = line ~= longest and row_of(cells.split(line.text), line.line, line.text)
      or nil
  end
  return rows, #rows > 0 and skip_titles(others, rows, notes) or nil
end

local function read_lines(source, notes)
  local lines = content_lines(source)
  if #lines == 0 then
    return {}
  end
  drop_row_numbers(lines, notes)
  local all, separator = split_all(lines)
  trim_margins(all)
  drop_rulers(all, notes)
  local is_row, width = row_shape(all, separator)
  if count(all, is_row) < 2 then
    return read_one_line(lines, notes)
  end
  local kept, first, last = {}, 0, 0
  for _, row in ipairs(all) do
    if is_row(row) then
      first, last = first > 0 and first or #kept + 1, #kept + 1
    end
    kept[#kept + 1] = (is_row(row) or not is_comment(row, separator)) and row or nil
  end
  -- While rows are missing, a neighbor of about their width is a faulty row, not a title.
  local function is_near(row)
    return last - first + 1 < width
      and row
      and math.abs(#row - width) <= 2
      and not stated_size(row.text)
      and (separator or not text.trim(row.text):find("%s"))
  end
  while is_near(kept[last + 1]) do
    last = last + 1
  end
  while is_near(kept[first - 1]) and kept[first - 1].line + 1 == kept[first].line do
    first = first - 1
  end
  local rows = table.move(kept, first, last, 1, {})
  local others = table.move(kept, last + 1, #kept, first, table.move(kept, 1, first - 1, 1, {}))
  return rows, skip_titles(others, rows, notes)
end

local function texts_of(list)
  local texts = {}
  for index, node in ipairs(list) do
    if not node.text then
      report.refuse("line %d: a list stands where a label is wanted; give one grid", node.line)
    end
    texts[index] = node.text ~= "null" and node.text ~= "nil" and text.trim(node.text) or ""
  end
  return texts
end

local function read_literal(node, notes)
  if node.text then
    return (read_lines(("\n"):rep(node.line - 1) .. node.text, notes))
  elseif #node == 0 then
    return {}
  elseif node[1].text then
    local tokens, rows = texts_of(node), split_all(node)
    local width = usual_width(rows)
    local are_rows = width == #rows or (width > 2 and not math.tointeger(math.sqrt(#rows)))
    return are_rows and rows or fold(tokens, node.line, notes)
  end
  local rows = {}
  for index, item in ipairs(node) do
    if item.text or next(item.named) then
      report.refuse("line %d: row %d is not a list of labels; give one grid", item.line, index)
    end
    rows[index] = row_of(texts_of(item), item.line)
  end
  return rows
end

local function check_square(rows, size)
  if #rows == 0 then
    report.refuse("the input holds no grid")
  end
  local width = usual_width(rows)
  if width > MAX_SIZE then
    local wording = "line %d: a row of %d cells is over the limit of %d"
    report.refuse(wording, rows[1].line, width, MAX_SIZE)
  end
  for index, row in ipairs(rows) do
    if #row ~= width then
      local wording = "line %d: row %d has %s, but other rows have %d"
      report.refuse(wording, row.line, index, spelling.count(#row, "cell"), width)
    end
  end
  if #rows ~= width then
    local wording = "line %d: the grid has %s of %s, and must be square"
    local line = (rows[width + 1] or rows[#rows]).line
    report.refuse(wording, line, spelling.count(#rows, "row"), spelling.count(width, "cell"))
  end
  local stated = size and tonumber(size.text)
  if stated and stated ~= width then
    local wording = "line %d: the size is given as %s, but the grid is %d by %d"
    report.refuse(wording, size.line, stated, width, width)
  end
end

---@param input string
---@param notes nqueens.parse.Notes
---@return string[][]
function grid.read(input, notes)
  local source = text.decode(input, notes, MAX_BYTES)
  local node, size = literal.find(source)
  local rows
  if node then
    rows = read_literal(node, notes)
  else
    rows, size = read_lines(source, notes)
  end
  check_square(rows, size)
  return labels.read(rows, notes)
end

return grid
