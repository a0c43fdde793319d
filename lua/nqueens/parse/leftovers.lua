-- The lines that may stand around a board or a puzzle: plain titles, and sizes.
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local leftovers = {}

-- What programs write in place of a number that is missing.
local NON_NUMBERS = " nan inf -inf infinity -infinity na n/a null none nil "

---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Cursor|table
function leftovers.cursor(source, reader)
  local depth = reader.wants == "puzzle" and 20 or 100
  return { source = source, at = 1, line = 1, depth = depth, reader = reader }
end

---Whether a line has a queen, a bracket, a row of numbers or named squares, as no title does.
---Parentheses around words are prose.
---@type fun(line: string): boolean
function leftovers.has_data(line)
  local prose = line:gsub("%(([^()]*)%)", function(inner)
    return inner:find("[A-Za-z\x80-\xFF]") and inner or inner:match("^%d+$")
  end)
  return prose:find("[%[%]{}(]") ~= nil
    or line:find("%f[%w.:/-]%d+[\t ,;|]+%d+[\t ,;|]+%d+%f[^%w:/-]") ~= nil
    or line:find("%f[%w/-]%d%d?[/-]%d%d?[/-]%d%d?[/-]%d") ~= nil -- one more than a date has
    or line:find("%f[%w][Rr]%d+[Cc]%d") ~= nil
    or line:find("%f[%w]Q?%l%d+[\t ,;]+Q?%l%d+%f[%W]") ~= nil
    or picture.has_queen(line)
end

---Whether a line is words or a date, and not a row of numbers with a slip or two in it.
---@type fun(line: string): boolean
function leftovers.is_title(line)
  local words, figures = 0, 0
  for token in line:gsub("%a *[:=]", "%0:"):gmatch("[^\t ,;|()\"']+") do
    if
      tonumber(token:match("^[^:]*")) or text.has(NON_NUMBERS, " " .. text.lower(token) .. " ")
    then
      figures = figures + 1
    elseif
      token:find("%a%a")
      or token:find("[:\x80-\xFF]")
      or token:find("^%d%d%d%d%-%d%d%-%d%d")
    then
      words = words + 1
    end
  end
  local is_prose = words > 0 and (words >= figures or words >= 2 and figures <= 3)
  return is_prose
    and not (figures == 1 and line:find("^[^ ]+[,;\t][^ ]+$"))
    and not leftovers.has_data(line)
end

---@type fun(title: string, line: integer, reader: nqueens.parse.Reader)
function leftovers.skip_title(title, line, reader)
  local quoted = report.quote(text.trim(title))
  if leftovers.has_data(title) then
    report.refuse("line %d: %s cannot be read, and is no plain title", line, quoted)
  elseif reader.wants == "puzzle" then
    reader:note("line %d: %s was skipped as a title", line, quoted)
  else
    reader:note("line %d: skipped the title %s", line, quoted)
  end
  reader.spent.title = reader.spent.title or ("line %d: %s"):format(line, quoted)
end

---@type fun(stars: any, line: integer)
function leftovers.check_stars(stars, line)
  if tonumber(stars) ~= 1 then
    local wording = 'line %d: "stars" is %s, and only one to a row is supported'
    report.refuse(
      wording,
      line,
      type(stars) == "table" and "a list" or report.quote(tostring(stars))
    )
  end
end

---The size that a line such as "8x8", "n = 8" or "size: 8" states.
---@type fun(line: string, number: integer): integer?
function leftovers.size(line, number)
  if #line > 200 then
    return nil
  end
  local plain = text.trim((text.lower(line):gsub("×", "x"):gsub('[%s,;"]+', " ")))
  local stars = plain:match("^stars ?[:=] ?(%d+)$")
  if stars then
    leftovers.check_stars(stars, number)
  end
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
