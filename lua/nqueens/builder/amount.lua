-- Users' numbers as exact decimals, and back. Call these inside `check.arguments`.
local check = require("nqueens.check")
local decimal = require("nqueens.decimal")

local amount = {}

-- A float holds 15 significant digits. If the last three are zeros, it is taken to be a short
-- decimal, and any later digits to be rounding error, as in 3 * 1.1.
local SHORT = 1000000000000

---@param value number
---@return integer? digits, integer? places
local function from_number(value)
  if math.tointeger(value) then
    return math.tointeger(value), 0
  end
  -- The locale chooses the decimal point.
  local whole, rest = ("%.14e"):format(value):match("^(-?[0-9])[^0-9]+(.*)")
  local digits, places = decimal.parse(whole and whole .. "." .. rest or "")
  if digits and math.abs(digits) < SHORT then
    return digits, places
  end
  return nil
end

---@param value any a number, or a string that spells one
---@param name string
---@return integer digits, integer places
function amount.read(value, name)
  local digits, places
  if type(value) == "number" then
    digits, places = from_number(value)
  elseif type(value) == "string" then
    digits, places = decimal.parse(value)
  end
  if not digits then
    local is_float = type(value) == "number"
    local expected = is_float and "an integer or a decimal of at most 12 digits (round it first)"
      or 'a number, or a decimal such as "12.50" of at most 18 digits'
    check.refuse(value, name, expected)
  end
  ---@cast digits integer
  ---@cast places integer
  return digits, places
end

---@param digits integer
---@param places integer
---@return number value an integer if it is whole, and otherwise the nearest float
function amount.value(digits, places)
  local unit = decimal.scale(1, places, math.maxinteger)
  return digits % unit == 0 and digits // unit or digits / unit
end

return amount
