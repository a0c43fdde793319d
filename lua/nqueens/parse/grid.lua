-- The formats of region puzzles as text: a row to a line, or a puzzle to a line.
local cells = require("nqueens.parse.cells")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local sheet = require("nqueens.parse.sheet")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local grid = {}

-- Below this size, a word or a few titles could pass for a grid beside the real one.
local SMALLEST_OF_MANY = 4
-- A color such as 0xFF00FF00 is a label, but a longer cell may be a puzzle beside its name.
local LONGEST_PLAIN_LABEL = 10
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

---@type fun(rows: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape
local function to_puzzle(rows, reader)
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
  return labels.read(rows, reader)
end

---Tokens are the rows, or else every cell in reading order.
---@type fun(tokens: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape
local function fold(tokens, reader)
  local rows, line = sheet.split(tokens), tokens[1].line
  local n, width, agreeing = math.tointeger(math.sqrt(#tokens)), sheet.usual_width(rows)
  if (width == #rows and 2 * agreeing > #rows) or (width > 2 and not n) then
    return to_puzzle(rows, reader)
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
  local puzzle = to_puzzle(rows, reader)
  puzzle.is_folded = true
  return puzzle
end

---Among several lines or lists, whether cells that folded into a grid are more likely one row.
---@type fun(puzzle: nqueens.parse.Shape): boolean
function grid.is_one_row(puzzle)
  return puzzle.is_folded and (puzzle.is_draft or puzzle.n < SMALLEST_OF_MANY) or false
end

---The grid in a list, whose items are rows of labels or else strings.
---@type fun(items: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function grid.from_list(items, reader)
  return { (items[1].text and fold or to_puzzle)(items, reader) }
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
      return to_puzzle(rows, reader)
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

---Whether a text has as few different characters as a puzzle of its length has, give or take a
---slip. Names, dates and decimals do not count.
---@type fun(source: string): boolean
local function resembles_puzzle(source)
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
local function split_name(line)
  for _, pattern in ipairs(NAMED_LINES) do
    local name, rest = text.trim(line):match(pattern)
    if name and resembles_puzzle(rest) and not resembles_puzzle(name) then
      return name, rest
    end
  end
  return nil, line
end

---The rows that draw a player's marks, at the end of a run of drawn lines. A sheet's empty rows
---count only where their number leaves no doubt about which row is the first.
---@type fun(run: table[]): table[]?
local function rows_of_marks(run)
  local filled = {}
  for _, line in ipairs(run) do
    if not line.is_empty then
      filled[#filled + 1] = line
    end
  end
  local last = filled[1] and filled[#filled].drawn
  local n = last and #(last.framed or last.cells) or 0
  if n < 2 then
    return nil
  elseif #filled >= n then
    return table.move(filled, #filled - n + 1, #filled, 1, {})
  end
  local spacers = run[1].is_empty and not run[1].is_apart and 1 or 0
  return last.filler == " " and #run == n + spacers and table.move(run, 1 + spacers, #run, 1, {})
    or nil
end

---The lines that hold something, and the grids of a player's marks that stand among them.
---@type fun(source: string, reader: nqueens.parse.Reader): table[], nqueens.parse.Shape[]
local function content_of(source, reader)
  local lines, marks, run, previous, bytes = {}, {}, {}, 0, 0
  local function end_run()
    local rows = rows_of_marks(run)
    if rows and rows[1].bytes_above >= #rows * #rows then -- or else it is the grid
      local block = { rows = {}, lines = {}, gaps = {} }
      for index, row in ipairs(rows) do
        block.rows[index], block.lines[index] = row.drawn, row.line
      end
      while lines[#lines].line >= rows[1].line do
        lines[#lines] = nil
      end
      marks[#marks + 1] = picture.read(block, reader)[1]
    end
    run = {}
  end
  for number, line in text.lines(source) do
    if not (line:find("^%s*[+|][-=+|: ]*$") and line:find("[-=][-=]")) then -- a table's rule
      if not line:find("^%s*#") then
        line = line:match("^(.-)%s#%s%a%a") or line
      end
      local is_empty = not line:find('[^%s,;"]')
      local drawn = not line:find("%d") and picture.rows(line) or {}
      if #drawn == 1 then
        local row = { line = number, drawn = drawn[1], is_empty = is_empty, bytes_above = bytes }
        run[#run + 1], row.is_apart = row, previous < number - 1
      elseif not is_empty then
        end_run()
      end
      if not is_empty then
        local is_apart = lines[1] and lines[#lines].line < number - 1
        lines[#lines + 1] = { line = number, text = line, is_apart = is_apart }
        bytes = bytes + #line
      end
      previous = number
    end
  end
  end_run()
  return lines, marks
end

---Gives each grid of marks to the puzzle above it.
---@param puzzles nqueens.parse.Shape[]
---@param marks nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
local function add_marks(puzzles, marks, reader)
  local index = 0
  for _, drawn in ipairs(marks) do
    local marked = index
    while puzzles[index + 1] and puzzles[index + 1].line < drawn.line do
      index = index + 1
    end
    if index == marked or puzzles[index].n ~= drawn.n then
      report.refuse("line %d: these marks follow no grid of their size, %d", drawn.line, drawn.n)
    end
    reader:note("line %d: the marks were read as given queens and blocked cells", drawn.line)
    puzzles[index].queens, puzzles[index].blocked = drawn.queens, drawn.blocked
  end
end

---The size in a line such as "7", "7 7" or "n = 7".
---@type fun(other: nqueens.parse.Row): integer?
local function stated_size(other)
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

---Skips a title, which must be neither a puzzle with a slip in it, nor some of a player's marks.
---@type fun(other: nqueens.parse.Row, reader: nqueens.parse.Reader)
local function skip_title(other, reader)
  local is_puzzle, quoted = resembles_puzzle(other.text), report.quote(other.text)
  for word in other.text:gmatch("[^%s,;]+") do
    is_puzzle = is_puzzle or resembles_puzzle(word)
  end
  if is_puzzle or split_name(other.text) then
    local wording = "line %d: %s looks like a puzzle, but is mistyped or laid out unlike the others"
    report.refuse(wording, other.line, quoted)
  elseif other.text:find("[,;\t.]") and (picture.cells(other.text) or ""):find("[Qx]") then
    local wording = 'line %d: the marks %s are in no whole picture: draw each empty cell as "."'
    report.refuse(wording, other.line, quoted)
  end
  leftovers.skip_title(other.text, other.line, reader)
end

---Accounts for the lines that are in no grid. A size is that of the grid below, or else the last.
---@param others nqueens.parse.Row[]
---@param puzzles nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
local function skip_others(others, puzzles, reader)
  local is_label, below, alike = labels_in(others[1] and puzzles or {}), 1, 0
  for index, other in ipairs(others) do
    while puzzles[below] and puzzles[below].line < other.line do
      below = below + 1
    end
    local puzzle = puzzles[below] or puzzles[#puzzles]
    local size = puzzles[below] and stated_size(other) or leftovers.size(other.text)
    local is_like_last = index > 1 and #other > 2 and #other == #others[index - 1]
    alike = is_like_last and not other.text:find("%l%l +%a") and alike + 1 or 0
    if size then
      reader:note("line %d: %d was read as the size", other.line, size)
      leftovers.check_size(puzzle, size, other.line)
    elseif alike == 2 or is_stray_row(other, is_label, puzzle.n) then
      local wording = "line %d: %s looks like a row, but does not fit the grid of %s"
      report.refuse(wording, other.line, report.quote(other.text), spelling.count(puzzle.n, "row"))
    elseif not other.text:find("^%s*#") then
      skip_title(other, reader)
    end
  end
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
  for _, row in ipairs(all) do
    local after = row.text:match("^%s*#(.?)")
    local is_prose = (separator == " " or after == " ") and 2 * wordy < fitting and has_word(row)
    local has_spaces = not separator and table.concat(row):find("[\t ]")
    local is_comment = after
      and (row.text:find("[a-z][a-z]") or not after:find("%S") and after ~= separator)
    row.may_be_row = #row > 1 and not is_prose and not has_spaces
    if not is_comment or #row == width and row.may_be_row then
      kept[#kept + 1] = row
    end
  end
  return kept, width
end

---With no square grid in the text, takes the rows of about the usual width, to name their fault.
---@type fun(lines: nqueens.parse.Row[], width: integer, reader: nqueens.parse.Reader)
local function refuse_rows(lines, width, reader)
  local rows, exact = {}, 0
  for _, row in ipairs(lines) do
    if row.may_be_row and #row == width then
      rows[#rows + 1], exact = row, exact + 1
    elseif row.may_be_row and math.abs(#row - width) <= 2 and not stated_size(row) then
      rows[#rows + 1] = row
    end
  end
  if exact > 1 then
    to_puzzle(rows, reader)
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
---@type fun(run: table, usual: integer, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
local function read_run(run, usual, reader)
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
    puzzles[#puzzles + 1] = to_puzzle(table.move(run, start, start + n - 1, 1, {}), reader)
  end
  local may_be_words = n < SMALLEST_OF_MANY and n ~= usual and (n == 2 or puzzles[1].is_draft)
  return not may_be_words and puzzles or nil
end

---Whether some cell is a puzzle, so that the lines are named puzzles and not rows.
---@type fun(lines: nqueens.parse.Row[]): boolean
local function have_puzzle_cell(lines)
  for _, line in ipairs(lines) do
    for _, cell in ipairs(line) do
      if #cell > LONGEST_PLAIN_LABEL and resembles_puzzle(cell) then
        return true
      end
    end
  end
  return false
end

---A row to a line.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_rows(source, reader)
  local content, marks = content_of(source, reader)
  if not content[2] then
    return nil
  end
  local lines, usual = find_rows(sheet.read(content, reader))
  if have_puzzle_cell(lines) then
    return nil
  end
  local puzzles, others = {}, {}
  for _, run in ipairs(runs_of(lines)) do
    local found = read_run(run, usual, reader)
    if found then
      table.move(found, 1, #found, #puzzles + 1, puzzles)
    else
      table.move(run, 1, #run, #others + 1, others)
    end
  end
  if not puzzles[1] then
    return refuse_rows(lines, usual, reader)
  end
  skip_others(others, puzzles, reader)
  add_marks(puzzles, marks, reader)
  return puzzles
end

---A puzzle to a line, perhaps after its name. The longest line must be one.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_inline(source, reader)
  local content, marks = content_of(source, reader)
  local lines, longest, count = without_comments(content), nil, 0
  for _, line in ipairs(lines) do
    line.name, line.body = split_name(line.text)
    if not longest or #line.body > #longest.body then
      longest = line
    end
    count = count + (stated_size(line) and 0 or 1)
  end
  local puzzles, others = {}, {}
  for _, line in ipairs(lines) do
    local puzzle = report.try(read_inline, line, reader:with({ notes = {} }))
    local is_row = puzzle and (puzzle.n == 1 or grid.is_one_row(puzzle))
    local has_more_rows = is_row and count > (puzzle.n < SMALLEST_OF_MANY and 1 or puzzle.n)
    if line == longest and has_more_rows then
      return nil
    end
    local has_rows = text.count(line.body, "[/|]") > 2 and not line.body:find("%l%l +%a")
    local is_sound = puzzle and puzzle.n > 2 and not (puzzle.is_folded and puzzle.is_draft)
    if line == longest or has_rows or is_sound then
      puzzles[#puzzles + 1] = read_inline(line, reader)
      if line.name then
        leftovers.skip_title(line.name, line.line, reader)
      end
    else
      local other = cells.split((line.text:gsub("[/|,;]", ""))) --[[@as nqueens.parse.Row]]
      others[#others + 1], other.line, other.text = other, line.line, line.text
    end
  end
  if puzzles[1] then
    skip_others(others, puzzles, reader)
    add_marks(puzzles, marks, reader)
  end
  return puzzles
end

return grid
