-- The lines that may stand around a board or a puzzle: plain titles, and sizes.
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local stars = require("nqueens.parse.stars")
local text = require("nqueens.parse.text")

local leftovers = {}

-- What programs write in place of a number that is missing.
local NON_NUMBERS = " nan inf -inf infinity -infinity na n/a null none nil "
local DATE = "^%d%d%d%d%-%d%d%-%d%d"
local LOG_LEVELS = " trace debug info note warn warning error "
-- Keys that would change the answer, so that a line which sets one is no title.
local SETTINGS = " blocked blocks givens init diags rules touching "

---@type fun(words: string, word: string?): boolean
local function is_among(words, word)
  return word ~= nil and text.has(words, " " .. text.lower(word) .. " ")
end

---Blanks a log's tag such as "[INFO]", which is no list. Places are kept.
---@type fun(line: string): string
function leftovers.without_tag(line)
  local before, level, rest = line:match("^([^%[]*)%[(%a+)%](.*)")
  return is_among(LOG_LEVELS, level) and before .. (" "):rep(#level + 2) .. rest or line
end

---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Cursor|table
function leftovers.cursor(source, reader)
  local depth = reader.wants == "puzzle" and 20 or 100
  return { source = source, at = 1, line = 1, depth = depth, reader = reader }
end

---Whether a line has a queen, a bracket, a row of numbers or named squares, as no title does.
---Parentheses around words are prose.
---@type fun(line: string): boolean
function leftovers.has_data(line)
  local prose = leftovers.without_tag(line):gsub("%(([^()]*)%)", function(inner)
    return inner:find("[A-Za-z\x80-\xFF]") and inner or inner:match("^%d+$")
  end)
  return prose:find("[%[%]{}(]") ~= nil
    or line:find("%f[%w.:/-]%d+[\t ,;|]+%d+[\t ,;|]+%d+%f[^%w:/-]") ~= nil
    or line:find("%f[%w/-]%d%d?[/-]%d%d?[/-]%d%d?[/-]%d") ~= nil -- one more than a date has
    or line:find("%f[%w][Rr]%d+[Cc]%d") ~= nil
    or line:find("%f[%w]Q?%l%d+[\t ,;]+Q?%l%d+%f[%W]") ~= nil
    or picture.has_queen(line)
end

---Whether a line is words or a date, and not a row of numbers with a typo or two in it.
---@type fun(line: string): boolean
function leftovers.is_title(line)
  local words, figures = 0, 0
  for token in line:gsub("%a *[:=]", "%0:"):gmatch("[^\t ,;|()\"']+") do
    if tonumber(token:match("^[^:]*")) or is_among(NON_NUMBERS, token) then
      figures = figures + 1
    elseif token:find("%a%a") or token:find("[:\x80-\xFF]") or token:find(DATE) then
      words = words + 1
    end
  end
  local is_prose = words > 0 and (words >= figures or words >= 2 and figures <= 3)
  return is_prose
    and not (figures == 1 and line:find("^[^ ]+[,;\t][^ ]+$"))
    and not leftovers.has_data(line)
end

---@type fun(title: string, line: integer, reader: nqueens.parse.Reader)
local function check_settings(title, line, reader)
  local lower, quoted = text.lower(title), report.quote(title)
  local key = lower:match("^(%a+) *[:=]")
  if key == "size" then
    report.refuse("line %d: %s does not give a size such as 8 or 8x8", line, quoted)
  elseif is_among(SETTINGS, key) then
    leftovers.refuse_key(quoted, line, reader)
  end
end

---Refuses a key that stands beside plain rows.
---@type fun(quoted: string, line: integer, reader: nqueens.parse.Reader)
function leftovers.refuse_key(quoted, line, reader)
  local wording = 'line %d: %s cannot be added to plain rows: use JSON or YAML, with a key "%s"'
  report.refuse(wording, line, quoted, reader.wants == "puzzle" and "grid" or "board")
end

---Whether digits are columns, counted from 1 or from 0.
---@type fun(digits: string): boolean
local function are_columns(digits)
  local top = text.has(digits, "0") and #digits - 1 or #digits
  return #digits >= 4 and #digits <= 9 and not digits:find("[^0-" .. top .. "]")
end

---Records the board sizes for which a title could be data, because it names a square of such a
---board or has its columns as digits. A year does not count, and nor does a number before a plural.
---@type fun(title: string, place: string, spent: table)
local function remember_ambiguity(title, place, spent)
  for digits, after in title:gmatch("%f[%w.#](%d+)%f[%W]()") do
    local unit = title:match("^ (%a*s)%f[%A]", after)
    local is_count = unit and not is_among(" is was has ", unit)
    if are_columns(digits) and not is_count and not digits:find("^20[012]%d$") then
      spent.digits[#digits] = spent.digits[#digits] or place
    end
  end
  for file, rank in title:gmatch("%f[%w]([a-z])([1-9]%d?)%f[%W]") do
    local n = math.max(file:byte() - 96, tonumber(rank))
    if not spent.square or n < spent.square.n then
      spent.square = { n = n, place = place }
    end
  end
end

---Returns what the title says of a puzzle's stars.
---@type fun(title: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Statement?
function leftovers.skip_title(title, line, reader)
  title = text.trim(title)
  local quoted, stated = report.quote(title), stars.in_title(title, line, reader)
  check_settings(title, line, reader)
  if leftovers.has_data(title) then
    report.refuse("line %d: %s cannot be read, and is no plain title", line, quoted)
  elseif reader.wants == "puzzle" and stated then
    reader:note("line %d: %s was read as the stars to a row, %d", line, quoted, stated.stars)
    return stated
  elseif reader.wants == "puzzle" then
    reader:note("line %d: %s was skipped as a title", line, quoted)
  else
    local place = ("line %d: %s"):format(line, quoted)
    reader:note("line %d: skipped the title %s", line, quoted)
    reader.spent.title = reader.spent.title or place
    remember_ambiguity(title, place, reader.spent)
  end
end

---Refuses a title that may be a board like this one, or a part of it.
---@type fun(shape: nqueens.parse.Shape, reader: nqueens.parse.Reader)
function leftovers.check_titles(shape, reader)
  local digits, square = reader.spent.digits[shape.n], reader.spent.square
  if digits then
    report.refuse('%s may be a title or a board: put "#" before it, or drop the words', digits)
  elseif square and square.n <= shape.n then
    report.refuse('%s names a square, and is no plain title: put "#" before it', square.place)
  end
end

---The size that a line such as "8x8", "n = 8" or "size: 8" states.
---@type fun(line: string): integer?
function leftovers.size(line)
  if #line > 200 then
    return nil
  end
  local plain = text.trim((text.lower(line):gsub("×", "x"):gsub('[%s,;"]+', " ")))
  local rest = plain:match("^size ?[:=]? ?(.*)")
    or plain:gsub("^%a+ n ", "n "):match("^n ?[:=] ?(.*)")
  local size, again = (rest or plain):match("^(%d+) ?x ?(%d+)$")
  size = size == again and size or rest and rest:match("^%d+$")
  return size and math.tointeger(tonumber(size))
end

---@type fun(shape: nqueens.parse.Shape, size: integer, line: integer)
function leftovers.check_size(shape, size, line)
  if shape.n ~= size then
    local wording = "line %d: the size is given as %d, but the %s is %d by %d"
    report.refuse(wording, line, size, shape.grid and "grid" or "board", shape.n, shape.n)
  end
end

return leftovers
