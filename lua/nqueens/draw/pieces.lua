-- The five pieces, and what stands for each in text.
return {
  names = { "queen", "rook", "bishop", "king", "knight" },
  letters = { queen = "Q", rook = "R", bishop = "B", king = "K", knight = "N" },
  figures = { queen = "♛", rook = "♜", bishop = "♝", king = "♚", knight = "♞" },
  white_figures = { queen = "♕", rook = "♖", bishop = "♗", king = "♔", knight = "♘" },
}
