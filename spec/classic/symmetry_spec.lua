local check = require("spec.support.check")
local nqueens = require("nqueens")
local oracle = require("spec.support.oracle")
local published = require("spec.support.published")
local random = require("spec.support.random")

describe("canonical and views", function()
  it("give fewer views for a symmetric board", function()
    check.same({ { 1 } }, nqueens.views({ 1 }))
    check.same({ { 2, 4, 1, 3 }, { 3, 1, 4, 2 } }, nqueens.views({ 3, 1, 4, 2 }))
    assert.equal(4, #nqueens.views({ 3, 5, 2, 8, 1, 7, 4, 6 }))
    assert.equal(8, #nqueens.views(published.first[8]))
  end)

  it("agree with turning and mirroring a board by hand", function()
    math.randomseed(3)
    for round = 1, 400 do
      local board = random.permutation(math.random(round % 40 == 0 and 300 or 9))
      local views = oracle.views(board)
      check.same(views, nqueens.views(board))
      check.same(views[1], nqueens.canonical(board))
    end
  end)

  it("agree with turning and mirroring squares by hand", function()
    math.randomseed(4)
    for _ = 1, 400 do
      local n = math.random(6)
      local squares = random.squares(n, math.random(0, n * n))
      local views = oracle.square_views(n, squares)
      check.same(views, nqueens.views(n, squares))
      check.same(views[1], nqueens.canonical(n, squares))
    end
  end)

  it("take a few squares of a huge board", function()
    local n, squares = 100000000, { { 99999999, 70000 }, { 65537, 100000000 } }
    check.same(oracle.square_views(n, squares), nqueens.views(n, squares))
  end)

  it("take a million queens", function()
    local n, board = 1000000, {}
    for row = 1, n do
      board[row] = n + 1 - row
    end
    local canonical, misplaced = nqueens.canonical(board), 0
    for row = 1, n do
      misplaced = misplaced + (canonical[row] == row and 0 or 1)
    end
    assert.same({ n, 0 }, { #canonical, misplaced })
  end)

  for _, name in ipairs({ "canonical", "views" }) do
    it(name .. " refuses what cannot be turned", function()
      local function refuses(message, ...)
        check.raises(("nqueens.%s: %s"):format(name, message), nqueens[name], ...)
      end
      refuses("board cannot be turned: rows 1 and 4 both use column 3", { 3, 1, 2, 3 })
      refuses("squares lists {1, 2} twice", 4, { { 1, 2 }, { 3, 3 }, { 1, 2 } })
      refuses("squares[1][2] must be an integer from 1 to 4, got 5", 4, { { 1, 5 } })
      refuses("squares[1][2] must be an integer from 1 to 4, got nil", 4, { { 1 } })
      refuses("squares[1] must have at most 2 items, got 3", 4, { { 1, 2, 3 } })
      refuses("squares[1] must be a square, {row, column}, got 2", 4, { 2, 4, 1, 3 })
      refuses("n must be an integer from 1 to 100000000, got 0", 0, {})
    end)
  end
end)

describe("distinct", function()
  it("gives the published counts", function()
    for n = 1, 11 do
      check.same(published.distinct[n], nqueens.distinct(nqueens.search(n, true).solutions))
    end
  end)

  it("agrees with the oracle on lists with repeats and mixed sizes", function()
    math.randomseed(5)
    for length = 0, 60 do
      local boards = {}
      for index = 1, length do
        boards[index] = random.permutation(math.random(6))
      end
      check.same(oracle.distinct(boards), nqueens.distinct(boards))
    end
  end)

  it("names the board at fault", function()
    local function refuses(message, boards)
      check.raises("nqueens.distinct: " .. message, nqueens.distinct, boards)
    end
    refuses("boards must be a list, got nil")
    refuses("boards[1] must be a list, got 2", { 2, 4, 1, 3 })
    refuses("boards[2][1] must be an integer from 1 to 2, got 3", { { 1 }, { 3, 1 } })
    refuses("boards[2] cannot be turned: rows 1 and 2 both use column 1", { { 1 }, { 1, 1 } })
  end)
end)
