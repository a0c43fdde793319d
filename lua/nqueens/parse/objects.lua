-- Finds the board or grid among an object's keys, and honors the keys that change the answer.
local leftovers = require("nqueens.parse.leftovers")
local literal = require("nqueens.parse.literal")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local squares = require("nqueens.parse.squares")
local stars = require("nqueens.parse.stars")
local text = require("nqueens.parse.text")
local validate = require("nqueens.parse.validate")

local objects = {}

-- Keys are compared in small letters, and without underscores or spaces.
local BOARD_KEYS = { "board", "boards", "solution", "solutions", "columns", "squares", "queens" }
-- stylua: ignore
local GRID_KEYS = {
  "grid", "regions", "colorregions", "colorgrid", "rows", "cells", "board", "puzzle", "grids",
  "puzzles",
}
local SIZE_KEYS = { "n", "size", "gridsize", "boardsize" }
-- `init` and `blocks` are CSPLib's, which fixes where they count from.
local SQUARE_KEYS = {
  { key = "queens", list = "queens" },
  { key = "givens", list = "queens" },
  { key = "blocked", list = "blocked" },
  { key = "init", list = "queens", base = 0 },
  { key = "blocks", list = "blocked", base = 1 },
}
local SWITCHES = { ["true"] = true, yes = true, on = true, ["1"] = true }
SWITCHES["false"], SWITCHES.no, SWITCHES.off, SWITCHES["0"] = false, false, false, false

---@class nqueens.parse.Field
---@field key string as it was written, and quoted
---@field name string as it is compared
---@field value any
---@field line integer
---@field is_used? boolean

---@type fun(reader: nqueens.parse.Reader): string[]
function objects.subject_keys(reader)
  return reader.wants == "puzzle" and GRID_KEYS or BOARD_KEYS
end

---An object's fields, in order and by key. One that is null is left out.
---@type fun(object: nqueens.parse.List): table<string|integer, nqueens.parse.Field>
function objects.fields(object)
  local fields = {}
  for index, value in ipairs(object) do
    local key, line = object.keys and object.keys[index], literal.line_of(object, index)
    local name = text.lower(key or ""):gsub("[_ ]", "")
    if not key then
      report.refuse("line %d: item %d of the object has no key", line, index)
    elseif fields[name] then
      report.refuse("line %d: the object has more than one %s", line, report.quote(key))
    elseif not literal.NOTHING[value] then
      fields[name] = { key = report.quote(key), name = name, value = value, line = line }
      fields[#fields + 1] = fields[name]
    end
  end
  return fields
end

---The fields that may hold what is wanted: lists, and then strings.
---@type fun(fields: table, reader: nqueens.parse.Reader): nqueens.parse.Field[]
local function candidates(fields, reader)
  local lists, strings = {}, {}
  for _, key in ipairs(objects.subject_keys(reader)) do
    local value = fields[key] and fields[key].value
    if type(value) == "table" then
      lists[#lists + 1] = fields[key]
    elseif value and not tonumber(value) and SWITCHES[text.lower(value)] == nil then
      strings[#strings + 1] = fields[key]
    end
  end
  return table.move(strings, 1, #strings, #lists + 1, lists)
end

---Whether a value has an object, at any depth, with a key for what is wanted.
---@type fun(value: any, reader: nqueens.parse.Reader): boolean
function objects.hold_subject(value, reader)
  if type(value) ~= "table" then
    return false
  elseif value.keys and value.keys[1] and candidates(objects.fields(value), reader)[1] then
    return true
  end
  for _, item in ipairs(value) do
    if objects.hold_subject(item, reader) then
      return true
    end
  end
  return false
end

---@type fun(field: nqueens.parse.Field, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
local function read_field(field, reader)
  field.is_used = true
  local block = { rows = { field.value }, lines = { field.line }, gaps = {}, is_keyed = true }
  return reader:read("literals", block)
end

---Whether some pair has a 0, which makes all the pairs of an object count from 0.
---@type fun(value: any): boolean
local function has_zero(value)
  for _, item in ipairs(type(value) == "table" and value or {}) do
    if item == 0 and #value == 2 or has_zero(item) then
      return true
    end
  end
  return false
end

---@type fun(fields: table, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
local function read_subject(fields, reader)
  local found = candidates(fields, reader)
  if not found[1] then
    for _, field in ipairs(fields) do
      if objects.hold_subject(field.value, reader) then
        found[#found + 1] = field
      end
    end
  elseif reader.wants ~= "puzzle" then
    return read_field(found[1], reader)
  end
  local options = {}
  for index, field in ipairs(found) do
    local function read(trial)
      return read_field(field, trial)
    end
    options[index] = { name = field.key, read = read }
  end
  local wording = "both %s and %s could be the " .. (reader.wants == "puzzle" and "grid" or "board")
  local shapes, chosen = reader:choose(options, wording .. ": keep one", true)
  for _, field in ipairs(found) do
    field.is_used = field.key == chosen
  end
  return shapes or {}
end

---Adds given queens and blocked squares. A whole board must have the queens already.
---@param shape nqueens.parse.Shape
---@param list string
---@param added nqueens.Square[]
---@param field nqueens.parse.Field
local function add_squares(shape, list, added, field)
  local known = {}
  shape[list] = shape[list] or {}
  for _, square in ipairs(shape[list]) do
    known[spelling.square(square)] = true
  end
  for _, square in ipairs(added) do
    local name = spelling.square(square)
    if list == "queens" and shape.board and shape.board[square[1]] ~= square[2] then
      report.refuse("line %d: %s has %s, where the board has no queen", field.line, field.key, name)
    elseif not known[name] then
      table.insert(shape[list], square)
      known[name] = true
    end
  end
  table.sort(shape[list], squares.in_reading_order)
end

---Whether a field is a list, or text that names or draws squares, and not a count or a switch.
---@type fun(field: nqueens.parse.Field?): boolean
local function holds_squares(field)
  local value = field and field.value or ""
  return type(value) == "table"
    or (tostring(value):find("%a%d") or tostring(value):find("[,/\n]")) ~= nil
end

---@param shape nqueens.parse.Shape
---@param fields table
---@param subject table
---@param reader nqueens.parse.Reader
local function add_givens(shape, fields, subject, reader)
  for _, kind in ipairs(SQUARE_KEYS) do
    local field = fields[kind.key]
    if field ~= subject and holds_squares(field) and not (kind.base and shape.grid) then
      local inner =
        reader:with({ wants = "squares", n = shape.n, base = kind.base, format = false })
      for _, given in ipairs(read_field(field, inner)) do
        leftovers.check_size(given, shape.n, field.line)
        local position = validate.position(given)
        add_squares(shape, kind.list, position.queens, field)
        add_squares(shape, "blocked", position.blocked, field)
      end
    end
  end
end

---@type fun(shape: nqueens.parse.Shape, field: nqueens.parse.Field)
local function add_rules(shape, field)
  field.is_used = true
  if type(field.value) ~= "table" or field.value[1] and not field.value.keys then
    local wording = 'line %d: %s must set rules by name, as in {"touching": false}'
    report.refuse(wording, field.line, field.key)
  end
  for _, rule in ipairs(objects.fields(field.value)) do
    local name, is_on = rule.name, SWITCHES[text.lower(tostring(rule.value))]
    if shape.rules and (is_on == nil or not shape.rules[name]) then
      local wording = "line %d: %s is not rows, columns, regions or touching, set true or false"
      report.refuse(wording, rule.line, rule.key)
    elseif shape.rules then
      shape.rules[name] = is_on
    elseif not is_on then
      report.refuse("line %d: the rule %s cannot be switched off on a board", rule.line, rule.key)
    end
  end
end

---The sizes that an object states.
---@type fun(fields: table, reader: nqueens.parse.Reader): { n: integer, line: integer }[]
local function stated_sizes(fields, reader)
  local sizes = {}
  for _, key in ipairs(SIZE_KEYS) do
    local field = fields[key]
    if field then
      local value = field.value
      if type(value) == "table" and #value == 2 and value[1] == value[2] then
        value, field.is_used = value[1], true
      end
      local n = math.tointeger(tonumber(value)) or leftovers.size("size " .. tostring(value))
      if not n or n < 1 or n > reader.MAX_SIZE then
        local wording = "line %d: %s must be a number from 1 to %d"
        report.refuse(wording, field.line, field.key, reader.MAX_SIZE)
      end
      sizes[#sizes + 1] = { n = n, line = field.line }
    end
  end
  return sizes
end

---Refuses the keys that would change the answer, and cannot be honored.
---@type fun(fields: table)
local function check_supported(fields)
  local diagonals = fields.diags or fields.sumdiags or fields.diffdiags
  if diagonals then
    local wording = "line %d: %s is not read: give the diagonals' squares as blocked"
    report.refuse(wording, diagonals.line, diagonals.key)
  elseif fields.touching then
    report.refuse('line %d: %s belongs under "rules"', fields.touching.line, fields.touching.key)
  end
end

---@type fun(object: nqueens.parse.List, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function objects.read(object, reader)
  local fields = objects.fields(object)
  local sizes, has_squares = stated_sizes(fields, reader), fields.squares ~= nil
  local inner = reader:with({ n = sizes[1] and sizes[1].n })
  check_supported(fields)
  local count = fields.stars and stars.count(fields.stars.value, fields.stars.line, reader)
  for _, kind in ipairs(SQUARE_KEYS) do
    local field = fields[kind.key]
    has_squares = has_squares or holds_squares(field)
    if field and not kind.base and not inner.base and has_zero(field.value) then
      inner.base = 0
      reader:note("line %d: the pairs hold a 0, so they were counted from 0", field.line)
    end
  end
  local shapes = read_subject(fields, inner)
  local subject = fields.queens and fields.queens.is_used and fields.queens or {}
  if not shapes[1] and has_squares and inner.n and reader.wants ~= "puzzle" then
    shapes[1] = { line = object.line, n = inner.n, queens = {}, blocked = {} }
  elseif not shapes[1] then
    local wanted = reader.wants == "puzzle" and '"grid" or "regions" list'
      or has_squares and 'size "n"'
      or '"board" list'
    report.refuse("line %d: the object has no %s", object.line, wanted)
  end
  for _, shape in ipairs(shapes) do
    for _, size in ipairs(sizes) do
      leftovers.check_size(shape, size.n, size.line)
    end
    add_givens(shape, fields, subject, inner)
    if count and shape.grid then
      stars.set(shape, count, fields.stars.line)
    end
    if fields.rules then
      add_rules(shape, fields.rules)
    end
  end
  for _, field in ipairs(fields) do
    local value = field.value
    local is_list = type(value) == "table" and value[1]
    if not field.is_used and (is_list or type(value) == "string" and value:find("^%d+[ ,]+%d")) then
      reader:note("line %d: %s was passed over", field.line, field.key)
    end
  end
  return shapes
end

return objects
