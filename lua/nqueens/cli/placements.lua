-- Reads the placements that `cover` is given, in any form that the covering commands print.
local Reader = require("nqueens.parse.reader")
local check = require("nqueens.check")
local exit = require("nqueens.cli.exit")
local formats = require("nqueens.parse.formats")
local input = require("nqueens.cli.input")
local literal = require("nqueens.parse.literal")
local notation = require("nqueens.draw.notation")
local output = require("nqueens.cli.output")
local parse = require("nqueens.parse")
local pieces = require("nqueens.draw.pieces")
local placement = require("nqueens.draw.placement")
local progress = require("nqueens.cli.progress")
local report = require("nqueens.parse.report")
local source = require("nqueens.parse.text")
local text = require("nqueens.cli.text")

-- All are held in memory. There is room for the longest list that `--all` prints.
local placements = { MOST = 1000000, MOST_PIECES = 6000000 }

-- Where the covering commands name the piece: in JSON, in headings, and in verdicts.
local JSON_PIECE = '"piece"%s*:%s*"([^"]*)"'
local PIECE_NAMES = {
  JSON_PIECE,
  "# The fewest [%l ]-%f[%l](%l+)s that cover the %d",
  "# The most peaceful (%l+)s on the %d",
  "# Covering the %d+ by %d+ board with [%d,]+ [%l ]-%f[%l](%l-)s?\n",
  "# [%d,]+ (%l-)s? covers? the board",
  "# [%d,]+ (%l-)s? leaves? [%d,]+ squares? uncovered",
}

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

---The piece that the input names, or else the queen.
---@param contents string
---@param name string of the input
---@return string
local function named_piece(contents, name)
  local piece
  for _, pattern in ipairs(PIECE_NAMES) do
    for word in contents:gmatch(pattern) do
      local found = source.trim(word):lower()
      if pieces.letters[found] then
        if piece and found ~= piece then
          exit.fail("%s names both %ss and %ss; choose with --piece", name, piece, found)
        end
        piece = found
      elseif pattern == JSON_PIECE then -- a comment may be the user's own
        exit.fail("%s names the unknown piece %s; choose with --piece", name, report.quote(word))
      end
    end
  end
  return piece or "queen"
end

---"chess" if the input has chess squares or a chess ruler, and no square such as r5c4.
---@param contents string
---@param n integer
---@return nqueens.draw.Notation
local function notation_of(contents, n)
  local plain = contents:lower():gsub("#[^\n]*", "")
  local is_chess = n <= notation.MAX_CHESS_SIZE
    and not plain:find("r%d+c%d")
    and (plain:find("%f[%w]%l%l?%d+%f[%W]") or plain:find("%f[%w]a +b%f[%W]"))
  return is_chess and "chess" or "numbers"
end

---`nqueens.parse` knows only queens, so this writes a piece's N, ♞ and Nf3 as a queen's.
---@param contents string
---@param piece string
---@return string
local function as_queens(contents, piece)
  local letter, queen = pieces.letters[piece], pieces.figures.queen
  contents = contents:gsub(pieces.figures[piece], queen):gsub(pieces.white_figures[piece], queen)
  return (
    contents:gsub("[^\n]+", function(line)
      if not line:find("^%W*A%W+B%f[%W]") then -- a ruler's letters are not pieces
        line = line:gsub("%f[%w]" .. letter .. "(%l%d)", "Q%1")
        return (line:gsub("%f[%w]" .. letter .. "%f[%W]", "Q"))
      end
    end)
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
  local quoted = message:match('"(.-)"') or ""
  for _, piece in ipairs(pieces.names) do
    local as_queen = as_queens(quoted, piece)
    if piece ~= args.piece and as_queen ~= as_queens(quoted, "queen") then
      return ("; for %ss, add --piece %s"):format(piece, piece)
    end
  end
  return ""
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
  contents = as_queens(contents, args.piece)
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
  args.piece = args.piece or named_piece(contents, name)
  args.notation = notation_of(contents, args.n)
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
