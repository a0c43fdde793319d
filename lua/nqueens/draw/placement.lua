-- Reads pieces on a board, for a picture of what they cover. Call it inside `check.arguments`.
local check = require("nqueens.check")
local notation = require("nqueens.draw.notation")
local pieces = require("nqueens.draw.pieces")

local placement = {}

-- The limit of nqueens.coverage.
placement.MAX_SIZE = 32

---@class nqueens.draw.Placement
---@field n integer
---@field squares nqueens.Square[]
---@field piece nqueens.Piece
---@field notation nqueens.draw.Notation

---@param given {n: any, squares: any, piece: any, notation: any}
---@param prefix string of the names in errors
---@return nqueens.draw.Placement
function placement.read(given, prefix)
  local n = check.integer(given.n, prefix .. "n", 1, placement.MAX_SIZE)
  local name, squares, taken = prefix .. "squares", {}, {}
  for index = 1, check.list(given.squares, name, n * n) do
    local square = check.square(given.squares[index], ("%s[%d]"):format(name, index), n)
    local cell = square[1] * n + square[2]
    if taken[cell] then
      check.fail("%s lists {%d, %d} twice", name, square[1], square[2])
    end
    squares[index], taken[cell] = square, true
  end
  local piece = check.choice(given.piece, prefix .. "piece", pieces.names)
  local naming = check.choice(given.notation, prefix .. "notation", notation.NAMES)
  if naming == "chess" and n > notation.MAX_CHESS_SIZE then
    check.fail('%snotation "chess" needs n up to %d, got %d', prefix, notation.MAX_CHESS_SIZE, n)
  end
  return { n = n, squares = squares, piece = piece, notation = naming }
end

return placement
