-- Accounts for a text line by line: each is a row, a literal, a comment, a size or a plain title.
local Blocks = require("nqueens.parse.blocks")
local labels = require("nqueens.parse.labels")
local leftovers = require("nqueens.parse.leftovers")
local literal = require("nqueens.parse.literal")
local numbers = require("nqueens.parse.numbers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local squares = require("nqueens.parse.squares")
local text = require("nqueens.parse.text")

local lines = {}

---Where a literal opens: at the start of the line, or after a label, a name or a call.
---@type fun(line: string): integer?
local function literal_start(line)
  local start = line:match("^[^#=\"'{]*=[%s%w_.!]*()[%[{(]") or line:match("^[^#%[{(]*()[%[{(]")
  if start then
    local label = line:sub(1, start - 1):gsub("%[%d*%]", ""):gsub("^%W*[Qq] *[:=]", "")
    return not leftovers.has_data(label) and leftovers.has_data(line:sub(start)) and start or nil
  end
end

---In a puzzle a bracket can be a label, so there a literal must open a line or a value.
---@type fun(source: string): boolean
function lines.have_literal(source)
  for _, line in text.lines(source) do
    local rest = line:match("^%s*[%[{(](.*)")
      or line:match("^[^#=:]*[=:]%s*[%w_.]*[%[{(](.*)")
      or line:match("^%s*return%s*{(.*)")
      or line:match("^%s*[%w_.]+%((%[.*)")
    rest = rest and rest:gsub("^%s*[-/#][-/ ].*", "") -- less any comment
    if rest and (not rest:find("%S") or rest:find("[\"',]") or rest:find("^%[.*%s")) then
      return literal_start(line) ~= nil
    end
  end
  return false
end

---Reads literals to the end of the line on which the last one closes.
---@type fun(cursor: nqueens.parse.Cursor, blocks: nqueens.parse.Blocks)
local function read_literals(cursor, blocks)
  local mark = literal.peek(cursor)
  while mark ~= "" and mark ~= "\n" and mark ~= "#" do
    if mark:find("[%[{(]") then
      local line = cursor.line
      blocks:add("literals", literal.read(cursor), line)
    elseif mark:find("[,;.]") then
      cursor.at = cursor.at + 1
    else
      local rest = report.quote(cursor.source:match("^[^\n]*", cursor.at))
      report.refuse("line %d: %s follows a list, and cannot be read", cursor.line, rest)
    end
    mark = literal.peek(cursor)
  end
end

---A comment must not take the rest of a row with it.
---@type fun(line: string, number: integer)
local function check_comment(line, number)
  local before, comment = line:match("^([^#]*)(#.*)")
  if not comment then
    return
  end
  local cell = comment:match("^#[%u/0!?#]*")
  local is_error = labels.is_error(cell) and not comment:find("^%s*%a", #cell + 1)
  if before:find("[Q.] ?$") and not comment:find("[^#Q._ -]") then
    report.refuse('line %d: "#" starts a comment, so draw empty squares as "."', number)
  elseif before:find("%a%a ?$") and comment:find("^#%d") and leftovers.has_data(comment) then
    report.refuse('line %d: "#" starts a comment, so leave it out of the label', number)
  elseif is_error or comment:find("^#+[,;]") then
    report.refuse("line %d: %s is a spreadsheet's error, not a value", number, report.quote(cell))
  end
end

---Writes [Q][ ][ ] as the row of a table.
---@type fun(line: string): string
local function without_cell_brackets(line)
  local row, cells = line:gsub("([%[(]) +", "%1"):gsub("[%[(]([^%s%[%](),]*) *[%])] *", "|%1")
  local is_row = cells > 1 and not row:find("[%[%](){},]") and not row:find("|[%a%d][%a%d]")
  return is_row and row .. "|" or line
end

---Blanks the aside in a label such as "Solution (from 0):", which is no list. Places are kept.
---@type fun(line: string): string
local function without_aside(line)
  local label, aside, rest = line:match("^(%a%a[%w ]*)(%b())( *[:=].*)")
  local is_aside = aside and not leftovers.has_data(aside) and leftovers.has_data(rest)
  return is_aside and label .. (" "):rep(#aside) .. rest or line
end

---What follows "Solution 3:", "board =" or "3)". A lone number there is a figure, unless its
---digits are a board's columns.
---@type fun(line: string): string?
local function after_label(line)
  local label, rest = line:match("^([^%a:=]*%a[^:=]*)[:=](.*)")
  rest = rest
    or line:match("^%s*%d+[:)]%s(.*)")
    or not line:find("%d%.%s.*%d%.") and line:match("^%s*%d+%.%s+(%d+[%s,]+%d.*)")
  if not rest or label and not label:find("^%W*[Qq] *$") and leftovers.has_data(label) then
    return nil
  end
  local digits = rest:match("^%s*(%d%d%d%d+)%s*$")
  if digits then
    local is_named = not label or label:find("%d *$") or text.lower(label):find("^ *board *$")
    local is_board = not digits:find("[^0-" .. #digits % 10 .. "]")
    return is_board and (is_named or not digits:find("(%d).*%1")) and rest or nil
  end
  local is_date = rest:find("^%s*%d+[-/:.]%d+%f[%D][-/:.]?%d*%f[^%d/:.-]")
  local is_row = rest:find("[^%s,;][%s,;/]+[^%s,;]") or picture.has_queen(rest)
  return is_row and not is_date and rest or nil
end

---A table's heading such as q1,q2,q3, which looks like squares.
---@type fun(names: nqueens.parse.Name[]): boolean
local function is_heading(names)
  local ranks = {}
  for index, name in ipairs(names) do
    ranks[index] = name.column == names[1].column and name.rank or -1
  end
  return #names > 1 and numbers.is_ruler(ranks)
end

---Adds a line that is a row of a board, and says whether it was one.
---@type fun(line: string, cursor: nqueens.parse.Cursor, blocks: nqueens.parse.Blocks): boolean
local function read_row(line, cursor, blocks)
  local is_literal = line:find("[%[{(]") and not picture.cells(line:match("^[^,'\"]*$") or "?")
  local is_column_name = line:find('^"?x"?$') and cursor.source:find("^[^\n]*\n%d", cursor.at)
  if is_literal or is_column_name then
    return false
  end
  local rest = after_label(line)
  local kind, row = Blocks.lex(rest or line, cursor.line, blocks.reader)
  if kind == "names" and is_heading(row) and cursor.source:find('^[^\n]*\n%s*"?%d', cursor.at) then
    blocks.reader:note("line %d: skipped a heading", cursor.line)
  elseif kind then
    blocks:add_line(kind, row, cursor.line)
    blocks.block.labeled = kind == "number" and rest and line or nil
  end
  return kind ~= nil
end

---@type fun(line: string, number: integer, blocks: nqueens.parse.Blocks)
local function read_title(line, number, blocks)
  local reader = blocks.reader
  local is_title = leftovers.is_title(line) or squares.heading(line) or line:find('^"?x"?$')
  if reader.wants == "squares" and line:find("^%s*%a%d") then
    squares.refuse_bad_token(line, number, true)
  elseif reader.wants ~= "puzzle" and not is_title then
    local rest = after_label(line) or line
    picture.refuse_bad_token(rest, number)
    squares.refuse_bad_token(rest, number, reader.n ~= nil and not rest:find("%d[ ,;]+%d"))
    if not rest:find("%a%a +%a%a") and not rest:find("[%[%]{}]") then
      numbers.read(rest, number)
    end
    report.refuse("line %d: %s cannot be read, and is no plain title", number, report.quote(line))
  end
  blocks.statements[#blocks.statements + 1] = leftovers.skip_title(line, number, reader)
  blocks:flush()
  blocks.block.title = line
end

---Whether a line is a comment of source code. Dashes may also draw empty squares.
---@type fun(line: string): boolean
local function is_source_comment(line)
  return line:find("^%s*//") ~= nil or line:find("^%s*%-%- ") ~= nil and not picture.rows(line)
end

---Passes over JavaScript's `import { a } from "b"`, whose braces are no list, if it starts here.
---@type fun(cursor: nqueens.parse.Cursor, reader: nqueens.parse.Reader): boolean
local function skip_import(cursor, reader)
  local import = cursor.source:match("^import%s+{[%w_,%s]*}%s*from", cursor.at)
  if import then
    reader:note("line %d: skipped an import", cursor.line)
    cursor.line, cursor.at = cursor.line + text.count(import, "\n"), cursor.at + #import
  end
  return import ~= nil
end

---Reads one line, or a literal that starts on it.
---@type fun(line: string, cursor: nqueens.parse.Cursor, blocks: nqueens.parse.Blocks)
local function read_line(line, cursor, blocks)
  local number, is_puzzle, block = cursor.line, blocks.reader.wants == "puzzle", blocks.block
  local bare = line:match("^[^#]*")
  local row = is_puzzle and bare or without_cell_brackets(bare)
  local size = leftovers.size(bare) or is_puzzle and tonumber(line:match("^ *(%d%d?) *$"))
  local start = row == bare and literal_start(line)
  if not start or picture.cells(bare) then
    check_comment(line, number)
  end
  local word = bare:find("^%s*[^%s%d,;]+[%s,;]*$") and { line = number, text = bare } or nil
  if word and block.kind == "number" and block.lines[#block.rows] == number - 1 then
    block.neighbor, word.is_after_column = word, true
  end
  if not bare:find("%S") then
    blocks:gap("blank")
  elseif size then
    blocks:set_size(size, number)
  elseif picture.is_frame(bare) then
    blocks:gap("rule")
  elseif not is_puzzle and read_row(row, cursor, blocks) then
    return
  elseif start then
    cursor.at = cursor.at + start - 1
    read_literals(cursor, blocks)
  elseif bare:find('[^%s,;"]') then
    read_title(bare, number, blocks)
    blocks.block.neighbor = word
  end
end

---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function lines.read(source, reader)
  local cursor, blocks = leftovers.cursor(source, reader), Blocks.new(reader)
  while cursor.at <= #source do
    local line = source:sub(cursor.at, (source:find("\n", cursor.at, true) or 0) - 1)
    local is_plain = reader.wants ~= "puzzle" and line:match("^%d[%d ]*()") == #line + 1
    if is_plain and #line < 10 and line:find("^[1-9]%d*$") then -- quick ways through long files
      blocks:add("number", tonumber(line), cursor.line)
    elseif is_plain then
      local kind, row = Blocks.lex(line, cursor.line, reader)
      blocks:add_line(kind --[[@as nqueens.parse.Kind]], row, cursor.line)
    elseif line == "" then
      blocks:gap("blank")
    elseif not is_source_comment(line) and not skip_import(cursor, reader) then
      read_line(without_aside(leftovers.without_tag(line)), cursor, blocks)
    end
    cursor.at, cursor.line = (source:find("\n", cursor.at, true) or #source) + 1, cursor.line + 1
  end
  return blocks:finish()
end

return lines
