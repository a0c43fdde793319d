-- The formats of region puzzles as text: a row to a line, or a puzzle to a line.
local cells = require("nqueens.parse.cells")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local player = require("nqueens.parse.player")
local report = require("nqueens.parse.report")
local sheet = require("nqueens.parse.sheet")
local spelling = require("nqueens.spelling")
local stars = require("nqueens.parse.stars")
local text = require("nqueens.parse.text")
local titles = require("nqueens.parse.titles")

local grid = {}

-- Below this size, a word or a few titles could pass for a grid beside the real one.
local SMALLEST_OF_MANY = 4
-- A color such as 0xFF00FF00 is a label, but a longer cell may be a puzzle beside its name.
local LONGEST_PLAIN_LABEL = 10

---@type fun(rows: nqueens.parse.Row[]): nqueens.parse.Shape
local function to_puzzle(rows)
  local width = sheet.usual_width(rows)
  if width > sheet.MAX_SIZE then
    local wording = "line %d: a row of %d cells is over the limit of %d"
    report.refuse(wording, rows[1].line, width, sheet.MAX_SIZE)
  end
  for index, row in ipairs(rows) do
    if #row ~= width then
      local wording = "line %d: row %d has %s, but other rows have %d"
      report.refuse(wording, row.line, index, spelling.count(#row, "cell"), width)
    end
  end
  if #rows ~= width then
    local wording = "line %d: the grid has %s of %s, and must be square"
    local line = (rows[width + 1] or rows[#rows]).line
    report.refuse(wording, line, spelling.count(#rows, "row"), spelling.count(width, "cell"))
  end
  return labels.read(rows)
end

---Tokens are the rows, or else every cell in reading order.
---@type fun(tokens: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape
local function fold(tokens, reader)
  local rows, line = sheet.split(tokens), tokens[1].line
  local n, width, agreeing = math.tointeger(math.sqrt(#tokens)), sheet.usual_width(rows)
  if (width == #rows and 2 * agreeing > #rows) or (width > 2 and not n) then
    return to_puzzle(rows)
  elseif not n then
    local wording = "line %d: %s cannot make a square grid; give a row to a line"
    report.refuse(wording, line, spelling.count(#tokens, "cell"))
  elseif n > 1 then
    reader:note("line %d: its %d cells were read as %d rows of %d", line, #tokens, n, n)
  end
  rows = {}
  for index, token in ipairs(tokens) do
    if (index - 1) % n == 0 then
      rows[#rows + 1] = { line = line }
    end
    table.insert(rows[#rows], text.trim(token.text))
  end
  local puzzle = to_puzzle(rows)
  puzzle.is_folded = true
  return puzzle
end

---Whether cells that were folded into a square grid are more likely one row of a larger grid.
---@type fun(puzzle: nqueens.parse.Shape): boolean
function grid.is_one_row(puzzle)
  return puzzle.is_folded and (puzzle.is_draft or puzzle.n < SMALLEST_OF_MANY) or false
end

---The grid in a list, whose items are rows of labels or else strings.
---@type fun(items: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function grid.from_list(items, reader)
  return { items[1].text and fold(items, reader) or to_puzzle(items) }
end

---@type fun(words: string[], line: integer): nqueens.parse.Row[]
local function as_tokens(words, line)
  local tokens = {}
  for index, word in ipairs(words) do
    if index > 1 or word ~= "" then
      tokens[#tokens + 1] = { line = line, text = word }
    end
  end
  return tokens
end

---@type fun(source: nqueens.parse.Row, reader: nqueens.parse.Reader): nqueens.parse.Shape?
local function read_inline(source, reader)
  local content = source.body:match("^.*[^%s,;|/]") or source.body
  content = text.trim(content):match('^"([^"]+)"$') or content
  for mark in ("/|;"):gmatch(".") do
    local rows, separator = sheet.split(as_tokens(cells.fields(content, mark), source.line))
    if rows[2] and (separator or mark == "/") then
      return to_puzzle(rows)
    end
  end
  local tokens = as_tokens(cells.split(content, cells.separator({ content })), source.line)
  local size = #tokens > 2 and tonumber(tokens[1].text:match("^%d%d?$"))
  local has_rows = size and #tokens - 1 == size and #cells.characters(tokens[2].text) == size
  if has_rows or (size and #tokens - 1 == size * size) then
    reader:note("line %d: %s was read as the size", source.line, table.remove(tokens, 1).text)
  end
  return tokens[1] and fold(tokens, reader)
end

---@type fun(lines: nqueens.parse.Row[]): nqueens.parse.Row[]
local function without_comments(lines)
  local kept = {}
  for _, line in ipairs(lines) do
    if not line.text:find("^%s*# ") then
      kept[#kept + 1] = line
    end
  end
  return kept
end

---@type fun(row: nqueens.parse.Row): boolean
local function has_word(row)
  return table.concat(row, " "):find("[A-Za-z][A-Za-z][A-Za-z]") ~= nil
end

---Whether a line is a header such as "10 10 2" for the rows below it. Above rows of three cells a
---header looks like a row, so there its position decides.
---@type fun(lines: nqueens.parse.Row[], index: integer): boolean
local function is_header(lines, index)
  local n, columns = stars.header(lines[index].text)
  local above, first = lines[index - 1], lines[index + 1]
  if not n or n ~= columns or not first or #first ~= n then
    return false
  end
  for below = index + 1, n == 3 and index + 3 or 0 do
    if not lines[below] or #lines[below] ~= 3 or lines[below].is_apart then
      return false
    end
  end
  local line = lines[index]
  local is_first = not above or line.is_apart or not above.may_be_row or #above ~= #line
  return is_first or n == 3 and index > 4 and lines[index - 4].is_header or false
end

---Flags the lines that may be rows. Returns the lines less the comments, and the usual width.
---@type fun(all: nqueens.parse.Row[], separator: string?): nqueens.parse.Row[], integer
local function find_rows(all, separator)
  local plain, kept, fitting, wordy = without_comments(all), {}, 0, 0
  local width = sheet.usual_width(#plain > 1 and plain or all)
  for _, row in ipairs(all) do
    if #row == width then
      fitting, wordy = fitting + 1, wordy + (has_word(row) and 1 or 0)
    end
  end
  for index, row in ipairs(all) do
    local after = row.text:match("^%s*#(.?)")
    local is_prose = (separator == " " or after == " ") and 2 * wordy < fitting and has_word(row)
    local has_spaces = not separator and table.concat(row):find("[\t ]")
    local is_comment = after
      and (row.text:find("[a-z][a-z]") or not after:find("%S") and after ~= separator)
    row.is_header = is_header(all, index)
    row.may_be_row = #row > 1 and not is_prose and not has_spaces and not row.is_header
    if not is_comment or #row == width and row.may_be_row then
      kept[#kept + 1] = row
    end
  end
  return kept, width
end

---For a text with no square grid: treats the lines of about the usual width as its rows, so that
---the refusal can say what is wrong with them.
---@type fun(lines: nqueens.parse.Row[], width: integer)
local function refuse_rows(lines, width)
  local rows, exact = {}, 0
  for _, row in ipairs(lines) do
    if row.may_be_row and #row == width then
      rows[#rows + 1], exact = row, exact + 1
    elseif row.may_be_row and math.abs(#row - width) <= 2 and not titles.stated_size(row) then
      rows[#rows + 1] = row
    end
  end
  if exact > 1 then
    to_puzzle(rows)
    local wording = "line %d: a line that is no row stands between the rows of this grid"
    report.refuse(wording, rows[1].line)
  end
end

---Groups neighboring rows of one width. Any other line stands alone.
---@type fun(lines: nqueens.parse.Row[]): table[]
local function runs_of(lines)
  local runs = {}
  for index, line in ipairs(lines) do
    local above = lines[index - 1]
    if above and above.may_be_row and line.may_be_row and #above == #line then
      table.insert(runs[#runs], line)
      runs[#runs].has_gaps = runs[#runs].has_gaps or line.is_apart
    else
      runs[#runs + 1] = { line }
    end
  end
  return runs
end

---The grids in a run of rows, if it holds whole ones and any blank lines stand between them.
---@type fun(run: table, usual: integer): nqueens.parse.Shape[]?
local function read_run(run, usual)
  local n, puzzles = #run[1], {}
  if #run == 1 or #run % n ~= 0 or n < SMALLEST_OF_MANY and #run > n and not run.has_gaps then
    return nil
  end
  for start = n + 1, #run, n do
    if run.has_gaps and not run[start].is_apart then
      return nil
    end
  end
  for start = 1, #run, n do
    puzzles[#puzzles + 1] = to_puzzle(table.move(run, start, start + n - 1, 1, {}))
  end
  local may_be_words = n < SMALLEST_OF_MANY and n ~= usual and (n == 2 or puzzles[1].is_draft)
  return not may_be_words and puzzles or nil
end

---Whether some cell is a puzzle, so that the lines are named puzzles and not rows.
---@type fun(lines: nqueens.parse.Row[]): boolean
local function have_puzzle_cell(lines)
  for _, line in ipairs(lines) do
    for _, cell in ipairs(line) do
      if #cell > LONGEST_PLAIN_LABEL and titles.resembles_puzzle(cell) then
        return true
      end
    end
  end
  return false
end

---A row to a line.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_rows(source, reader)
  local content, marks = player.separate(source, reader)
  if not content[2] then
    return nil
  end
  local lines, usual = find_rows(sheet.read(content, reader))
  if have_puzzle_cell(lines) then
    return nil
  end
  local puzzles, others = {}, {}
  for _, run in ipairs(runs_of(lines)) do
    local found = read_run(run, usual)
    if found then
      table.move(found, 1, #found, #puzzles + 1, puzzles)
    else
      table.move(run, 1, #run, #others + 1, others)
    end
  end
  if not puzzles[1] then
    return refuse_rows(lines, usual)
  end
  titles.skip(others, puzzles, reader)
  player.add_marks(puzzles, marks, reader)
  return puzzles
end

---A puzzle to a line, perhaps after its name. The longest line must be one.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_inline(source, reader)
  local content, marks = player.separate(source, reader)
  local lines, longest, count = without_comments(content), nil, 0
  for index, line in ipairs(lines) do
    line.name, line.body = titles.split_name(line.text)
    local is_heading = index == 1 and lines[2] and stars.header(line.text)
    if not is_heading and (not longest or #line.body > #longest.body) then
      longest = line
    end
    count = count + ((is_heading or titles.stated_size(line)) and 0 or 1)
  end
  local puzzles, others = {}, {}
  for _, line in ipairs(lines) do
    local puzzle, refusal = report.try(read_inline, line, reader:with({ notes = {} }))
    local is_row = puzzle and (puzzle.n == 1 or grid.is_one_row(puzzle))
    local has_more_rows = is_row and count > (puzzle.n < SMALLEST_OF_MANY and 1 or puzzle.n)
    if line == longest and has_more_rows then
      return nil
    end
    local has_rows = text.count(line.body, "[/|]") > 2 and not line.body:find("%l%l +%a")
    local is_sound = puzzle and puzzle.n > 2 and not (puzzle.is_folded and puzzle.is_draft)
    local has_cells = puzzle or refusal -- a line of separators alone has none, and counts as blank
    if has_cells and (line == longest or has_rows or is_sound) then
      puzzles[#puzzles + 1] = read_inline(line, reader)
      local stated = line.name and leftovers.skip_title(line.name, line.line, reader)
      puzzles[#puzzles].stars = stated and stated.stars
    elseif has_cells or line.name then
      others[#others + 1] = titles.row(line.text, line.line)
    end
  end
  if puzzles[1] then
    titles.skip(others, puzzles, reader)
    player.add_marks(puzzles, marks, reader)
  end
  return puzzles
end

return grid
