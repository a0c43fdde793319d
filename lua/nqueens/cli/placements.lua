-- Reads the placements that `cover` is given, in any form that the covering commands print.
local dkjson = require("dkjson")
local exit = require("nqueens.cli.exit")
local input = require("nqueens.cli.input")
local output = require("nqueens.cli.output")
local parse = require("nqueens.parse")
local pieces = require("nqueens.draw.pieces")
local progress = require("nqueens.cli.progress")

local placements = {}

---`nqueens.parse` knows only queens, so this writes a piece's N, ♞ and Nf3 as a queen's.
---@param contents string
---@param piece string
---@return string
local function as_queens(contents, piece)
  local letter = pieces.letters[piece]
  contents = contents:gsub(pieces.figures[piece], pieces.figures.queen)
  contents = contents:gsub("\27%[[%d;]*m", ""):gsub("%f[%w]" .. letter .. "(%l%d)", "Q%1")
  return (contents:gsub("%f[%w]" .. letter .. "%f[%W]", "Q"))
end

---@param args table
---@param contents string
---@param place fun(message: string): string says where in the input a message belongs
---@return nqueens.Square[]
local function read_squares(args, contents, place)
  local squares, notes = parse.squares(as_queens(contents, args.piece or "queen"), args.n)
  if not squares then
    ---@cast notes string
    local is_many = not (args.each or args.squares[1])
      and (notes:find("twice$") or notes:find("starts a second"))
    exit.fail(place(notes) .. (is_many and "; for many placements, add --each" or ""))
  end
  for _, note in
    ipairs(notes --[[@as string[] ]])
  do
    output.note(place(note))
  end
  return squares --[[@as nqueens.Square[] ]]
end

---The placements in a line of --json. `nqueens.coverage` checks their squares.
---@param args table whose `piece` it fills in
---@param line string
---@return nqueens.Square[][]?
local function from_json(args, line)
  if not line:find("^%s*{") then
    return nil
  end
  local is_decoded, value, after = pcall(dkjson.decode, line)
  if not (is_decoded and type(value) == "table") or line:find("%S", after) then
    return nil
  end
  local found = value.placements or value.squares and { value.squares }
  if type(found) ~= "table" then
    return nil
  elseif math.type(value.n) == "integer" and value.n ~= args.n then
    exit.fail("N is %d, but %s holds a board of size %d", args.n, input.name(args.from), value.n)
  end
  args.piece = args.piece or pieces.letters[value.piece] and value.piece
  return found
end

---Whether a line is a board as `list` prints it. A drawing's ruler is not: it counts up from 1.
---@param line string
---@param n integer
local function is_board(line, n)
  local numbers, count, is_ruler = line:gsub("#.*", ""), 0, true
  for word in numbers:gmatch("%S+") do
    if not word:find("^[1-9]%d*$") then
      return false
    end
    count = count + 1
    is_ruler = is_ruler and tonumber(word) == count
  end
  return count == n and not is_ruler
end

---Cuts text into lines that hold a placement, and drawings, which end at a blank line or a comment.
---@param contents string
---@param n integer
---@return { line: integer, [integer]: string }[] parts each with the number of its first line
local function split(contents, n)
  local parts, drawing, number = {}, nil, 0
  for line in contents:gmatch("[^\n]*") do
    number = number + 1
    local plain = line:gsub("\27%[[%d;]*m", ""):gsub("^\u{FEFF}", "")
    if not plain:find("^%s*[^%s#]") then
      drawing = nil
    elseif plain:find("^[^#]-%a%d") or plain:find("^%s*[{[]") or is_board(plain, n) then
      parts[#parts + 1], drawing = { plain, line = number }, nil
    elseif drawing then
      drawing[#drawing + 1] = plain
    else
      drawing = { plain, line = number }
      parts[#parts + 1] = drawing
    end
  end
  return parts
end

---@param args table
---@return nqueens.Square[][]
local function from_file(args)
  local contents, name, found = input.read(args.from, parse.MAX_BYTES), input.name(args.from), {}
  local bar <close> = progress.start("Reading")
  local parts = split(contents, args.n)
  -- A command that failed earlier in a pipe leaves nothing, which is no placement of 0 pieces.
  if #parts > 0 and not args.each then
    parts = { { contents, line = 1 } }
  end
  for index, part in ipairs(parts) do
    local function place(message)
      local function in_whole(line)
        return "line " .. tonumber(line) + part.line - 1
      end
      return name .. ": " .. message:gsub("^line (%d+)", in_whole)
    end
    local lines = table.concat(part, "\n")
    local more = from_json(args, lines) or { read_squares(args, lines, place) }
    table.move(more, 1, #more, #found + 1, found)
    bar.update(index, #parts)
  end
  if #found == 0 then
    exit.fail("%s holds no placement", name)
  end
  return found
end

---Reads the squares on the command line, or else --from or standard input.
---@param args table
---@return nqueens.Square[][]
function placements.read(args)
  if #args.squares == 1 and args.squares[1] == "-" then
    args.squares = {}
  end
  if #args.squares == 0 then
    return from_file(args)
  elseif args.from or args.each then
    exit.fail(
      "--%s cannot be used with squares on the command line",
      args.from and "from" or "each"
    )
  end
  local function place(message)
    return (message:gsub("^line 1[^:]*: ", ""))
  end
  return { read_squares(args, table.concat(args.squares, " "), place) }
end

return placements
