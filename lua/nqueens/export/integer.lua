-- SMT-LIB 2 with integers in place of Booleans. Where each row has one queen, its column is an
-- integer; failing that, the same goes for each column. Otherwise each square is 0 or 1.
local check = require("nqueens.check")
local geometry = require("nqueens.geometry")
local names = require("nqueens.export.names")
local source = require("nqueens.export.source")

local integer = {}

---Which lines have at most one queen each, and the groups that say so.
---@class nqueens.export.Lines
---@field ruled table<nqueens.Direction, boolean>
---@field implied table<integer[], boolean>

-- The format of a term, for a row's number, whose value tells apart the lines of a direction.
local TERMS = {
  { direction = "column", format = "q_%d" },
  { direction = "falling", format = "(- q_%d %d)" },
  { direction = "rising", format = "(+ q_%d %d)" },
}

---A puzzle names the unit of each group.
---@param model nqueens.export.Source
---@return nqueens.export.Lines
local function lines_of_puzzle(model)
  local ruled, implied = {}, {}
  for index, group in ipairs(model.exactly_one) do
    local kind = model.units[index].kind
    if kind ~= "region" then
      ruled[kind], implied[group] = true, true
    end
  end
  return { ruled = ruled, implied = implied }
end

---A board's model may have been edited, so it has a rule only if a group states it for every line.
---@param model nqueens.export.Source
---@param n integer
---@return nqueens.export.Lines
local function lines_of_board(model, n)
  local keys, stated = { row = {}, column = {}, falling = {}, rising = {} }, {}
  local missing = { row = n, column = n, falling = 2 * n - 3, rising = 2 * n - 3 }
  for _, kind in ipairs({ "exactly_one", "at_most_one" }) do
    for _, group in ipairs(model[kind]) do
      local direction, key = geometry.line(group, n)
      local is_exact = kind == "exactly_one"
      if direction and key and (is_exact or direction ~= "row") then
        missing[direction] = missing[direction] - (keys[direction][key] and 0 or 1)
        keys[direction][key] = true
        -- n queens in different columns leave no column empty, but they do leave diagonals so.
        stated[group] = (not is_exact or direction == "row" or direction == "column") and direction
      end
    end
  end
  for row = 1, n do
    if not keys.row[row] then
      local wording = 'row %d is not an exactly-one group, which the "integer" encoding needs'
      check.fail(wording .. '; use "boolean"', row)
    end
  end
  local ruled, implied = {}, {}
  for direction, count in pairs(missing) do
    ruled[direction] = count == 0
  end
  for group, direction in pairs(stated) do
    implied[group] = ruled[direction]
  end
  return { ruled = ruled, implied = implied }
end

---@param add fun(line: string)
---@param name string
---@param limit integer its values run from 0 to just under this
local function declare(add, name, limit)
  add(("(declare-const %s Int)"):format(name))
  add(("(assert (and (<= 0 %s) (< %s %d)))"):format(name, name, limit))
end

---`q_ROW` is the column of a row's queen, or else `r_COLUMN` is the row of a column's.
---@param n integer
---@param lines nqueens.export.Lines
---@return nqueens.export.Encoding
local function per_line(n, lines)
  local by_rows = lines.ruled.row
  local prefix = by_rows and "q_" or "r_"
  return {
    is_standard = true,
    declare = function(add)
      for line = 0, n - 1 do
        declare(add, prefix .. line, n)
      end
      for _, term in ipairs(by_rows and n > 1 and TERMS or {}) do
        if lines.ruled[term.direction] then
          local terms = {}
          for row = 0, n - 1 do
            terms[row + 1] = term.format:format(row, row)
          end
          add("(assert (distinct " .. table.concat(terms, " ") .. "))")
        end
      end
    end,
    term = function(variable)
      local row, column = source.square(variable, n)
      return ("(= %s%d %d)"):format(prefix, by_rows and row or column, by_rows and column or row)
    end,
    implied = lines.implied,
  }
end

---@param model nqueens.export.Source
---@return nqueens.export.Encoding
local function per_square(model)
  return {
    is_standard = true,
    declare = function(add)
      for variable = 1, model.variables do
        declare(add, names.of(model, variable), 2)
      end
    end,
    term = function(variable)
      return ("(= %s 1)"):format(names.of(model, variable))
    end,
    implied = {},
  }
end

---@param model nqueens.export.Source
---@return nqueens.export.Encoding
function integer.encoding(model)
  local n = model.n
  if not n then
    check.fail('the "integer" encoding needs the model of a board; use "boolean"')
  end
  ---@cast n integer
  local lines = model.units and lines_of_puzzle(model) or lines_of_board(model, n)
  return (lines.ruled.row or lines.ruled.column) and per_line(n, lines) or per_square(model)
end

return integer
