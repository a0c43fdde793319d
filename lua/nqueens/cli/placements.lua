-- Reads the placements that `cover` is given, in any form that the covering commands print.
local Reader = require("nqueens.parse.reader")
local check = require("nqueens.check")
local exit = require("nqueens.cli.exit")
local formats = require("nqueens.parse.formats")
local input = require("nqueens.cli.input")
local literal = require("nqueens.parse.literal")
local output = require("nqueens.cli.output")
local parse = require("nqueens.parse")
local piece_names = require("nqueens.cli.piece_names")
local placement = require("nqueens.draw.placement")
local progress = require("nqueens.cli.progress")
local report = require("nqueens.parse.report")
local source = require("nqueens.parse.text")
local text = require("nqueens.cli.text")

-- All are held in memory. There is room for the longest list that `--all` prints.
local placements = { MOST = 1000000, MOST_PIECES = 6000000 }

---@param where string the input's name, or a place in it
local function refuse_amount(where)
  local most = text.counted(placements.MOST, "placement")
  exit.fail(
    "%s passes the limit of %s, or %s in all",
    where,
    most,
    text.counted(placements.MOST_PIECES, "piece")
  )
end

---What to add to a message of `nqueens.parse`, where an option would help.
---@param args table
---@param message string
---@param cause? string
---@return string
local function advice(args, message, cause)
  local is_many = cause == "several" or cause == "repeated square"
  if is_many and not (args.each or args.squares[1]) then
    return "; for many placements, add --each"
  end
  local piece = piece_names.other_than(args.piece, message:match('"(.-)"') or "")
  return piece and ("; for %ss, add --piece %s"):format(piece, piece) or ""
end

---@param contents string
---@param n integer
---@return string[]? notes on the titles, if the text holds nothing else
local function titles_alone(contents, n)
  local reader = Reader.new({ wants = "squares", n = n, read = formats.read })
  local shapes = report.try(formats.read, reader, "boards", contents)
  return shapes and #shapes == 0 and reader:list_notes() or nil
end

---@param args table
---@param contents string
---@param place fun(message: string): string says where in the input a message belongs
---@return nqueens.Square[]? squares nil for a title among many placements
local function read_squares(args, contents, place)
  contents = piece_names.as_queens(contents, args.piece)
  local squares, notes, cause = parse.squares(contents, args.n)
  local titles = not squares and args.each and titles_alone(contents, args.n)
  if not (squares or titles) then
    ---@cast notes string
    exit.fail("%s%s", place(notes), advice(args, notes, cause))
  end
  for _, note in
    ipairs(titles or notes --[[@as string[] ]])
  do
    output.note("%s", place(note))
  end
  return squares
end

---The placements in a line of --json.
---@param args table
---@param line string
---@param where string for messages
---@return nqueens.Square[][]?
local function from_json(args, line, where)
  -- A list for each placement and piece, and some to spare for other fields.
  local most_brackets = 2 * placements.MOST + placements.MOST_PIECES
  if not line:find("^%s*{") then
    return nil
  elseif select(2, line:gsub("[%[{]", "")) > most_brackets then
    refuse_amount(where)
  end
  local value = literal.json_object(line) or {}
  local found = value.placements ~= "null" and value.placements
    or value.squares and value.squares ~= "null" and { value.squares }
  if type(found) ~= "table" then
    return nil
  elseif #found > placements.MOST then
    refuse_amount(where)
  elseif math.type(value.n) == "integer" then
    input.check_size(args.from, value.n, args.n)
  end
  for _, squares in ipairs(found) do
    local is_valid, problem =
      pcall(check.arguments, where, placement.read, { n = args.n, squares = squares }, "")
    if not is_valid then
      exit.stop(exit.explain(problem))
    end
  end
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
---@param name string of the input
---@return { line: integer, [integer]: string }[] parts each with the number of its first line
local function split(contents, n, name)
  local parts, drawing, number = {}, nil, 0
  for line in contents:gmatch("[^\n]*") do
    number = number + 1
    if not line:find("^%s*[^%s#]") then
      drawing = nil
    elseif line:find("^[^#]-%a%d") or line:find("^%s*[{[]") or is_board(line, n) then
      parts[#parts + 1], drawing = { line, line = number }, nil
    elseif drawing then
      drawing[#drawing + 1] = line
    else
      drawing = { line, line = number }
      parts[#parts + 1] = drawing
    end
    if #parts > placements.MOST then
      refuse_amount(name)
    end
  end
  return parts
end

---Makes the input plain UTF-8 with "\n" line ends, and sets the `piece` and `notation` it implies.
---@param args table
---@param bytes string
---@param name string of the input
---@return string
local function prepare(args, bytes, name)
  local reader = Reader.new({})
  local contents, message = report.try(source.decode, bytes, reader, parse.MAX_BYTES)
  input.accept(name, contents, message or reader:list_notes())
  args.piece = args.piece or piece_names.find(contents, name)
  args.notation = piece_names.notation(contents, args.n)
  return contents
end

---@param args table
---@return nqueens.Square[][]
local function from_file(args)
  local name, found, placed = input.name(args.from), {}, 0
  local contents = prepare(args, input.read(args.from, parse.MAX_BYTES), name)
  local bar <close> = progress.start("Reading")
  -- A command that failed earlier in a pipe leaves nothing, which is no placement of 0 pieces.
  local parts = {}
  if args.each then
    parts = split(contents, args.n, name)
  elseif contents:find("%f[^\n\0][^%S\n]*[^%s#]") then -- a line that is no comment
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
    local more = from_json(args, lines, place("line 1")) or { read_squares(args, lines, place) }
    for _, squares in ipairs(more) do
      found[#found + 1], placed = squares, placed + #squares
    end
    if #found > placements.MOST or placed > placements.MOST_PIECES then
      refuse_amount(name)
    end
    bar.update(index, #parts)
  end
  if #found == 0 then
    exit.fail("%s holds no placement", name)
  end
  return found
end

---Reads the squares on the command line, or else --from or standard input.
---@param args table whose `piece` and `notation` it fills in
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
  local words = prepare(args, table.concat(args.squares, " "), "SQUARE")
  local squares = read_squares(args, words, text.without_place)
  if not squares or #squares == 0 then
    exit.fail("SQUARE needs a square such as r2c5 or b4, not '%s'", words)
  end
  return { squares }
end

return placements
