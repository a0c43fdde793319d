-- Says what the values of literals are: rows, squares, boards, or objects that hold them.
local Blocks = require("nqueens.parse.blocks")
local grid = require("nqueens.parse.grid")
local literal = require("nqueens.parse.literal")
local numbers = require("nqueens.parse.numbers")
local objects = require("nqueens.parse.objects")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local values = {}

local BITS = { ["true"] = 1, True = 1, ["false"] = 0, False = 0 }
local NOTHING = literal.NOTHING
-- Any other key of a square, such as "blocked" or "piece", might say that it holds no queen.
local NAME_KEYS = { id = true, index = true, name = true, label = true }

---Whether a list holds numbers and strings alone.
---@type fun(value: nqueens.parse.List): boolean
local function is_flat(value)
  for _, item in ipairs(value) do
    if type(item) == "table" then
      return false
    end
  end
  return not value.keys
end

---@type fun(value: any, line: integer, index: integer): integer
local function to_number(value, line, index)
  local token = type(value) == "table" and "[...]" or value
  return math.type(token) and token or BITS[token] or numbers.whole(text.trim(token), line, index)
end

---Adds {row = 1, col = 2}, or a dict from rows to columns, and says whether it was either.
---@type fun(blocks: nqueens.parse.Blocks, object: nqueens.parse.List): boolean
local function add_keyed(blocks, object)
  local fields, line = objects.fields(object), object.line
  local row, column =
    fields.row or fields.r or fields.y, fields.col or fields.column or fields.c or fields.x
  if row and column then
    for _, field in ipairs(fields) do
      if field ~= row and field ~= column and not NAME_KEYS[field.name] then
        local wording = "line %d: a square has a row, a column and perhaps a name, but no %s"
        report.refuse(wording, line, field.key)
      end
    end
    blocks:add("numbers", { to_number(row.value, line, 1), to_number(column.value, line, 2) }, line)
    blocks.block.title, blocks.block.is_keyed = "row,column", true
    return true
  end
  local pairs_given, list, is_whole = {}, {}, #object == (blocks.reader.n or #object)
  for index, key in ipairs(object.keys) do
    local digits = key:match("^[Qq]?_?(%d+)$") or key:match("^[Rr]ow_?(%d+)$")
    if not digits or type(object[index]) == "table" then
      return false
    end
    pairs_given[index] = { to_number(digits, line, index), to_number(object[index], line, index) }
    list[pairs_given[index][1]] = pairs_given[index][2]
  end
  list = table.move(list, list[0] and 0 or 1, #object - (list[0] and 1 or 0), 1, {})
  for index = 1, #object do
    is_whole = is_whole and list[index] ~= nil
  end
  blocks:flush()
  for _, each in ipairs(is_whole and { list } or pairs_given) do
    blocks:add("numbers", each, line)
  end
  blocks.block.title = not is_whole and "row,column" or nil
  blocks:flush()
  return true
end

---A flat list is one row if its items are all numbers, or all single squares of a picture.
---@type fun(list: nqueens.parse.List): nqueens.parse.Kind?, any
local function as_row(list)
  local cells, figures, is_drawn = {}, 0, true
  for index, item in ipairs(list) do
    if math.type(item) or BITS[item] or tonumber(item) and not tostring(item):find("^0%d%d") then
      figures = figures + 1
    end
    if is_drawn then
      local cell = NOTHING[item] and "" or picture.cells(tostring(item))
      cells[index], is_drawn = cell == "" and "." or cell, cell ~= nil and #cell <= 1
    end
  end
  if is_drawn and figures < #list then
    return "marks", { cells = table.concat(cells) }
  end
  -- A typo among numbers is refused as one, but "0100" beside "1000" is a row of a matrix.
  local has_bit_rows = (list[1] .. " " .. list[#list]):find("%f[%d]0%d%d")
  if figures == #list or 2 * figures >= #list and not has_bit_rows then
    for index, item in ipairs(list) do
      list[index] = to_number(item, list.line, index)
    end
    return #list == 1 and "number" or "numbers", #list == 1 and list[1] or list
  end
end

---Turns the spaces in [" Q  ", "   Q", ...] into dots. A list of fewer than four strings is left
---alone, as those may be single cells with padding.
---@type fun(list: nqueens.parse.List)
local function fill_spaces(list)
  for _, item in ipairs(list) do
    local cells = type(item) == "string" and utf8.len(item) == #list and picture.cells(item)
    if #list < 4 or not cells or text.has(cells, ".") then
      return
    end
  end
  for index, item in ipairs(list) do
    list[index] = tostring(item):gsub(" ", ".")
  end
end

---A string is a line of a board's text, or several. Nothing in it is a comment or a title.
---@type fun(blocks: nqueens.parse.Blocks, value: string, line: integer)
local function add_string(blocks, value, line)
  local row, column = value:match("^(%d+)[/-](%d+)$") -- Prolog's X/Y
  if row then
    return blocks:add("numbers", { to_number(row, line, 1), to_number(column, line, 2) }, line)
  end
  for piece in (value:gsub("\n$", "") .. "\n"):gmatch("([^\n]*)\n") do
    local kind, lexed = Blocks.lex(piece, line, blocks.reader)
    if not kind then
      report.refuse("line %d: %s is not a number, a square or a row", line, report.quote(piece))
    end
    blocks:add_line(kind --[[@as nqueens.parse.Kind]], lexed, line)
  end
end

---@param blocks nqueens.parse.Blocks
---@param value nqueens.parse.Value
---@param line integer
---@param is_keyed? boolean
local function add_value(blocks, value, line, is_keyed)
  if type(value) ~= "table" then
    return add_string(blocks, tostring(value), line)
  elseif value.keys then
    local found = not add_keyed(blocks, value) and objects.read(value, blocks.reader)
    if found then
      table.move(found, 1, #found, #blocks:flush() + 1, blocks.shapes)
    end
    return
  end
  if value[1] and is_flat(value) then
    fill_spaces(value)
    local kind, row = as_row(value)
    if kind then
      return blocks:add(kind, row, line)
    end
  end
  blocks:flush()
  blocks.block.is_keyed = is_keyed
  for index, item in ipairs(value) do
    if type(item) == "table" and not item[1] then
      report.refuse("line %d: item %d is an empty list", item.line, index)
    end
    add_value(blocks, item, literal.line_of(value, index), is_keyed)
  end
  blocks:flush()
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
local function read_boards(block, reader)
  local blocks = Blocks.new(reader)
  blocks.block.title = block.title
  for index, value in ipairs(block.rows) do
    blocks:gap(block.gaps and block.gaps[index])
    add_value(blocks, value, block.lines[index], block.is_keyed)
  end
  return blocks:flush()
end

---The labels in a flat list. LinkedIn wraps each row in an object.
---@type fun(list: any, reader: nqueens.parse.Reader): nqueens.parse.Row?
local function labels_of(list, reader)
  if list.keys and #list == 1 and not objects.hold_subject(list, reader) then
    list = list[1]
  end
  if type(list) ~= "table" or not is_flat(list) then
    return nil
  end
  local row = { line = list.line }
  for index, item in ipairs(list) do
    row[index] = NOTHING[item] and "" or text.trim(tostring(item))
  end
  return row
end

---A list is one grid, or else each of its items is a puzzle.
---@param value nqueens.parse.Value
---@param line integer
---@param reader nqueens.parse.Reader
---@return nqueens.parse.Shape[]
local function read_puzzles(value, line, reader)
  if type(value) ~= "table" then
    return reader:read("puzzles", ("\n"):rep(line - 1) .. value)
  elseif value.keys then
    return objects.read(value, reader)
  elseif #value == 1 and type(value[1]) == "table" then
    return read_puzzles(value[1], literal.line_of(value, 1), reader)
  end
  local function whole(trial)
    local rows = {}
    for index, item in ipairs(value) do
      if type(item) == "table" then
        rows[index] = labels_of(item, trial)
      else
        local label = NOTHING[item] and "" or tostring(item)
        rows[index] = { line = literal.line_of(value, index), text = label }
      end
      if not rows[index] or (rows[index].text == nil) ~= (rows[1].text == nil) then
        return nil
      end
    end
    return rows[1] and grid.from_list(rows, trial)
  end
  local function each(trial)
    local shapes = {}
    for index, item in ipairs(value) do
      local found = read_puzzles(item, literal.line_of(value, index), trial)
      if type(item) ~= "table" or is_flat(item) then
        if not found[1] or found[1].n == 1 or grid.is_one_row(found[1]) then
          return nil
        end
      end
      table.move(found, 1, #found, #shapes + 1, shapes)
    end
    return shapes
  end
  local options = { { name = "one grid", read = whole }, { name = "several", read = each } }
  return reader:choose(options, ("line %d: the list could be %%s or %%s"):format(line)) or {}
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function values.read(block, reader)
  if reader.wants ~= "puzzle" then
    return read_boards(block, reader)
  end
  local list = { line = block.lines[1] }
  for index, value in ipairs(block.rows) do
    literal.append(list, value, block.lines[index])
  end
  return read_puzzles(list[2] and list or list[1], list.line, reader)
end

return values
