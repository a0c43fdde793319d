-- Reads what chess programs write: FEN, and the FEN tags of PGN.
local report = require("nqueens.parse.report")
local spelling = require("nqueens.spelling")
local text = require("nqueens.parse.text")

local chess = {}

local RESULTS = { ["*"] = true, ["1-0"] = true, ["0-1"] = true, ["1/2-1/2"] = true }

---The placement in a line of FEN. Numbers alone are one only if they draw an empty board.
---@type fun(line: string): string?
function chess.placement(line)
  local placement, rest = line:match("^[%s\"']*([%dpnbrqkxPNBRQK/]+)(.*)")
  if not placement or not placement:find("[^/]/[^/]") or text.has(rest, "/") then
    return nil
  end
  local is_empty = placement:gsub("%f[%d]" .. text.count(placement, "[^/]+") .. "%f[%D]/?", "")
    == ""
  local is_ended = rest:find("^[%s\"',;]*$") or rest:find("^%s+[wb]%f[%W]")
  return is_ended and (is_empty or placement:find("%a")) and placement or nil
end

---@type fun(placement: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Shape
local function read_placement(placement, line, reader)
  reader:spend(text.count(placement, "%a"), line)
  local n, row = text.count(placement, "[^/]+"), 0
  local shape = { line = line, n = n, queens = {}, blocked = {}, is_drawn = true }
  for rank in placement:gmatch("[^/]+") do
    local column = 0
    row = row + 1
    for skipped, letter in rank:gmatch("(%d*)(%a?)") do
      column = column + math.min(tonumber(skipped) or 0, reader.MAX_SIZE) + #letter
      if letter:find("[^Qqx]") then
        report.refuse('line %d, row %d: "%s" is a piece other than a queen', line, row, letter)
      elseif letter ~= "" then
        table.insert(letter == "x" and shape.blocked or shape.queens, { row, column })
      end
    end
    if column ~= n then
      local wording = "line %d: row %d of the FEN has %s, but there are %d rows"
      report.refuse(wording, line, row, spelling.count(column, "square"), n)
    end
  end
  return shape
end

---@type fun(block: nqueens.parse.Block, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function chess.read_fen(block, reader)
  local shapes = {}
  for index, placement in ipairs(block.rows) do
    shapes[index] = read_placement(placement, block.lines[index], reader)
  end
  return shapes
end

---@type fun(source: string): boolean
function chess.is_pgn(source)
  return source:find('^%s*%[%u%a%a+ +"[^\n]*"%]') ~= nil
end

---Moves would change the position, so a game may have only tags and a result.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function chess.read_pgn(source, reader)
  local shapes = {}
  for number, line in text.lines(source) do
    local tag, value = text.trim(line):match('^%[(%w+) +"(.*)"%]$')
    local placement = tag == "FEN" and chess.placement(value)
    if placement then
      shapes[#shapes + 1] = read_placement(placement, number, reader)
    elseif tag == "FEN" or not (tag or RESULTS[text.trim(line)] or line:find("^[;%%#]")) then
      local wording = "line %d: %s cannot be read: PGN must give a FEN tag, and no moves"
      report.refuse(wording, number, report.quote(line))
    end
  end
  return shapes
end

return chess
