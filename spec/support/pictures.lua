-- The pictures in docs/images, by path. docs/code.md has the command that writes them.
local coverings = require("spec.support.coverings")
local draw = require("nqueens.draw")
local grids = require("spec.support.grids")
local nqueens = require("nqueens")

local boards, captions = {}, {}
for board in nqueens.solutions(8, { distinct = true }) do
  boards[#boards + 1] = board
  captions[#boards] = ("%s (%d views)"):format(table.concat(board, " "), #nqueens.views(board))
end

local puzzle = grids.puzzle_of(grids.EXAMPLE)

local placements = {}
for index, piece in ipairs(coverings.PIECES) do
  local squares = { { 1, 1 }, { 2, 3 }, { 4, 1 } }
  placements[index] = { n = 4, squares = squares, piece = piece, caption = piece }
end

return {
  ["docs/images/pieces.svg"] = draw.sheet(placements, { format = "svg", columns = 5 }),
  ["docs/images/puzzle.svg"] = draw.puzzle(puzzle, { format = "svg", queens = puzzle:solve() }),
  ["docs/images/eight-queens.svg"] = draw.sheet(boards, { format = "svg", captions = captions }),
  ["docs/images/attacks.svg"] = draw.board({ 1, 4, 6, 3, 5, 3 }, { format = "svg", rulers = true }),
}
