-- The ways to name rows, columns and squares: r5c4, or d4 with ranks counted from the bottom.
local spelling = require("nqueens.spelling")

local notation = {}

notation.NAMES = { "numbers", "chess" }
notation.MAX_CHESS_SIZE = 26 -- a letter to each column

---@alias nqueens.draw.Notation "numbers"|"chess"

---What a picture's rulers say beside the row, and above the column, of this number.
---@param subject { n: integer, notation: nqueens.draw.Notation? }
---@param index integer
---@return integer row
---@return integer|string column
function notation.labels(subject, index)
  if subject.notation == "chess" then
    return subject.n + 1 - index, string.char(("a"):byte() + index - 1)
  end
  return index, index
end

---@param subject { n: integer, notation: nqueens.draw.Notation? }
---@param square nqueens.Square
---@return string
function notation.name(subject, square)
  local row = notation.labels(subject, square[1])
  local _, column = notation.labels(subject, square[2])
  return subject.notation == "chess" and column .. row or spelling.square(square)
end

return notation
