-- Reads YAML's blocks, and parameter files such as `letting n = 8`, into the values of literals.
local leftovers = require("nqueens.parse.leftovers")
local literal = require("nqueens.parse.literal")
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local outline = {}

local LINE_START = "%f[^\n\0]"

-- How a value starts: as a list, as a named square, or as keys on the lines below.
local VALUE_STARTS = { "%s*[%[{]", " *%(%A", " *%l%d", " *\n +%a+:" }

---@type fun(source: string): string
local function without_comments(source)
  return text.has(source, "# ") and source:gsub("%f[^%s\0]# [^\n]*", "") or source
end

---Whether a line assigns a list to a key that would change the answer.
---@type fun(source: string, reader: nqueens.parse.Reader): boolean
function outline.has_parameters(source, reader)
  local keys = "blocked blocks init diags givens rules"
    .. (reader.wants == "puzzle" and " queens" or "")
  source = without_comments(source)
  for key in keys:gmatch("%a+") do
    local tail = key:sub(2) -- the first letter may be a capital
    for _, start in ipairs(text.has(source, tail) and VALUE_STARTS or {}) do
      local assignment = "%a" .. tail .. " *[:=b]e?" .. start
      if source:find(LINE_START .. assignment) or source:find("%l " .. assignment) then
        return not source:find("^[^\n]*{%s*[%w_]+ *[:=]") and not source:find("{\n")
      end
    end
  end
  return false
end

---Whether a dash starts an item of a list, and not a row of a picture.
---@type fun(source: string): boolean
function outline.has_items(source)
  if not text.has(source, "- ") then
    return false
  end
  source = without_comments(source)
  local item = source:match("%f[%w_][%w_]+: *\n%s*%- ([^\n]+)")
    or source:match("^%s*%- ([^\n]+)")
    or source:match("^[#-][^\n]*\n%s*%- ([^\n]+)")
  item = item and text.trim(item):gsub(" +", " "):gsub("[\x80-\xBF]", "") -- a byte to a mark
  return item ~= nil and not (item .. " "):find("^%S %S+ .*%- ") and not item:find("^%- %S %S")
end

---Moves to the next token, over line ends too, and returns its column.
---@type fun(cursor: nqueens.parse.Cursor|{ start: integer }): integer?
local function next_column(cursor)
  while true do
    local mark = literal.peek(cursor)
    if mark == "\n" then
      cursor.line, cursor.start = cursor.line + 1, cursor.at + 1
    elseif mark == "$" or mark == "%" then -- the comments of Essence and MiniZinc
      cursor.at = cursor.source:match("^[^\n]*()", cursor.at) - 1
    elseif mark ~= ";" then
      return mark ~= "" and cursor.at - cursor.start or nil
    end
    cursor.at = cursor.at + 1
  end
end

---What opens an entry at the cursor: a key, or "-" for an item; and the place after it.
---@type fun(cursor: nqueens.parse.Cursor): string?, integer
local function opening(cursor)
  for _, pattern in ipairs({ "(%-)()%s", "letting +([%w_]+) +be()", "([%w_-]+) *:()%s" }) do
    local key, after = cursor.source:match("^" .. pattern, cursor.at)
    if key then
      return key, after
    end
  end
  local start = cursor.source:match("^%a+ +()[%w_]", cursor.at) or cursor.at -- letting, local
  return cursor.source:match("^([%w_]+) *=()", start)
end

---The rest of the line, or after "|" the lines that are indented past `outer`.
---@type fun(cursor: nqueens.parse.Cursor, outer: integer): integer|string
local function read_text(cursor, outer)
  local source, indent = cursor.source, "^\n" .. (" "):rep(outer + 1) .. "[^\n]*()"
  local first, stop = cursor.at, source:match("^[^\n;]*()", cursor.at)
  if source:find("^|%-? *\n", first) then
    first = stop + 1
    while source:find(indent, stop) do
      stop, cursor.line = source:match(indent, stop), cursor.line + 1
    end
  end
  cursor.at = stop
  return literal.scalar(text.trim((source:sub(first, stop - 1):gsub(" # [^\n]*", ""))))
end

---Reads the value of an entry that opened in the column `outer`.
---@type fun(cursor: any, outer: integer, outer_key: string, depth: integer): nqueens.parse.Value
local function read_value(cursor, outer, outer_key, depth)
  local line = cursor.line
  local column, key = next_column(cursor), opening(cursor)
  if not column or column < outer or column == outer and (key ~= "-" or outer_key == "-") then
    return "null"
  elseif not key or (line == cursor.line and outer_key ~= "-") then
    local is_literal = cursor.source:find("^[%[{(\"']", cursor.at)
      or cursor.source:find("^[%w.]+%(%[", cursor.at)
    return is_literal and literal.read(cursor) or read_text(cursor, outer)
  elseif depth > cursor.depth then
    report.refuse("line %d: lists are nested over %d deep", cursor.line, cursor.depth)
  end
  local list, is_list = { line = cursor.line }, key == "-"
  cursor.reader:spend(1, list.line)
  while key and (key == "-") == is_list do
    line, cursor.at = cursor.line, select(2, opening(cursor))
    literal.append(
      list,
      read_value(cursor, column, key, depth + 1),
      line,
      not is_list and key or nil
    )
    local next_one = next_column(cursor)
    local is_same_line = next_one and cursor.line == line and not is_list -- n = 4; blocks = []
    key = (next_one == column or is_same_line) and opening(cursor) or nil
  end
  return list
end

---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function outline.read(source, reader)
  local cursor, document = leftovers.cursor(source, reader), nil
  cursor.start = 1
  while next_column(cursor) do
    local line, is_entry = cursor.line, opening(cursor)
    if is_entry and document then
      report.refuse("line %d is not lined up with the keys or items above it", line)
    elseif is_entry then
      document = read_value(cursor, -1, "-", 1)
    else
      leftovers.skip_title(tostring(read_text(cursor, -1)), line, reader)
    end
  end
  return document and reader:read("literals", { rows = { document }, lines = { document.line } })
    or {}
end

return outline
