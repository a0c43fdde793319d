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

---@type fun(rows: nqueens.parse.Row[], reader: nqueens.parse.Reader): nqueens.parse.Shape
local function to_puzzle(rows, reader)
  local width = sheet.usual_width(rows)
  if width > sheet.MAX_SIZE then
    report.refuse(
      "line %d: a row of %d cells is over the limit of %d",
      rows[1].line,
      width,
      sheet.MAX_SIZE
    )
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
    rows[#rows + 1] = (index - 1) % n == 0 and { line = line } or nil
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
    tokens[#tokens + 1] = (index > 1 or word ~= "") and { line = line, text = word } or nil
  end
  return tokens
end

---@type fun(source: nqueens.parse.Row, reader: nqueens.parse.Reader): nqueens.parse.Shape?
local function read_inline(source, reader)
  local content = source.text:match("^.*[^%s,;|/]") or source.text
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

---The lines that hold something, and the grids of a player's marks that stand among them.
---@param source string
---@param reader nqueens.parse.Reader
---@return nqueens.parse.Row[]
---@return nqueens.parse.Shape[]
local function content_of(source, reader)
  local lines, marks, drawn = {}, {}, {}
  local function end_drawing()
    local n = drawn[1] and #(drawn[#drawn].framed or drawn[#drawn].cells) or 0
    if n >= SMALLEST_OF_MANY and #drawn >= n and #lines > n then
      local block =
        { rows = table.move(drawn, #drawn - n + 1, #drawn, 1, {}), lines = {}, gaps = {} }
      for row = n, 1, -1 do
        block.lines[row] = table.remove(lines).line
      end
      marks[#marks + 1] = picture.read(block, reader)[1]
    end
    drawn = {}
  end
  for number, line in text.lines(source) do
    local is_rule = line:find("^%s*[+|][-=+|: ]*$") and line:find("[-=][-=]")
    if line:find('[^%s,;"]') and not is_rule then
      line = line:sub(1, (not line:find("^%s*#") and line:find("%s#%s%a%a") or 0) - 1)
      local rows = not line:find("%d") and picture.rows(line) or {}
      if #rows ~= 1 then
        end_drawing()
      end
      drawn[#drawn + 1] = #rows == 1 and rows[1] or nil
      lines[#lines + 1] =
        { line = number, text = line, is_apart = lines[1] and lines[#lines].line < number - 1 }
    end
  end
  end_drawing()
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

---The size in a line such as "7", "7 7" or "n = 7". A third number is the stars in a row.
---@type fun(other: nqueens.parse.Row): integer?
local function stated_size(other)
  local plain = text.trim((other.text:gsub('[%s,;"]+', " ")))
  local size, stars = plain:match("^(%d%d?) %1 (%d)$")
  if stars then
    leftovers.check_stars(stars, other.line)
  end
  size = size or plain:match("^(%d%d?) %1$") or plain:match("^%d%d?$")
  return tonumber(size) or leftovers.size(other.text, other.line)
end

---Accounts for the lines that are in no grid. One made almost wholly of labels is a stray row.
---@param others nqueens.parse.Row[]
---@param puzzles nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
local function skip_others(others, puzzles, reader)
  local is_label, below, alike = {}, 1, 0
  for _, puzzle in ipairs(others[1] and puzzles or {}) do
    for _, row in ipairs(puzzle.grid) do
      for _, label in ipairs(row) do
        is_label[label] = true
      end
    end
  end
  for index, other in ipairs(others) do
    while puzzles[below] and puzzles[below].line < other.line do
      below = below + 1
    end
    local size, known, n =
      puzzles[below] and stated_size(other), 0, (puzzles[below] or puzzles[#puzzles]).n
    for _, cell in ipairs(other) do
      known = known + (is_label[cell] and 1 or 0)
    end
    alike = index > 1
        and #other == #others[index - 1]
        and #other > 2
        and not other.text:find("%l%l +%a")
        and alike + 1
      or 0
    if size then
      reader:note("line %d: %d was read as the size", other.line, size)
      leftovers.check_size(puzzles[below], size, other.line)
    elseif known == #other or (4 * known >= 3 * #other and #other >= n - 2) or alike == 2 then
      local wording = "line %d: %s looks like a row, but does not fit the grid of %s"
      report.refuse(wording, other.line, report.quote(other.text), spelling.count(n, "row"))
    elseif not other.text:find("^%s*#") then
      leftovers.size(other.text, other.line)
      leftovers.skip_title(other.text, other.line, reader)
    end
  end
end

---Returns the lines less the comments, a test for those that may be rows, and the usual width.
---@param all nqueens.parse.Row[]
---@param separator string?
---@return nqueens.parse.Row[]
---@return (fun(row: any): boolean)
---@return integer
local function find_rows(all, separator)
  local plain, kept, fitting, wordy = {}, {}, 0, 0
  for _, row in ipairs(all) do
    plain[#plain + 1] = not row.text:find("^%s*# ") and row or nil
  end
  local width = sheet.usual_width(#plain > 1 and plain or all)
  local function has_word(row)
    return table.concat(row, " "):find("[A-Za-z][A-Za-z][A-Za-z]") ~= nil
  end
  for _, row in ipairs(all) do
    fitting, wordy =
      fitting + (#row == width and 1 or 0), wordy + (#row == width and has_word(row) and 1 or 0)
  end
  local function may_be_row(row)
    local is_prose = (separator == " " or row.text:find("^%s*# "))
      and 2 * wordy < fitting
      and has_word(row)
    return #row > 1 and not is_prose and (separator ~= nil or not table.concat(row):find("[\t ]"))
  end
  for _, row in ipairs(all) do
    local after = row.text:match("^%s*#(.?)")
    local is_comment = after
      and (row.text:find("[a-z][a-z]") or not after:find("%S") and after ~= separator)
    kept[#kept + 1] = (#row == width and may_be_row(row) or not is_comment) and row or nil
  end
  return kept, may_be_row, width
end

---With no square grid in the text, takes the rows of about the usual width, to name their fault.
---@param lines nqueens.parse.Row[]
---@param is_row (fun(row: any): boolean)
---@param width integer
---@param reader nqueens.parse.Reader
local function refuse_rows(lines, is_row, width, reader)
  local rows, exact = {}, 0
  for _, row in ipairs(lines) do
    exact = exact + (is_row(row) and #row == width and 1 or 0)
    local is_near = is_row(row) and math.abs(#row - width) <= 2 and not stated_size(row)
    rows[#rows + 1] = (is_near or is_row(row) and #row == width) and row or nil
  end
  if exact > 1 then
    to_puzzle(rows, reader)
    report.refuse(
      "line %d: a line that is no row stands between the rows of this grid",
      rows[1].line
    )
  end
end

---A row to a line. A run of rows of one width holds whole grids, with blank lines between them.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_rows(source, reader)
  local content, marks = content_of(source, reader)
  if not content[2] then
    return nil
  end
  local lines, may_be_row, usual = find_rows(sheet.read(content, reader))
  local puzzles, others, first = {}, {}, 1
  while lines[first] do
    local n, last, gaps = #lines[first], first, 0
    while
      may_be_row(lines[first])
      and lines[last + 1]
      and #lines[last + 1] == n
      and may_be_row(lines[last + 1])
    do
      last, gaps = last + 1, gaps + (lines[last + 1].is_apart and 1 or 0)
    end
    local count = last - first + 1
    local is_whole = count > 1
      and count % n == 0
      and (n >= SMALLEST_OF_MANY or n == usual and (count == n or gaps > 0))
    for start = first + n, is_whole and gaps > 0 and last or 0, math.max(n, 1) do
      is_whole = is_whole and lines[start].is_apart == true
    end
    for start = first, is_whole and last or 0, math.max(n, 1) do
      puzzles[#puzzles + 1] = to_puzzle(table.move(lines, start, start + n - 1, 1, {}), reader)
    end
    table.move(lines, first, is_whole and 0 or last, #others + 1, others)
    first = last + 1
  end
  if not puzzles[1] then
    return refuse_rows(lines, may_be_row, usual, reader)
  end
  skip_others(others, puzzles, reader)
  add_marks(puzzles, marks, reader)
  return puzzles
end

---A puzzle to a line. The longest line must be one.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
function grid.read_inline(source, reader)
  local content, marks = content_of(source, reader)
  local lines, longest, plain = {}, nil, 0
  for _, line in ipairs(content) do
    lines[#lines + 1] = not line.text:find("^%s*# ") and line or nil
    longest = lines[#lines] == line and (not longest or #line.text > #longest.text) and line
      or longest
    plain = plain + (lines[#lines] == line and not stated_size(line) and 1 or 0)
  end
  local puzzles, others = {}, {}
  for _, line in ipairs(lines) do
    local puzzle = report.try(read_inline, line, reader:with({ notes = {} }))
    local is_sure = line == longest
      or text.count(line.text, "[/|]") > 2 and not line.text:find("%l%l +%a")
    if
      line == longest
      and plain > 1
      and puzzle
      and grid.is_one_row(puzzle)
      and (puzzle.n < SMALLEST_OF_MANY or plain > puzzle.n)
    then
      return nil
    elseif is_sure or puzzle and puzzle.n > 2 and not grid.is_one_row(puzzle) then
      puzzles[#puzzles + 1] = read_inline(line, reader)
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
