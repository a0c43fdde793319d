-- Reads how many stars a puzzle has to a row, from a header, a key or a line of words.
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local stars = {}

local MAX_STARS = 16

---@alias nqueens.parse.Statement { stars: integer, line: integer }

---The number of stars that a value gives. Only a puzzle and its answer can have several.
---@type fun(value: any, line: integer, reader: nqueens.parse.Reader): integer
function stars.count(value, line, reader)
  local count = math.tointeger(tonumber(value))
  local shown = type(value) == "table" and "a list" or report.quote(tostring(value))
  if count ~= 1 and reader.wants ~= "puzzle" and reader.wants ~= "squares" then
    report.refuse('line %d: "stars" is %s, and a board has one queen to a row', line, shown)
  elseif not count or count < 1 or count > MAX_STARS then
    report.refuse('line %d: "stars" is %s, and must be from 1 to %d', line, shown, MAX_STARS)
  end
  return count --[[@as integer]]
end

---What a line such as "stars: 2", "2 stars" or "2★" states.
---@type fun(title: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Statement?
function stars.in_title(title, line, reader)
  local lower = text.lower(title)
  local value = lower:match('^"?stars"?%s*[:=,;\t][%s"]*([^%s,;"]+)')
    or lower:match("%f[%a]stars *[:=][ :=]*(%d+)")
    or lower:match("%f[%w.](%d[%d.]*)[ -]?stars?%f[%A]")
    or lower:match("%f[%w.](%d[%d.]*) ?★")
    or lower:match("%f[%a]stars +(%d+)")
  return value and { stars = stars.count(value, line, reader), line = line }
end

---The rows, columns and stars in a header such as "10 10 2".
---@type fun(line: string): integer?, integer?, integer?
function stars.header(line)
  local plain = #line < 200 and line:gsub('[%s,;"]+', " ") or ""
  local rows, columns, count = plain:match("^ ?(%d%d?) (%d%d?) (%d%d?) ?$")
  return tonumber(rows), tonumber(columns), tonumber(count)
end

---@type fun(puzzle: nqueens.parse.Shape, count: integer, line: integer)
function stars.set(puzzle, count, line)
  if puzzle.stars and puzzle.stars ~= count then
    local wording = "line %d gives %s to the puzzle of line %d, which has %d"
    report.refuse(wording, line, spelling.count(count, "star"), puzzle.line, puzzle.stars)
  end
  puzzle.stars = count
end

---Gives each stated number of stars to the puzzle below it, or to the last puzzle if none is below.
---But if the first statement comes after the first puzzle and the last after the last, each belongs
---to the puzzle above it. Both lists are in line order.
---@param statements nqueens.parse.Statement[]
---@param puzzles nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
function stars.assign(statements, puzzles, reader)
  if not statements[1] or not puzzles[1] then
    return
  end
  local are_under = statements[1].line > puzzles[1].line
    and statements[#statements].line > puzzles[#puzzles].line
  local index = 1
  for _, statement in ipairs(statements) do
    while puzzles[index + 1] and puzzles[are_under and index + 1 or index].line < statement.line do
      index = index + 1
    end
    stars.set(puzzles[index], statement.stars, statement.line)
  end
  for _, puzzle in ipairs(puzzles) do
    if not puzzle.stars then
      reader:note("line %d: this puzzle states no stars, so it has one to a row", puzzle.line)
    end
  end
end

return stars
