-- Reads the `starbattle` addresses of puzz.link and pzv.jp: COLUMNS/ROWS/STARS/WALLS.
local grid = require("nqueens.parse.grid")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local report = require("nqueens.parse.report")
local sheet = require("nqueens.parse.sheet")
local stars = require("nqueens.parse.stars")
local text = require("nqueens.parse.text")
local titles = require("nqueens.parse.titles")
local walls = require("nqueens.parse.walls")

local link = {}

local MARKS = { "puzz.link/p", "pzv.jp/p", "?starbattle" }

---Parts a line into the words before its address, the address's query, and the words after it.
---@type fun(line: string): string?, string, string
local function split(line)
  for _, mark in ipairs(line:find("^%s*#") and {} or MARKS) do
    local at = line:find(mark, 1, true)
    local query, after = line:match("^[%w./]*%?([^%s\"'<>(),;]*)[\"'>),;]*(.*)", at or #line + 1)
    if query then
      return line:sub(1, at - 1):match("^.*[%s,;]") or "", query, after
    end
  end
  return nil, "", ""
end

---An address beside a grid is only its title.
---@type fun(source: string, reader: nqueens.parse.Reader): boolean
function link.fits(source, reader)
  local others, has_address = {}, false
  for _, line in text.lines(text.has(source, "?") and source or "") do
    local is_address = split(line) ~= nil
    others[#others + 1], has_address = not is_address and line or nil, has_address or is_address
  end
  return has_address
    and not report.try(grid.read_rows, table.concat(others, "\n"), reader:with({ notes = {} }))
end

---@type fun(query: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Shape
local function read_query(query, line, reader)
  local path = query:gsub("%%2[Ff]", "/"):gsub("^type=%a+&", ""):match("^[^&#]*")
  local kind, rest = path:match("^([^/]*)(.*)")
  local columns, rows, count, digits = rest:match("^/(%d+)/(%d+)/(%d+)/?([^/.=]*)[/.=]?$")
  if kind:gsub("_edit$", ""):gsub("_play$", "") ~= "starbattle" then
    report.refuse('line %d: the address is of a %s, not a "starbattle"', line, report.quote(kind))
  elseif rest:find("^/v:") then
    report.refuse("line %d: the address is of a variant, whose rules it does not hold", line)
  elseif not columns then
    report.refuse("line %d: the address must end in starbattle/COLUMNS/ROWS/STARS/WALLS", line)
  end
  local n, height = tonumber(columns) or 0, tonumber(rows) or 0
  ---@cast n integer
  if math.min(n, height) < 1 or math.max(n, height) > sheet.MAX_SIZE then
    report.refuse("line %d: the address's sizes must be 1 to %d", line, sheet.MAX_SIZE)
  elseif n ~= height then
    local wording = "line %d: the address has %d rows and %d columns, and a grid must be square"
    report.refuse(wording, line, height, n)
  elseif digits:find("[^0-9a-vA-V]") then
    local bad_digit = report.quote(digits:match(utf8.charpattern, (digits:find("[^0-9a-vA-V]"))))
    report.refuse("line %d: the address's walls hold %s, which is not 0-9 or a-v", line, bad_digit)
  elseif #digits ~= walls.length(n) then
    local wording = "line %d: the address's walls have length %d, and a grid of size %d takes %d"
    report.refuse(wording, line, #digits, n, walls.length(n))
  end
  reader:spend(n * n, line)
  local regions, total = walls.decode(digits, n)
  for _, row in ipairs(regions) do
    for column, region in ipairs(row) do
      row[column] = total <= 26 and string.char(64 + region) or tostring(region)
    end
    row.line = line
  end
  local puzzle = labels.read(regions)
  puzzle.stars = stars.count(count, line, reader)
  return puzzle
end

---An address to a line, perhaps with a name.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function link.read(source, reader)
  local puzzles, others = {}, {}
  for number, line in text.lines(source) do
    local before, query, after = split(line)
    if before then
      puzzles[#puzzles + 1] = read_query(query, number, reader)
      local name = before .. after:match("^[^#]*")
      if split(after) then
        report.refuse("line %d has several addresses: give one to a line", number)
      end
      local stated = name:find("%w") and leftovers.skip_title(name, number, reader)
      if stated then
        stars.set(puzzles[#puzzles], stated.stars, number)
      end
    elseif line:find('[^%s,;"]') then
      others[#others + 1] = titles.row(line, number)
    end
  end
  if puzzles[1] then
    titles.skip(others, puzzles, reader)
  end
  return puzzles[1] and puzzles
end

return link
