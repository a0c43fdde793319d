-- Reads pieces on a board, for a picture of what they cover. Call it inside `check.arguments`.
local check = require("nqueens.check")
local pieces = require("nqueens.draw.pieces")

local placement = {}

-- The limit of nqueens.coverage.
placement.MAX_SIZE = 32

---@class nqueens.draw.Placement
---@field n integer
---@field squares nqueens.Square[]
---@field piece nqueens.Piece

---@param given {n: any, squares: any, piece: any}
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
  return { n = n, squares = squares, piece = piece }
end

return placement
