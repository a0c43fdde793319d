-- Decides what lines of numbers mean: one board, several, a 0/1 matrix, or pairs.
local numbers = require("nqueens.parse.numbers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local squares = require("nqueens.parse.squares")
local text = require("nqueens.parse.text")

local lists = {}

local MAX_DIGITS = 9

local function digits_of(token)
  local list = {}
  for digit in tostring(token):gmatch("%d") do
    list[#list + 1] = tonumber(digit)
  end
  return list
end

local function lone_number(run, index)
  local row = run.rows[index]
  return math.type(row) and row or numbers.read(row, run.lines[index])[1]
end

local function bounds(list, first, last)
  local low, high = math.huge, -1
  for index = first or 1, last or #list do
    local value = list[index]
    low, high = value < low and value or low, value > high and value or high
  end
  return low, high
end

-- Makes a list count from 1, in place. `lines` places the entries when each has a line.
local function to_board(list, line, notes, lines)
  local n = #list
  local low, high = bounds(list)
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
    notes:add("line %d: the list holds a 0, so its columns were counted from 0", line)
    for index = 1, n do
      list[index] = list[index] + 1
    end
  end
  return { line = line, board = list }
end

local function is_lone(row)
  return type(row) ~= "table"
end

local function are_lone(rows)
  for index = 1, #rows do
    if not is_lone(rows[index]) then
      return false
    end
  end
  return true
end

-- Lone tokens of one length, too large to be columns, hold a column or a square to a digit.
local function are_digit_rows(rows, first)
  local width, too_large = #tostring(rows[#rows]), false
  for index = first, #rows do
    if #tostring(rows[index]) ~= width then
      return false
    end
    too_large = too_large or tonumber(rows[index]) > #rows
  end
  return width > 1 and (too_large or first == #rows)
end

local function drop_first(run)
  table.remove(run.rows, 1)
  table.remove(run.lines, 1)
  local gaps = {}
  for index in pairs(run.gaps) do
    gaps[index - 1] = true
  end
  run.gaps = gaps
end

local function drop_size_line(run, notes)
  notes:add("line %d: %d was read as the board's size", run.lines[1], lone_number(run, 1))
  drop_first(run)
end

-- The length of the blocks between blank lines, if all are alike and could be boards.
local function block_length(run)
  local rows, length, blocks = run.rows, #run.rows, 1
  for index in pairs(run.gaps) do
    if index > 1 and index <= #rows then
      length, blocks = math.min(length, index - 1), blocks + 1
    end
  end
  for index in pairs(run.gaps) do
    if index > 1 and (index - 1) % length ~= 0 then
      return #rows
    end
  end
  return blocks * length == #rows and select(2, bounds(rows)) <= length and length or #rows
end

-- A sheet with a 1 for each queen and its other cells empty has one number to a line too.
local function sparse_matrix(run)
  local board = {}
  for row, value in ipairs(run.rows) do
    local fields = value == 1 and (run.padded[run.lines[row]] or ""):gsub("[^,;\t1]", "")
    if not fields or #fields ~= #run.rows then
      return nil
    end
    board[row] = fields:find("1")
  end
  return board
end

local function read_column(run, shapes, notes)
  local rows = run.rows
  for index = 1, #rows do
    rows[index] = lone_number(run, index)
  end
  local board = sparse_matrix(run)
  if board then
    run.spend(1, run.lines[1])
    notes:add("line %d: each 1 was read as a queen among empty cells", run.lines[1])
    shapes[#shapes + 1] = { line = run.lines[1], board = board }
    return
  end
  local _, high = bounds(rows)
  local stray = run.stray or (high == #rows + 1 and run.lead)
  if stray and high > #rows then
    local wording = "line %d: %s is not a number, which leaves %s: too few for column %d"
    local quoted = report.quote(text.trim(stray.piece))
    report.refuse(wording, stray.line, quoted, spelling.count(#rows, "row"), high)
  end
  -- 3, 1, 4, 2 is a whole board: what follows the 3 would not fit a size of 3.
  if #rows > 1 and rows[1] == #rows - 1 and select(2, bounds(rows, 2)) < #rows then
    drop_size_line(run, notes)
  end
  local length = block_length(run)
  run.spend(#rows // length, run.lines[#rows])
  if length == #rows then
    shapes[#shapes + 1] = to_board(rows, run.lines[1], notes, run.lines)
    return
  end
  notes:add("line %d: blank lines were read as separating boards", run.lines[1])
  for first = 1, #rows, length do
    local lines = table.move(run.lines, first, first + length - 1, 1, {})
    local list = table.move(rows, first, first + length - 1, 1, {})
    shapes[#shapes + 1] = to_board(list, lines[1], notes, lines)
  end
end

local function spread_digits(run, first, notes)
  run.spend(#run.rows - first + 1, run.lines[#run.rows])
  for index = first, #run.rows do
    local token, line = tostring(run.rows[index]), run.lines[index]
    if token:find("[2-9]") or first == #run.rows then
      if #token > MAX_DIGITS then
        local wording = "line %d: %s has over %d digits: put spaces between the columns"
        report.refuse(wording, line, report.quote(token), MAX_DIGITS)
      end
      notes:add("line %d: each digit was read as a column", line)
    end
    run.rows[index] = digits_of(token)
  end
end

-- A matrix saved with its index: a ruler above, and another down the left.
local function drop_rulers(run)
  local rows, labels = run.rows, {}
  local width = #rows[1]
  if width < 3 or width ~= #rows - 1 or not numbers.is_ruler(rows[1]) then
    return
  end
  for index = 2, #rows do
    if #rows[index] < width or select(2, bounds(rows[index], #rows[index] - width + 1)) > 1 then
      return
    end
    labels[index - 1] = #rows[index] == width + 1 and rows[index][1] or -1
  end
  drop_first(run)
  if numbers.is_ruler(labels) then
    for _, row in ipairs(rows) do
      table.remove(row, 1)
    end
  end
end

-- Most rows decide, so that one mistyped entry is refused as part of a matrix.
local function is_matrix(rows)
  local binary, has_zero = 0, false
  for _, row in ipairs(rows) do
    local low, high = bounds(row)
    if high <= 1 then
      binary, has_zero = binary + 1, has_zero or low == 0
    end
  end
  return #rows > 1 and has_zero and binary * 2 > #rows
end

local function are_pairs(rows)
  local beyond_two = false
  for _, row in ipairs(rows) do
    if #row ~= 2 then
      return false
    end
    beyond_two = beyond_two or row[1] > 2 or row[2] > 2
  end
  return beyond_two and #rows > 2
end

-- Refuses a row that an empty first cell makes shorter than the widest. An empty last cell is a
-- fault only in a matrix: a sheet of boards of different sizes pads the smaller ones.
local function check_ends(run, matrix)
  local rows, widest = run.rows, 1
  for index, row in ipairs(rows) do
    widest = #row > #rows[widest] and index or widest
  end
  local model = run.padded[run.lines[widest]] or ""
  local margin, is_padded = #model:match("^[,;\t]*"), model:find("[,;\t]$")
  for index, row in ipairs(rows) do
    local line = run.lines[index]
    local piece = #row < #rows[widest] and run.padded[line]
    if piece and #piece:match("^[,;\t]*") > margin then
      report.refuse("line %d, entry 1 is empty", line)
    elseif piece and matrix and piece:find("[,;\t]$") and not is_padded then
      report.refuse("line %d, entry %d is empty", line, #row + 1)
    end
  end
end

-- Padding on every row hides an empty first or last column, which leaves the matrix one short.
local function check_outer_columns(run)
  local rows, before, after = run.rows, true, true
  for index, row in ipairs(rows) do
    local piece = #row == #rows - 1 and run.padded[run.lines[index]] or ""
    before = before and piece:find("^[,;\t]") ~= nil
    after = after and piece:find("[,;\t] ?$") ~= nil
  end
  if before or after then
    local column = before and 1 or #rows
    local wording = "line %d: column %d of the matrix is empty in all %d rows; fill it with 0 and 1"
    report.refuse(wording, run.lines[1], column, #rows)
  end
end

-- Among squares, "3," is half a pair, unless it is the size or in a column of a board.
local function check_halves(run, size)
  local rows = run.rows
  if #rows == size and are_lone(rows) and not squares.heading(run) then
    return
  end
  for index, row in ipairs(rows) do
    local line = run.lines[index]
    local piece = is_lone(row) and not (index == 1 and row == size) and run.padded[line]
    if piece and piece:find("^[^,;\t]*[,;\t][^,;\t]*$") then
      local wording = "line %d, entry %d is empty: a square is a row and a column"
      report.refuse(wording, line, piece:find("^[,;\t]") and 1 or 2)
    end
  end
end

local function read_rows(run, shapes, notes, size)
  local rows, count = run.rows, #shapes
  drop_rulers(run)
  local matrix = is_matrix(rows)
  check_ends(run, matrix)
  if are_pairs(rows) or (size and #rows[1] == 2) then
    shapes[count + 1] = squares.from_pairs(run, size, notes)
  elseif matrix then
    check_outer_columns(run)
    picture.read_matrix(run, shapes)
  else
    for index, row in ipairs(rows) do
      shapes[count + index] = to_board(row, run.lines[index], notes)
    end
  end
end

---Adds the shapes of a run whose rows are lists, or lone numbers (as text if a 0 leads).
---@param run nqueens.parse.Run
---@param shapes nqueens.parse.Shape[]
---@param notes nqueens.parse.Notes
---@param size? integer the board's size, when squares are wanted
function lists.read(run, shapes, notes, size)
  local rows = run.rows
  if size or squares.heading(run) then
    check_halves(run, size)
  end
  if are_lone(rows) then
    if are_digit_rows(rows, 1) then
      spread_digits(run, 1, notes)
    elseif #rows > 1 and tonumber(rows[1]) == #tostring(rows[2]) and are_digit_rows(rows, 2) then
      spread_digits(run, 2, notes)
    else
      return read_column(run, shapes, notes)
    end
  end
  if is_lone(rows[1]) and not is_lone(rows[2]) then
    local stated = lone_number(run, 1)
    if stated ~= #rows[2] and stated ~= #rows - 1 then
      local wording = "line %d gives the size %s, but line %d has %s"
      report.refuse(wording, run.lines[1], stated, run.lines[2], spelling.count(#rows[2], "number"))
    end
    drop_size_line(run, notes)
  end
  for index, row in ipairs(rows) do
    if is_lone(row) then
      run.spend(1, run.lines[index])
      rows[index] = { lone_number(run, index) }
    end
  end
  read_rows(run, shapes, notes, size)
end

return lists
