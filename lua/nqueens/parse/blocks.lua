-- Gathers neighboring rows of one kind into blocks, and has a format read each block.
local chess = require("nqueens.parse.chess")
local leftovers = require("nqueens.parse.leftovers")
local numbers = require("nqueens.parse.numbers")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local squares = require("nqueens.parse.squares")
local stars = require("nqueens.parse.stars")

---@alias nqueens.parse.Kind "number"|"numbers"|"marks"|"names"|"fen"|"literals"

---@class nqueens.parse.Block
---@field kind? nqueens.parse.Kind
---@field rows any[]
---@field lines integer[] the line of each row
---@field gaps table<integer, "blank"|"rule"> what stands above a row
---@field title? string the title above it
---@field size? { n: integer, line: integer, is_bare?: boolean, stars?: integer } the size above it
---@field neighbor? { line: integer, text: string, is_after_column?: boolean } a word, or a typo
---@field labeled? string the whole line of its last lone number, if that follows a label
---@field is_keyed? boolean whether keys say which number of a pair is the row

---@class nqueens.parse.Blocks
---@field reader nqueens.parse.Reader
---@field shapes nqueens.parse.Shape[]
---@field block nqueens.parse.Block the one that is growing
---@field sizes integer how many lines have given a size
---@field statements nqueens.parse.Statement[] what the titles say of stars
local Blocks = {}
Blocks.__index = Blocks

---@type fun(reader: nqueens.parse.Reader): nqueens.parse.Blocks
function Blocks.new(reader)
  local block = { rows = {}, lines = {}, gaps = {} }
  local blocks = { reader = reader, shapes = {}, block = block, sizes = 0, statements = {} }
  return setmetatable(blocks, Blocks)
end

---The kind of a line, by its alphabet, and its row. A line of marks gives a list of rows.
---@type fun(line: string, number: integer, reader: nqueens.parse.Reader): nqueens.parse.Kind?, any
function Blocks.lex(line, number, reader)
  local placement = line:find("/", 1, true) and chess.placement(line)
  if placement then
    return "fen", placement
  elseif numbers.fit(line) then
    local row = numbers.read(line, number)
    return type(row) == "table" and #row > 1 and "numbers" or "number", row
  end
  local rows = picture.rows(line)
  local names = not rows and squares.names(line, number, reader)
  return rows and "marks" or names and "names" or nil, rows or names
end

---Reads the block, and starts another.
---@return nqueens.parse.Shape[] shapes all so far
function Blocks:flush()
  local block, reader = self.block, self.reader
  if not block.rows[1] then
    return self.shapes
  end
  local size = block.size
  local is_count = size and size.is_bare and size.n == #block.rows and block.kind ~= "names"
  if size and not is_count then
    if size.n < 1 or size.n > reader.MAX_SIZE then
      local wording = "line %d gives the size %d, but sizes are 1 to %d"
      report.refuse(wording, size.line, size.n, reader.MAX_SIZE)
    elseif reader.n and size.n ~= reader.n and block.kind == "names" then
      local wording = "line %d gives the size %d, but the board's size is %d"
      report.refuse(wording, size.line, size.n, reader.n)
    end
    reader = reader:with({ n = size.n })
  end
  local shapes = reader:read(block.kind, block)
  if size and shapes[1] and not is_count then
    leftovers.check_size(shapes[1], size.n, size.line)
    shapes[1].stars = shapes[1].stars or size.stars
  end
  table.move(shapes, 1, #shapes, #self.shapes + 1, self.shapes)
  self.block = { rows = {}, lines = {}, gaps = {} }
  if not shapes[1] then -- rules alone part nothing from its title or size
    self.block.title, self.block.size = block.title, size
  end
  return self.shapes
end

---Reads the last block. If the text's one size stands under the boards, it must still agree.
---@return nqueens.parse.Shape[]
function Blocks:finish()
  local shapes = self:flush()
  local size = self.sizes == 1 and self.block.size
  if size and shapes[1] then
    leftovers.check_size(shapes[#shapes], size.n, size.line)
  end
  stars.assign(self.statements, shapes, self.reader)
  return shapes
end

---@type fun(self: nqueens.parse.Blocks, n: integer, line: integer, is_bare?: boolean)
function Blocks:set_size(n, line, is_bare)
  self:flush()
  self.reader:note("line %d: %d was read as the board's size", line, n)
  self.sizes = self.sizes + 1
  self.block.size = { n = n, line = line, is_bare = is_bare }
end

---@param gap "blank"|"rule"
function Blocks:gap(gap)
  self.block.gaps[#self.block.rows + 1] = gap
end

---@type fun(kind: string?, row: any, drawn: nqueens.parse.PictureRow): boolean
local function is_ruler_of(kind, row, drawn)
  row = math.type(row) and { row } or row
  local is_numbers = (kind == "number" or kind == "numbers") and type(row) == "table"
  return is_numbers
    and (#row == #drawn.cells or #row == #(drawn.framed or ""))
    and numbers.is_ruler(row)
end

---Ends the block for one of another kind. Its last lines may be the ruler, size or header of it.
---@type fun(self: nqueens.parse.Blocks, kind: nqueens.parse.Kind, row: any)
function Blocks:change_to(kind, row)
  local block = self.block
  local rows = block.rows
  if kind == "marks" and is_ruler_of(block.kind, rows[#rows], row) then
    rows[#rows], block.lines[#rows] = nil, nil
  end
  local last = kind == "marks" and block.kind == "numbers" and rows[#rows]
  if self.reader.wants == "squares" and last and #last == 3 and last[1] == last[2] then
    local line = table.remove(block.lines)
    rows[#rows] = nil
    self:flush()
    self.block.size = { n = last[1], line = line, stars = stars.count(last[3], line, self.reader) }
  end
  local lone = block.kind == "number" and #rows == 1 and rows[1]
  local size = type(lone) == "table" and lone[1] or math.type(lone) and lone
  if size and block.labeled and size ~= #(row.cells or row) then
    local wording = 'line %d: %s may be a title or a board: put "#" before it, or space its digits'
    report.refuse(wording, block.lines[1], report.quote(block.labeled))
  elseif size and not (size == 1 and self.shapes[1]) then
    rows[1] = nil
    self:set_size(size, table.remove(block.lines), size == lone)
  end
  self:flush()
  self.block.kind, self.block.gaps = kind, {}
end

---@type fun(self: nqueens.parse.Blocks, kind: nqueens.parse.Kind, row: any, line: integer)
function Blocks:add(kind, row, line)
  local block = self.block
  local last = block.rows[#block.rows]
  if kind ~= block.kind then
    local is_footer = block.kind == "marks"
      and last
      and not picture.is_doubtful(last)
      and block.gaps[#block.rows + 1] ~= "blank"
      and is_ruler_of(kind, row, last)
    if is_footer or kind == "marks" and last and picture.is_doubtful(row) and #row.cells > 1 then
      return self:gap("rule")
    end
    self:change_to(kind, row)
    block = self.block
  end
  local index = #block.rows + 1
  block.rows[index], block.lines[index] = row, line
end

---Adds what `Blocks.lex` gave.
---@type fun(self: nqueens.parse.Blocks, kind: nqueens.parse.Kind, row: any, line: integer)
function Blocks:add_line(kind, row, line)
  local rows = kind == "marks" and row or { row }
  local is_half = kind == "number" and type(row) == "table" and row.before + row.after == 1
  if is_half and (self.reader.wants == "squares" or squares.heading(self.block.title)) then
    report.refuse("line %d, entry %d is empty: a square is a row and a column", line, row.after + 1)
  end
  self.reader:spend(kind == "number" and 0 or #rows, line)
  if rows[2] then
    self:gap("blank")
  end
  for _, each in ipairs(rows) do
    self:add(kind, each, line)
  end
end

return Blocks
