-- The pictures in docs/images, by path. docs/drawing.md has the command that writes them.
local draw = require("nqueens.draw")
local nqueens = require("nqueens")

local boards, captions = {}, {}
for board in nqueens.solutions(8, { distinct = true }) do
  boards[#boards + 1] = board
  captions[#boards] = ("%s (%d views)"):format(table.concat(board, " "), #nqueens.views(board))
end

local puzzle =
  nqueens.puzzle({ "AAEEEAG", "AAAAEAG", "AAAAAAG", "AAAAAFG", "AADAAFF", "CCDAABF", "CCDDBBB" })

return {
  ["docs/images/puzzle.svg"] = draw.puzzle(puzzle, { format = "svg", queens = puzzle:solve() }),
  ["docs/images/eight-queens.svg"] = draw.sheet(boards, { format = "svg", captions = captions }),
  ["docs/images/attacks.svg"] = draw.board({ 1, 4, 6, 3, 5, 3 }, { format = "svg", rulers = true }),
}
