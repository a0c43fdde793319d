-- Accounts for what stands around a puzzle's grid: its name, size, stars and plain titles.
local cells = require("nqueens.parse.cells")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local stars = require("nqueens.parse.stars")
local text = require("nqueens.parse.text")

local titles = {}

-- A name ends at a colon, or is a number with a mark, or is the first of two fields.
local NAMED_LINES = {
  "^([^:]*[^%s:]): +(.+)",
  "^(%d+)[.)] +(.+)",
  "^([^,]+),([^,]+)$",
  "^([^;]+);([^;]+)$",
  "^([^\t]+)\t([^\t]+)$",
  "^(%w+):(%S+)$",
  "^(%a%w*) +(%S+)$",
}

---Whether a text could be a puzzle on one line: n * n characters of about n different kinds. Names,
---dates and decimals are not.
---@type fun(source: string): boolean
function titles.resembles_puzzle(source)
  local is_date = #source < 30 and source:find("%f[%d]20%d%d%f[%D]") and source:find("%d[-/.]%d")
  if #source < 8 or is_date or source:find("^%u%l+$") or source:find("^%d%.%d+[eE]?[+-]?%d*$") then
    return false
  end
  local characters, seen, distinct = cells.characters((source:gsub('[%s/|,;:"]', ""))), {}, 0
  for _, character in ipairs(characters) do
    if not seen[character] then
      seen[character], distinct = true, distinct + 1
    end
  end
  return distinct > 2 and #characters >= math.max(2.5 * distinct, (distinct - 1) ^ 2)
end

---Parts a line into its name, if it has one, and its puzzle.
---@type fun(line: string): string?, string
function titles.split_name(line)
  for _, pattern in ipairs(NAMED_LINES) do
    local name, rest = text.trim(line):match(pattern)
    if name and titles.resembles_puzzle(rest) and not titles.resembles_puzzle(name) then
      return name, rest
    end
  end
  return nil, line
end

---The size in a line such as "7", "7 7" or "n = 7".
---@type fun(other: nqueens.parse.Row): integer?
function titles.stated_size(other)
  local plain = text.trim((other.text:gsub('[%s,;"]+', " ")))
  local size = plain:match("^(%d%d?) %1$") or plain:match("^%d%d?$")
  return tonumber(size) or leftovers.size(other.text)
end

---@type fun(puzzles: nqueens.parse.Shape[]): table<string, boolean>
local function labels_in(puzzles)
  local is_label = {}
  for _, puzzle in ipairs(puzzles) do
    for _, row in ipairs(puzzle.grid) do
      for _, label in ipairs(row) do
        is_label[label] = true
      end
    end
  end
  return is_label
end

---Whether a line is made almost wholly of the labels of a grid of n rows.
---@type fun(other: nqueens.parse.Row, is_label: table<string, boolean>, n: integer): boolean
local function is_stray_row(other, is_label, n)
  local known = 0
  for _, cell in ipairs(other) do
    known = known + (is_label[cell] and 1 or 0)
  end
  return known == #other or (4 * known >= 3 * #other and #other >= n - 2)
end

---Skips a title, which must be neither a puzzle with a typo in it, nor some of a player's marks.
---@type fun(other: nqueens.parse.Row, reader: nqueens.parse.Reader): nqueens.parse.Statement?
local function skip_title(other, reader)
  local is_puzzle, quoted = titles.resembles_puzzle(other.text), report.quote(other.text)
  for word in other.text:gmatch("[^%s,;]+") do
    is_puzzle = is_puzzle or titles.resembles_puzzle(word)
  end
  if is_puzzle or titles.split_name(other.text) then
    local wording = "line %d: %s looks like a puzzle, but is mistyped or laid out unlike the others"
    report.refuse(wording, other.line, quoted)
  elseif other.text:find("^%s*|[%s|.]+|%s*$") and other.text:find("%.") then
    report.refuse("line %d: a drawing of walls cannot be read: give each cell a label", other.line)
  elseif other.text:find("[,;\t.]") and (picture.cells(other.text) or ""):find("[Qx]") then
    local wording = 'line %d: the marks %s are in no whole picture: draw each empty cell as "."'
    report.refuse(wording, other.line, quoted)
  end
  return leftovers.skip_title(other.text, other.line, reader)
end

---Takes a line such as "10 10 2" for the grid below it, and says whether it was one.
---@type fun(other: nqueens.parse.Row, puzzle: table?, reader: nqueens.parse.Reader): boolean
local function read_header(other, puzzle, reader)
  local rows, columns, count = stars.header(other.text)
  if not puzzle or not rows then
    return false
  elseif rows ~= puzzle.n or columns ~= puzzle.n then
    local wording = "line %d: the header gives %d rows and %d columns, but the grid is %d by %d"
    report.refuse(wording, other.line, rows, columns, puzzle.n, puzzle.n)
  end
  stars.set(puzzle, stars.count(count, other.line, reader), other.line)
  labels.read_hashes(puzzle, reader)
  return true
end

---A line that is in no grid, cut into characters for `titles.skip`.
---@type fun(line: string, number: integer): nqueens.parse.Row
function titles.row(line, number)
  local row = cells.split((line:gsub("[/|,;]", ""))) --[[@as nqueens.parse.Row]]
  row.line, row.text = number, line
  return row
end

---Accounts for the lines that are in no grid. A size is that of the grid below, or else the last.
---@param others nqueens.parse.Row[]
---@param puzzles nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
function titles.skip(others, puzzles, reader)
  local is_label, below, alike = labels_in(others[1] and puzzles or {}), 1, 0
  local statements = {}
  for index, other in ipairs(others) do
    while puzzles[below] and puzzles[below].line < other.line do
      below = below + 1
    end
    local puzzle = puzzles[below] or puzzles[#puzzles]
    local size = puzzles[below] and titles.stated_size(other) or leftovers.size(other.text)
    local is_like_last = index > 1 and #other > 2 and #other == #others[index - 1]
    is_like_last = is_like_last and not other.text:find("[Ss]tar") -- each puzzle may state its own
    alike = is_like_last and not other.text:find("%l%l +%a") and alike + 1 or 0
    local could_be_row = is_label["#"] or not other.text:find("^%s*# ")
    if size then
      reader:note("line %d: %d was read as the size", other.line, size)
      leftovers.check_size(puzzle, size, other.line)
    elseif read_header(other, puzzles[below], reader) then
      alike = 0
    elseif could_be_row and (alike == 2 or is_stray_row(other, is_label, puzzle.n)) then
      local wording = "line %d: %s looks like a row, but does not fit the grid of %s"
      report.refuse(wording, other.line, report.quote(other.text), spelling.count(puzzle.n, "row"))
    elseif not other.text:find("^%s*#") then
      statements[#statements + 1] = skip_title(other, reader)
    end
  end
  stars.assign(statements, puzzles, reader)
end

return titles
