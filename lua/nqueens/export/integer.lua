-- SMT-LIB 2 with one integer for each row of a board: the column of its queen, from 0.
-- The rules are found in the groups, so a board with added or missing groups comes out right.
local check = require("nqueens.check")
local source = require("nqueens.export.source")

local integer = {}

---The squares of one line have the same `row * per_row + column * per_column`.
---@class nqueens.export.Direction
---@field per_row integer
---@field per_column integer
---@field term? string the format of that sum for one row's queen

local ROWS = { per_row = 1, per_column = 0 }
local COLUMNS = { per_row = 0, per_column = 1, term = "q_%d" }
local FALLING = { per_row = -1, per_column = 1, term = "(- q_%d %d)" }
local RISING = { per_row = 1, per_column = 1, term = "(+ q_%d %d)" }

---@param direction nqueens.export.Direction
---@param variable integer
---@param n integer
---@return integer
local function line_of(direction, variable, n)
  local row, column = source.square(variable, n)
  return row * direction.per_row + column * direction.per_column
end

---@param direction nqueens.export.Direction
---@param n integer
---@return table<integer, integer> lengths by line
local function line_lengths(direction, n)
  local lengths = {}
  for variable = 1, n * n do
    local line = line_of(direction, variable, n)
    lengths[line] = (lengths[line] or 0) + 1
  end
  return lengths
end

---Finds the groups that are whole lines.
---@param groups integer[][]
---@param direction nqueens.export.Direction
---@param lengths table<integer, integer>
---@param n integer
---@return table<integer[], integer> lines by group
local function whole_lines(groups, direction, lengths, n)
  local found = {}
  for _, group in ipairs(groups) do
    local line = group[1] and line_of(direction, group[1], n)
    local place = line and lengths[line] == #group and #group
    while place and place > 1 and line_of(direction, group[place], n) == line do
      place = place - 1
    end
    found[group] = place == 1 and line or nil
  end
  return found
end

---@param lengths table<integer, integer>
---@param shortest integer shorter lines need no group
---@param ... table<integer[], integer> results of `whole_lines`
---@return integer? line the first that has no group
local function first_missing(lengths, shortest, ...)
  local covered, first = {}, nil
  for _, found in ipairs({ ... }) do
    for _, line in pairs(found) do
      covered[line] = true
    end
  end
  for line, length in pairs(lengths) do
    if length >= shortest and not covered[line] then
      first = math.min(first or line, line)
    end
  end
  return first
end

---@param model nqueens.export.Source
---@param n integer
---@return nqueens.export.Direction[] directions in which no two queens share a line
---@return table<integer[], true> implied the groups which that, and a queen to a row, make needless
local function find_rules(model, n)
  local directions, implied = {}, {}
  local function imply(found)
    for group in pairs(found) do
      implied[group] = true
    end
  end
  for _, direction in ipairs({ ROWS, COLUMNS, FALLING, RISING }) do
    local lengths = line_lengths(direction, n)
    local exact = whole_lines(model.exactly_one, direction, lengths, n)
    local loose = whole_lines(model.at_most_one, direction, lengths, n)
    if direction == ROWS then
      local row = first_missing(lengths, 1, exact)
      if row and model.units then
        check.fail('the "integer" encoding needs the rule for rows; use "boolean"')
      elseif row then
        local wording = 'row %d is not an exactly-one group, which the "integer" encoding needs'
        check.fail(wording .. '; use "boolean"', row + 1)
      end
      imply(exact)
    elseif n > 1 and not first_missing(lengths, 2, exact, loose) then
      directions[#directions + 1] = direction
      imply(loose)
      imply(direction == COLUMNS and exact or {}) -- n different columns leave none empty
    end
  end
  return directions, implied
end

---@param model nqueens.export.Source
---@return nqueens.export.Encoding
function integer.encoding(model)
  local n = model.n
  if not n then
    check.fail('the "integer" encoding needs the model of a board; use "boolean"')
  elseif (model.stars or 1) > 1 then
    check.fail('the "integer" encoding has one star to a row, not %d; use "boolean"', model.stars)
  end
  ---@cast n integer
  local directions, implied = find_rules(model, n)
  return {
    is_standard = true,
    declare = function(add)
      for row = 0, n - 1 do
        add(("(declare-const q_%d Int)"):format(row))
        add(("(assert (and (<= 0 q_%d) (< q_%d %d)))"):format(row, row, n))
      end
      for _, direction in ipairs(directions) do
        local terms = {}
        for row = 0, n - 1 do
          terms[row + 1] = direction.term:format(row, row)
        end
        add("(assert (distinct " .. table.concat(terms, " ") .. "))")
      end
    end,
    term = function(variable)
      return ("(= q_%d %d)"):format(source.square(variable, n))
    end,
    implied = implied,
  }
end

return integer
