-- Reads YAML's blocks, and parameter files such as `letting n = 8`, into the values of literals.
local leftovers = require("nqueens.parse.leftovers")
local literal = require("nqueens.parse.literal")
local objects = require("nqueens.parse.objects")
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
local function has_setting(source, reader)
  local keys = "blocked blocks init diags givens rules"
    .. (reader.wants == "puzzle" and " queens" or "")
  for key in keys:gmatch("%a+") do
    local tail = key:sub(2) -- the first letter may be a capital
    for _, start in ipairs(text.has(source, tail) and VALUE_STARTS or {}) do
      local assignment = "%a" .. tail .. " *[:=b]e?" .. start
      if source:find(LINE_START .. assignment) or source:find("%l " .. assignment) then
        return true
      end
    end
  end
  return false
end

---Whether lines assign lists both to a key for what is wanted, and to some other key. Numbers with
---no brackets may also be boards after labels, so they count only under two keys in small letters
---whose lists differ in length.
---@type fun(source: string, reader: nqueens.parse.Reader): boolean
local function has_other_list(source, reader)
  if not text.has(source, ":") and not text.has(source, "=") then
    return false
  end
  local is_subject, has_subject, has_other = {}, false, false
  local subject_lengths, other_lengths = {}, {}
  for _, key in ipairs(objects.subject_keys(reader)) do
    is_subject[key] = true
  end
  for _, line in text.lines(source) do
    local key = line:match("^([%a_]+) *[:=] *[%[{]")
    if key and is_subject[text.lower(key)] then
      has_subject = true
    elseif key then
      has_other = true
    end
    local name, list, rest = line:match("^([%l_]+) *[:=]( *%[?%d+[ ,][%d ,]*)(.*)")
    if name and rest:find("^%]? *$") then
      table.insert(is_subject[name] and subject_lengths or other_lengths, text.count(list, "%d+"))
    end
  end
  for _, length in ipairs(#subject_lengths == 1 and other_lengths or {}) do
    if length > 1 and length ~= subject_lengths[1] then
      return true
    end
  end
  return has_subject and has_other
end

---Whether the text sets keys a line each, outside any braces.
---@type fun(source: string, reader: nqueens.parse.Reader): boolean
function outline.has_parameters(source, reader)
  source = without_comments(source)
  return (has_setting(source, reader) or has_other_list(source, reader))
    and not source:find("^[^\n]*{%s*[%w_]+ *[:=]")
    and not source:find("{\n")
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
---@type fun(cursor: nqueens.parse.Cursor, outer: integer, is_statement?: boolean): integer|string
local function read_text(cursor, outer, is_statement)
  local source, indent = cursor.source, "^\n" .. (" "):rep(outer + 1) .. "[^\n]*()"
  local first, stop =
    cursor.at, source:match(is_statement and "^[^\n;]*()" or "^[^\n]*()", cursor.at)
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
  local line, is_statement = cursor.line, cursor.source:sub(cursor.at - 1, cursor.at - 1) == "="
  local column, key = next_column(cursor), opening(cursor)
  if not column or column < outer or column == outer and (key ~= "-" or outer_key == "-") then
    return "null"
  elseif not key or (line == cursor.line and outer_key ~= "-") then
    local is_literal = cursor.source:find("^[%[{(\"']", cursor.at)
      or cursor.source:find("^[%w.]+%(%[", cursor.at)
    return is_literal and literal.read(cursor) or read_text(cursor, outer, is_statement)
  elseif depth > cursor.depth then
    report.refuse("line %d: lists are nested over %d deep", cursor.line, cursor.depth)
  end
  local list, is_list = { line = cursor.line }, key == "-"
  cursor.reader:spend(1, list.line)
  while key and (key == "-") == is_list do
    line, cursor.at = cursor.line, select(2, opening(cursor))
    local value = read_value(cursor, column, key, depth + 1)
    literal.append(list, value, line, not is_list and key or nil)
    local next_one = next_column(cursor)
    local is_same_line = next_one and cursor.line == line and not is_list -- n = 4; blocks = []
    key = (next_one == column or is_same_line) and opening(cursor) or nil
  end
  return list
end

---Lines that open no entry are titles, unless they are rows that the keys were meant to add to.
---@type fun(loose: nqueens.parse.Row[], document: any, reader: nqueens.parse.Reader)
local function skip_loose(loose, document, reader)
  local keys = loose[1] and document and document.keys
  local lacks_grid = keys
    and reader.wants == "puzzle"
    and not objects.hold_subject(document, reader)
  for _, row in ipairs(loose) do
    if lacks_grid or keys and leftovers.has_data(row.text) then
      local last = #document
      leftovers.refuse_key(report.quote(keys[last]), literal.line_of(document, last), reader)
    end
    local size = keys and leftovers.size(row.text)
    if size then
      literal.append(document, size, row.line, "boardsize")
    else
      leftovers.skip_title(row.text, row.line, reader)
    end
  end
end

---@type fun(source: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
local function read_document(source, line, reader)
  local cursor, loose, document = leftovers.cursor(source, reader), {}, nil
  cursor.start, cursor.line = 1, line
  while next_column(cursor) do
    if not opening(cursor) then
      loose[#loose + 1] = { line = cursor.line, text = tostring(read_text(cursor, -1)) }
    elseif document then
      report.refuse("line %d is not lined up with the keys or items above it", cursor.line)
    else
      document = read_value(cursor, -1, "-", 1)
    end
  end
  skip_loose(loose, document, reader)
  return document and reader:read("literals", { rows = { document }, lines = { document.line } })
    or {}
end

---A line of three dashes starts another document.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function outline.read(source, reader)
  local shapes, at, line = {}, 1, 1
  while at <= #source do
    local first, last = source:find("\n%-%-%- *\n", at)
    local document = source:sub(at, last)
    local found = read_document(source:sub(at, first), line, reader)
    table.move(found, 1, #found, #shapes + 1, shapes)
    at, line = at + #document, line + text.count(document, "\n")
  end
  return shapes
end

return outline
