-- Reads the whole numbers in one piece of text.
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local numbers = {}

local SEPARATORS = "%s,;|%[%]{}()\"'`"
local TOKEN = "[^" .. SEPARATORS .. "]+"
local PLAIN = "^[%d/" .. SEPARATORS .. "]*()"

-- The value of 5, +5, 5.0 or 5e0, as spreadsheets and numeric libraries write them.
local function whole_number(token, line, index)
  local value = token:find("^[+-]?[%d.][%d.eE+-]*$") and tonumber(token)
  local cause
  if not value then
    cause = "is not a number"
  elseif value < 0 then
    cause = "is negative"
  elseif value >= 2 ^ 53 then
    cause = "is too large"
  elseif value % 1 ~= 0 then
    cause = "is not a whole number"
  elseif token:find("^[1-9]%d?%d?%.000$") then
    cause = "may or may not be in thousands: write it without the point"
  else
    return math.tointeger(value)
  end
  report.refuse("line %d, entry %d: %s %s", line, index, report.quote(token), cause)
end

local function entries_before(piece, position)
  return select(2, piece:sub(1, position):gsub(TOKEN, ""))
end

-- Refuses 1,,3 and 1 2,5 3: either would shift every later column.
local function check_separators(piece, line)
  local comma, semicolon = text.has(piece, ","), text.has(piece, ";")
  local hole = (comma or semicolon) and piece:find("%d[ \"']*[,;][ \"']*[,;][ \"',;]*%d")
    or text.has(piece, "\t\t") and piece:find("%d\t%d") and piece:find("%d\t\t+%d")
  if hole then
    report.refuse("line %d, entry %d is empty", line, entries_before(piece, hole) + 1)
  end
  if comma and (semicolon or piece:find("%d%s+%d")) then
    local position, token = piece:match("()%f[%d](%d+,%d+)")
    if position then
      report.refuse(
        "line %d, entry %d: %s may be one number or two: use one kind of separator",
        line,
        entries_before(piece, position),
        report.quote(token)
      )
    end
  end
end

---Whether the piece holds digits and separators alone.
---@param piece string
---@return boolean
function numbers.is_plain(piece)
  return piece:match(PLAIN) > #piece
end

---The numbers of a piece, or a refusal of the first entry that is not a whole number.
---@param piece string
---@param line integer
---@return integer[]
function numbers.read(piece, line)
  local plain = numbers.is_plain(piece)
  if not plain and piece:find("^%s*%d+%-%d+%-[%d-]*%s*$") and not text.has(piece, "--") then
    piece, plain = piece:gsub("%-", " "), true
  end
  check_separators(piece, line)
  local list, count = {}, 0
  for token in piece:gmatch(plain and "%d+" or TOKEN) do
    count = count + 1
    list[count] = plain and #token < 16 and tonumber(token) or whole_number(token, line, count)
  end
  return list
end

---Whether a list goes up by one from 0 or 1, as a ruler does.
---@param list integer[]
---@return boolean
function numbers.is_ruler(list)
  for index = 2, #list do
    if list[index] ~= list[1] + index - 1 then
      return false
    end
  end
  return list[1] == 0 or list[1] == 1
end

return numbers
