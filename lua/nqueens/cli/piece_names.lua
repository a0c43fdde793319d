-- How the input of `cover` names its piece and its squares.
local exit = require("nqueens.cli.exit")
local notation = require("nqueens.draw.notation")
local pieces = require("nqueens.draw.pieces")
local report = require("nqueens.parse.report")
local source = require("nqueens.parse.text")

local piece_names = {}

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

---The piece that the input names, or else the queen.
---@param contents string
---@param name string of the input
---@return string
function piece_names.find(contents, name)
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
function piece_names.notation(contents, n)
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
function piece_names.as_queens(contents, piece)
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

---A piece whose letter or figure is in a text, other than the queen and the one expected.
---@param expected string
---@param contents string
---@return string?
function piece_names.other_than(expected, contents)
  local unchanged = piece_names.as_queens(contents, "queen")
  for _, piece in ipairs(pieces.names) do
    if piece ~= expected and piece_names.as_queens(contents, piece) ~= unchanged then
      return piece
    end
  end
end

return piece_names
