-- Reads the whole numbers in one line or list.
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local numbers = {}

local SEPARATORS = "%s,;|/\"'`"
local TOKEN = "[^%s,;|\"'`]+"

---Some numbers. `before` and `after` count a table's empty fields around them.
---@class nqueens.parse.Numbers
---@field [integer] integer
---@field before? integer
---@field after? integer

---The value of 5, +5, 5.0 or 5e0, as spreadsheets and numeric libraries write them.
---@type fun(token: string, line: integer, index: integer): integer
function numbers.whole(token, line, index)
  local value = token:find("^[+-]?[%d.][%d.eE+-]*$") and tonumber(token)
  local cause
  if token == "" then
    report.refuse("line %d, entry %d is empty", line, index)
  elseif not value then
    cause = "is not a number"
  elseif value < 0 or value >= 2 ^ 53 then
    cause = value < 0 and "is negative" or "is too large"
  elseif value % 1 ~= 0 then
    cause = "is not a whole number"
  elseif token:find("^[1-9]%d?%d?%.000$") then
    cause = "may or may not be in thousands: write it without the point"
  end
  if cause then
    report.refuse("line %d, entry %d: %s %s", line, index, report.quote(token), cause)
  end
  return math.tointeger(value) --[[@as integer]]
end

---Refuses 1,,3 and 1 2,5 3, which would shift every later column, and 1 2; 2 1, which is two lists.
---@type fun(line: string, number: integer)
local function check_separators(line, number)
  local hole = line:find("%d[ \"']*[,;|][ \"']*[,;|][ \"',;|]*%d")
    or text.has(line, "\t\t") and line:find("%d\t%d") and line:find("%d\t\t+%d")
  if hole then
    report.refuse("line %d, entry %d is empty", number, text.count(line:sub(1, hole), TOKEN) + 1)
  end
  local has_spaces = line:find("%d%s+%d")
  local position = (has_spaces or line:find("%d *[;|/] *%d")) and line:match("()%f[%d]%d+,%d")
  if position then
    local token = report.quote(line:match("^%d+,%d+", position))
    local wording = "line %d, entry %d: %s may be one number or two: use one kind of separator"
    report.refuse(wording, number, text.count(line:sub(1, position), TOKEN), token)
  elseif
    has_spaces and line:find("%d +%d+ *[,;|/] *%d+ +%d") or line:find("%d, *%d+ *[;|/] *%d")
  then
    report.refuse("line %d may be one list or several: use one kind of separator", number)
  end
end

---Whether a line holds numbers and separators alone.
---@type fun(line: string): boolean
function numbers.fit(line)
  local stop = line:match("^[%d" .. SEPARATORS .. "]*()")
  if stop > #line then
    return line:find("%d") ~= nil
  end
  local is_numeric = not line:find("[^%d.eE+" .. SEPARATORS .. "-]")
    and line:find("^[" .. SEPARATORS .. "]*[+-]?%d") ~= nil
  local has_letter = line:find("[eE]") and not line:find("%f[%w][%d.]*[eE][+-]?%d")
  local has_marks = line:find("%f[^%s%z,;|][.-][%s.-]") or line:find("[ .-][.-]$")
  local is_date = line:find("^%s*%d%d%d%d%-%d%d%-%d%d%s*$")
  return is_numeric and not (has_letter or has_marks or is_date)
end

---The numbers of a line. One that stands alone comes bare, and as text if its digits matter.
---@type fun(line: string, number: integer): nqueens.parse.Numbers|integer|string
function numbers.read(line, number)
  if line:find("^%s*%d+%-%d+%-[%d-]*%s*$") and not text.has(line, "--") then
    line = line:gsub("%-", " ")
  end
  local is_plain = line:match("^[%d" .. SEPARATORS .. "]*()") > #line
  if line:match("^[%d ]*()") <= #line then
    check_separators(line, number)
  end
  local digits = line:match("^[%s\"']*(%d+)[%s\"',;]*$")
  if digits and (#digits > 15 or digits:find("^0.")) then
    return digits
  end
  local list, count = {}, 0
  for token in line:gmatch(is_plain and "%d+" or TOKEN) do
    count = count + 1
    list[count] = is_plain and #token < 16 and tonumber(token)
      or numbers.whole(token, number, count)
  end
  local fields = line:match("^ *|(.*)| *$") or line
  local before, after = fields:match('^[ \t,;|"]*'), fields:sub(-200):reverse():match('^[ \t,;|"]*')
  if (before .. after):find("[\t,;|]") then
    list.before, list.after = text.count(before, "[\t,;|]"), text.count(after, "[\t,;|]")
  end
  return count == 1 and not list.before and list[1] or list
end

---Whether a list goes up by one from 0 or 1, as a ruler does.
---@type fun(list: integer[]): boolean
function numbers.is_ruler(list)
  for index = 2, #list do
    if list[index] ~= list[1] + index - 1 then
      return false
    end
  end
  return list[1] == 0 or list[1] == 1
end

return numbers
