-- Published figures for coverings, and a slow oracle that tries every set of squares.
local coverings = {}

coverings.PIECES = { "queen", "rook", "bishop", "king", "knight" }
coverings.KINDS = { "any", "peaceful", "guarded" }

-- By n: the fewest pieces, their placements, and the distinct ones. The A-numbers are sequences in
-- the OEIS (https://oeis.org).
-- stylua: ignore
coverings.published = {
  { -- A075458, A002564, A002563
    piece = "queen", kind = "any",
    pieces = { 1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6, 7, 8 },
    total = { 1, 4, 1, 12, 186, 4, 86, 4860, 114, 8, 2, 8, 288, 4632 },
    distinct = { 1, 1, 1, 3, 37, 1, 13, 638, 21, 1, 1, 1, 41, 588 },
  },
  { -- A075324, A002568, A002567
    piece = "queen", kind = "peaceful",
    pieces = { 1, 1, 1, 3, 3, 4, 4, 5, 5, 5, 5, 7, 7, 8 },
    total = { 1, 4, 1, 16, 16, 120, 8, 728, 92, 8, 2, 840, 24, 436 },
    distinct = { 1, 1, 1, 2, 2, 17, 1, 91, 16, 1, 1, 105, 4, 55 },
  },
  { -- A303003, A002566, A002565
    piece = "queen", kind = "guarded",
    pieces = { false, 2, 2, 2, 3, 4, 4, 5, 5, 6, 7 },
    total = { false, 6, 20, 12, 70, 960, 22, 352, 10, 216, 4814 },
    distinct = { false, 2, 5, 3, 15, 150, 5, 56, 3, 39, 681 },
  },
  { -- A248744
    piece = "rook", kind = "any",
    pieces = { 1, 2, 3, 4, 5, 6, 7, 8 },
    total = { 1, 6, 48, 488, 6130, 92592, 1642046, 33514112 },
  },
  { -- A182333
    piece = "bishop", kind = "any",
    pieces = { 1, 2, 3, 4, 5, 6, 7, 8 },
    total = { 1, 4, 6, 25, 104, 484, 2136, 11664 },
  },
  { -- A075561, A347554
    piece = "king", kind = "any",
    pieces = { 1, 1, 1, 4, 4, 4, 9, 9, 9 },
    total = { 1, 4, 1, 256, 79, 1, 243856, 3600, 1 },
  },
  { -- A006075, A103315, A006076
    piece = "knight", kind = "any",
    pieces = { 1, 4, 4, 4, 5, 8, 10, 12, 14, 16 },
    total = { 1, 1, 8, 9, 47, 127, 10, 2, 2, 4 },
    distinct = { 1, 1, 2, 3, 8, 23, 3, 1, 1, 2 },
  },
}

-- The specs check the published figures up to this size, and the benchmark checks the rest.
coverings.LARGEST_QUICK = 10

-- Raises unless `answer` has a series' figures for n.
function coverings.assert_published(series, n, answer)
  for _, figure in ipairs({ "pieces", "total", "distinct" }) do
    local expected, actual = (series[figure] or {})[n], answer ~= nil and answer[figure]
    local what = ("%s %s, n = %d: %s"):format(series.kind, series.piece, n, figure)
    assert(expected == nil or expected == actual, ("%s is %s"):format(what, actual))
  end
end

local MOVES = {
  rook = { { 0, 1 } },
  bishop = { { 1, 1 } },
  queen = { { 0, 1 }, { 1, 1 } },
  king = { { 0, 1 }, { 1, 1 } },
  knight = { { 1, 2 }, { 2, 1 } },
}

-- The squares that a piece attacks, found by walking its moves in all four directions.
function coverings.attacked(n, piece, from)
  local squares, reach = {}, (piece == "king" or piece == "knight") and 1 or n
  for _, move in ipairs(MOVES[piece]) do
    local down, right = table.unpack(move)
    for _ = 1, 4 do
      down, right = right, -down
      for steps = 1, reach do
        local row, column = from[1] + steps * down, from[2] + steps * right
        if row >= 1 and row <= n and column >= 1 and column <= n then
          squares[#squares + 1] = { row, column }
        end
      end
    end
  end
  return squares
end

-- Whether the squares are a covering of that kind.
function coverings.is_covering(n, piece, kind, squares)
  local attacked, occupied = {}, {}
  for _, from in ipairs(squares) do
    occupied[(from[1] - 1) * n + from[2]] = true
    for _, to in ipairs(coverings.attacked(n, piece, from)) do
      attacked[(to[1] - 1) * n + to[2]] = true
    end
  end
  for index = 1, n * n do
    local fails = not attacked[index]
    if occupied[index] then
      fails = kind == "guarded" and not attacked[index] or kind == "peaceful" and attacked[index]
    end
    if fails then
      return false
    end
  end
  return true
end

-- Every covering by up to `most` pieces, as lists[kind][pieces], sorted. n is at most 7.
function coverings.list(n, piece, most)
  local squares, attacks, lists, chosen = {}, {}, {}, {}
  for index = 1, n * n do
    squares[index], attacks[index] = { (index - 1) // n + 1, (index - 1) % n + 1 }, 0
    for _, to in ipairs(coverings.attacked(n, piece, squares[index])) do
      attacks[index] = attacks[index] | 1 << (to[1] - 1) * n + to[2]
    end
  end
  for _, kind in ipairs(coverings.KINDS) do
    lists[kind] = {}
    for pieces = 0, most do
      lists[kind][pieces] = {}
    end
  end
  local function extend(first, occupied, attacked)
    if occupied | attacked == (2 << n * n) - 2 then
      local placement = { table.unpack(chosen) }
      table.insert(lists.any[#chosen], placement)
      if occupied & attacked == 0 then
        table.insert(lists.peaceful[#chosen], placement)
      elseif occupied & attacked == occupied then
        table.insert(lists.guarded[#chosen], placement)
      end
    end
    for index = first, #chosen < most and n * n or 0 do
      table.insert(chosen, squares[index])
      extend(index + 1, occupied | 1 << index, attacked | attacks[index])
      table.remove(chosen)
    end
  end
  extend(1, 0, 0)
  return lists
end

return coverings
