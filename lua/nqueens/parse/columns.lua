-- The formats that are made of numbers: columns, digits, numbered lists and 0/1 matrices.
local leftovers = require("nqueens.parse.leftovers")
local numbers = require("nqueens.parse.numbers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local columns = {}

local MAX_DIGITS = 9

---@type fun(list: integer[], first?: integer): number, number
local function bounds(list, first)
  local low, high = math.huge, -1
  for index = first or 1, #list do
    local value = list[index]
    low, high = value < low and value or low, value > high and value or high
  end
  return low, high
end

---@type fun(list: any[], first: integer, last?: integer): any[]
local function slice(list, first, last)
  return table.move(list, first, last or #list, 1, {})
end

---Makes a list count from 1, in place. `lines` places the entries when each has a line.
---@param list table
---@param line integer
---@param reader nqueens.parse.Reader
---@param lines? integer[]
---@return nqueens.parse.Shape
local function to_board(list, line, reader, lines)
  local n, low, high = #list, bounds(list)
  local function place(wanted)
    local index = 1
    while list[index] ~= wanted do
      index = index + 1
    end
    return ("line %d, entry %d"):format(lines and lines[index] or line, index)
  end
  if high > n then
    local wording = "%s: column %d is off the board, which has %s"
    report.refuse(wording, place(high), high, spelling.count(n, "row"))
  elseif low == 0 and high == n then
    local wording = "%s is 0 but %s is %d: count columns from 1 to %d, or from 0 to %d"
    report.refuse(wording, place(0), place(n), n, n, n - 1)
  elseif low == 0 then
    reader:note("line %d: the list holds a 0, so its columns were counted from 0", line)
    for index = 1, n do
      list[index] = list[index] + 1
    end
  end
  list.line, list.before, list.after = nil, nil, nil
  return { line = line, n = n, board = list }
end

---Refuses a row with more empty fields before it than the others have, since its first entry is
---missing.
---@type fun(block: nqueens.parse.Block, first: integer)
local function check_margin(block, first)
  local margin = math.huge
  for index = first, #block.rows do
    margin = math.min(margin, block.rows[index].before or 0)
  end
  for index = first, #block.rows do
    if (block.rows[index].before or 0) > margin then
      report.refuse("line %d, entry 1 is empty", block.lines[index])
    end
  end
end

---A board to a line.
---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read(block, reader)
  check_margin(block, 1)
  local shapes = {}
  for index, row in ipairs(block.rows) do
    shapes[index] = to_board(row, block.lines[index], reader)
  end
  return shapes
end

---Finds the rulers of a table: the first row under the top one, and whether one runs down the side.
---@type fun(rows: nqueens.parse.Numbers[]): integer, boolean
local function find_rulers(rows)
  local first = #rows[1] > 2 and rows[2] and numbers.is_ruler(rows[1]) and 2 or 1
  local side = {}
  for index = first, #rows do
    side[#side + 1] = rows[index][1]
  end
  return first, #side > 1 and numbers.is_ruler(side) and (first == 1 or #rows[2] > #rows[1])
end

---Whether a list has four columns or more, and each of them once.
---@type fun(list: integer[]): boolean
local function is_permutation(list)
  local seen, low, high = {}, bounds(list)
  for _, column in ipairs(list) do
    if seen[column] then
      return false
    end
    seen[column] = true
  end
  return #list > 3 and low <= 1 and high - low < #list
end

---Whether lines start with 1, 2, 3 and so on, and mostly go on with a permutation. They may then be
---numbered boards, or boards one row larger.
---@type fun(block: nqueens.parse.Block): boolean
function columns.are_numbered(block)
  local first, has_side = find_rulers(block.rows)
  if not has_side then
    return false
  end
  local sound = 0
  for index = first, #block.rows do
    sound = sound + (is_permutation(slice(block.rows[index], 2)) and 1 or 0)
  end
  return 2 * sound > #block.rows - first + 1
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_numbered(block, reader)
  local first, has_side = find_rulers(block.rows)
  local shapes = {}
  for index = has_side and first or 1, #block.rows do
    shapes[#shapes + 1] = to_board(slice(block.rows[index], 2), block.lines[index], reader)
  end
  reader:note("line %d: the first number of each line was skipped", block.lines[1])
  return shapes
end

---Whether most rows hold only 0 and 1. A majority is enough, so that a mistyped entry is refused as
---a fault in a matrix.
---@type fun(block: nqueens.parse.Block): boolean
function columns.is_matrix(block)
  local rows, binary, has_zero = block.rows, 0, false
  local has_side = select(2, find_rulers(rows)) and #rows > 2
  for _, row in ipairs(rows) do
    local low, high = bounds(row, has_side and 2 or 1)
    binary, has_zero = binary + (high <= 1 and 1 or 0), has_zero or high <= 1 and low == 0
  end
  return #rows > 1 and has_zero and binary * 2 > #rows
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_matrix(block, reader)
  local first, has_side = find_rulers(block.rows)
  local skipped = has_side and #block.rows > 2 and 1 or 0
  local drawn = { rows = {}, lines = slice(block.lines, first), gaps = {} }
  local n = #drawn.lines
  check_margin(block, first)
  for index = first, #block.rows do
    local row, cells = block.rows[index], {}
    if #row - skipped < n and (row.after or 0) > 0 and n <= #row + row.after then
      report.refuse("line %d, entry %d is empty", block.lines[index], #row + 1)
    end
    for column = skipped + 1, #row do
      if row[column] > 1 then
        local wording = "line %d, entry %d: %d is in a matrix that should hold only 0 and 1"
        report.refuse(wording, block.lines[index], column, row[column])
      end
      cells[column - skipped] = row[column] == 1 and "Q" or "."
    end
    drawn.rows[#drawn.rows + 1] = { cells = table.concat(cells) }
    drawn.gaps[#drawn.rows] = block.gaps[index]
  end
  return picture.read(drawn, reader)
end

---@type fun(row: nqueens.parse.Numbers|integer|string): integer|string
local function token_of(row)
  return type(row) == "table" and row[1] or row --[[@as integer|string]]
end

---A sheet with a 1 for each queen and its other cells empty has one number to a line.
---@type fun(block: nqueens.parse.Block): boolean
function columns.is_sparse(block)
  local has_margin = false
  for _, row in ipairs(block.rows) do
    if type(row) ~= "table" or row[1] ~= 1 or not row.before then
      return false
    end
    has_margin = has_margin or row.before > 0
  end
  return has_margin and #block.rows > 1
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_sparse(block, reader)
  reader:note("line %d: each 1 was read as a queen among empty cells", block.lines[1])
  for index, row in ipairs(block.rows) do
    -- A comma may end the line.
    local after = row.after == #block.rows - row.before and row.after - 1 or row.after
    block.rows[index] = { cells = ("."):rep(row.before) .. "Q" .. ("."):rep(after) }
  end
  return picture.read(block, reader)
end

---Whether the lines are single numbers of equal length, too large to be columns, so that each digit
---is a column or a square. The first line may give the size.
---@type fun(block: nqueens.parse.Block): boolean
function columns.are_digits(block)
  local rows = block.rows
  local width, too_large = #tostring(token_of(rows[#rows])), false
  local first = rows[2] and token_of(rows[1]) == width and 2 or 1
  for index = first, #rows do
    if #tostring(token_of(rows[index])) ~= width then
      return false
    end
    too_large = too_large or tonumber(token_of(rows[index])) > #rows
  end
  return width > 1 and (too_large or first == #rows)
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_digits(block, reader)
  reader:spend(#block.rows, block.lines[#block.rows])
  local spread = { rows = {}, lines = {}, gaps = {} }
  for index, row in ipairs(block.rows) do
    local token, line, list = tostring(token_of(row)), block.lines[index], {}
    if index == 1 and block.rows[2] and tonumber(token) == #tostring(token_of(block.rows[2])) then
      reader:note("line %d: %s was read as the board's size", line, token)
    else
      if #token > MAX_DIGITS and (token:find("[2-9]") or not block.rows[2]) then
        local wording = "line %d: %s has over %d digits: put spaces between the columns"
        report.refuse(wording, line, report.quote(token), MAX_DIGITS)
      elseif token:find("[2-9]") or not block.rows[2] then
        reader:note("line %d: each digit was read as a column", line)
      end
      for place = 1, #token do
        list[place] = token:byte(place) - ("0"):byte()
      end
      local place = #spread.rows + 1
      spread.rows[place], spread.lines[place], spread.gaps[place] = list, line, block.gaps[index]
    end
  end
  return reader:read("numbers", spread)
end

---The length of the paragraphs, if all are alike and could be boards; otherwise that of the whole.
---@type fun(list: integer[], gaps: table, skipped: integer): integer
local function paragraph_length(list, gaps, skipped)
  local length = 1
  while length < #list and not gaps[skipped + length + 1] do
    length = length + 1
  end
  for index = 2, #list do
    if ((index - 1) % length == 0) ~= (gaps[skipped + index] ~= nil) or list[index] > length then
      return #list
    end
  end
  return #list % length == 0 and list[1] <= length and length or #list
end

---A column to a line.
---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_column(block, reader)
  local list, lines, shapes = block.rows, block.lines, {}
  for index, row in ipairs(list) do
    list[index] = type(row) == "string" and numbers.whole(row, lines[index], 1) or token_of(row)
  end
  local word, high = block.neighbor, select(2, bounds(list))
  local is_missed = word and high > #list and (word.is_after_column or high == #list + 1)
  if word and (is_missed or #text.trim(word.text) == 1) then
    local quoted, rows = report.quote(text.trim(word.text)), spelling.count(#list, "row")
    report.refuse("line %d: %s is not a number, which leaves %s", word.line, quoted, rows)
  end
  -- 3, 1, 4, 2 is a whole board: what follows the 3 would not fit a size of 3.
  local has_size = #list > 1 and list[1] == #list - 1 and select(2, bounds(list, 2)) < #list
  if has_size then
    local size, line = table.remove(list, 1), table.remove(lines, 1)
    reader:note("line %d: %d was read as the board's size", line, size)
  end
  local length = paragraph_length(list, block.gaps, has_size and 1 or 0)
  reader:spend(#list // length, lines[#list])
  if length == #list then
    return { to_board(list, lines[1], reader, lines) }
  end
  reader:note("line %d: blank lines were read as separating boards", lines[1])
  for first = 1, #list, length do
    local last = first + length - 1
    shapes[#shapes + 1] =
      to_board(slice(list, first, last), lines[first], reader, slice(lines, first, last))
  end
  return shapes
end

---@type fun(source: string): boolean
function columns.is_r(source)
  return text.has(source, "[1") and source:find("%f[^\n\0] *%[1,?%] +%d") ~= nil
end

---R starts each line with the place of its first entry, so a long vector can be joined again.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function columns.read_r(source, reader)
  local block, list = { rows = {}, lines = {}, gaps = {} }, {}
  for number, line in text.lines(source) do
    local place, comma, rest = line:match("^ *%[(%d+)(,?)%]( +%d[%d ]*)$")
    if place then
      if comma == "," or place == "1" then
        list = {}
        reader:spend(1, number)
        table.insert(block.rows, list)
        table.insert(block.lines, number)
      elseif tonumber(place) ~= #list + 1 then
        local wording = "line %d: R numbers this entry %s, but it is entry %d"
        report.refuse(wording, number, report.quote(place), #list + 1)
      end
      for token in rest:gmatch("%d+") do
        list[#list + 1] = numbers.whole(token, number, #list + 1)
      end
    elseif not line:find("^ *[#>]") and not line:find("^ *%[[%[,][%d%[%], ]*$") then
      local title = line:match('^ *%[1%] +"(.*)" *$') or line
      if not leftovers.is_title(title) or leftovers.size(title) then
        report.refuse("line %d: %s is no part of what R prints", number, report.quote(line))
      end
      leftovers.skip_title(title, number, reader)
    end
  end
  return block.rows[1] and reader:read("numbers", block) or {}
end

return columns
