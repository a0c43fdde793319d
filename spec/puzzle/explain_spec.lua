local check = require("spec.support.check")
local grids = require("spec.support.grids")
local mid_call = require("spec.support.mid_call")
local nqueens = require("nqueens")
local process = require("spec.support.process")
local random = require("spec.support.random")
local referee = require("spec.support.referee")

local EXAMPLE, puzzle_of = grids.EXAMPLE, grids.puzzle_of

local function has(squares, wanted)
  for _, square in ipairs(squares) do
    if square[1] == wanted[1] and square[2] == wanted[2] then
      return true
    end
  end
  return false
end

-- Blocks a cell of each rival of one solution, until none is left or `most` cells are blocked.
local function tightened(grid, options, most)
  options.blocked = {}
  local kept = nqueens.puzzle(grid, options):solve()
  while true do
    local puzzle, strays = nqueens.puzzle(grid, options), {}
    for _, solution in ipairs(puzzle:verdict().solutions) do
      for _, square in ipairs(solution) do
        strays[#strays + 1] = not has(kept, square) and square or nil
      end
    end
    if #strays == 0 or #options.blocked == most then
      return puzzle
    end
    table.insert(options.blocked, strays[math.random(#strays)])
  end
end

-- A puzzle with one solution, whose what-ifs nest deeper than `pair_count`. Regions 1 to 4 cannot
-- share three blocks, so 4 takes its cell below. That settles each link in turn, and each link
-- settles a region of two cells. Under a false supposition those are all free, and tried first.
local function lure(pair_count)
  local n, labels = 36, {}
  for row, line in ipairs({ "....y.....", "x13..13.13", ".24..24.24" }) do
    for column, label in line:gmatch("()(%w)") do
      labels[row * n + column] = label
    end
  end
  for link = 0, pair_count + 1 do
    local at = (5 + link // 6 * 2) * n + 1 + link % 6 * 6
    labels[at] = link <= pair_count and "link " .. link + 1 or nil
    labels[at + 1] = link == 0 and "4" or "link " .. link
    labels[at + 2] = link == 0 and "x" or link == 1 and "y" or "pair " .. link
    labels[at + 4] = link > 1 and "pair " .. link or nil
  end
  local grid, blocked = {}, {}
  for row = 1, n do
    grid[row] = {}
    for column = 1, n do
      grid[row][column] = labels[row * n + column] or "1"
      blocked[#blocked + 1] = not labels[row * n + column] and { row, column } or nil
    end
  end
  return nqueens.puzzle(grid, { rules = { rows = false, columns = false }, blocked = blocked })
end

describe("explain", function()
  it("solves the example, and a puzzle with a split region", function()
    for _, rows in ipairs({ EXAMPLE, grids.SPLIT_REGION }) do
      assert.is_true(referee.explanation(puzzle_of(rows)).solved)
    end
  end)

  it("gives plain steps", function()
    local units = { { region = "A" } }
    local step =
      { technique = "last cell", units = units, because = {}, queens = { { 1, 1 } }, blocked = {} }
    check.same(
      { solved = true, difficulty = "easy", effort = 1, steps = { step } },
      puzzle_of("A"):explain()
    )
  end)

  it("keeps the what-ifs of a very hard puzzle few, short and flat", function()
    local explanation, tally = referee.explanation(puzzle_of(grids.DEEP))
    assert.equal("expert", explanation.difficulty)
    assert.equal(1, tally.deepest)
    assert.is_true(tally["what if"] <= 20 and tally.longest <= 20)
  end)

  it("goes as far as two solutions agree", function()
    local explanation = referee.explanation(puzzle_of(grids.TWO_SOLUTIONS))
    local rows = {}
    for _, step in ipairs(explanation.steps) do
      rows[#rows + 1] = step.queens[1] and step.queens[1][1]
    end
    table.sort(rows)
    assert.same({ 1, 2, 3, 4, 5, 6 }, rows)
  end)

  it("leaves a puzzle without a solution unsolved", function()
    for _, puzzle in ipairs({
      puzzle_of("AB/AB"),
      puzzle_of("ABC/DDD/DDD"),
      puzzle_of(EXAMPLE, { queens = { { 1, 1 }, { 2, 2 } } }),
      puzzle_of(EXAMPLE, { queens = { { 1, 4 } }, blocked = { { 1, 4 } } }),
    }) do
      assert.is_false(referee.explanation(puzzle).solved)
      assert.same({ nil, "no solution" }, { puzzle:hint({ queens = { { 1, 1 } } }) })
    end
  end)

  it("is sound and complete under every setting of the rules", function()
    math.randomseed(1)
    for bits = 0, 15 do
      local rules = grids.rules_of(bits)
      local solved = 0
      for round = 1, 12 do
        local n = math.random(2, 7)
        local regions = (rules.rows or rules.columns) and n or math.random(2 * n)
        local options = { rules = rules, queens = random.squares(n, round % 2) }
        local puzzle = tightened(grids.scattered(n, regions), options, round % 3 == 0 and n or nil)
        solved = solved + (referee.explanation(puzzle).solved and 1 or 0)
      end
      assert.is_true(solved > 0 or bits & 7 == 0)
    end
  end)

  it("nests what-ifs where plain ones stall", function()
    math.randomseed(2)
    local _, tally = referee.explanation(tightened(grids.scattered(11, 11), {}))
    assert.is_true(tally.deepest > 1)
    for _, technique in ipairs({ "last cell", "attacked", "confined", "would empty", "set" }) do
      assert.is_true(tally[technique] > 0)
    end
  end)

  it("refuses what-ifs past the deepest, as hint does", function()
    assert.is_true(referee.explanation(lure(3)).solved)
    local puzzle = lure(64)
    assert.equal("unique", puzzle:verdict().status)
    local cause = ": the reasoning takes more than 100000 steps, or 64 nested what-ifs"
    for _, method in ipairs({ "explain", "hint" }) do
      check.raises("nqueens.puzzle:" .. method .. cause, puzzle[method], puzzle)
    end
  end)

  it("agrees with the difficulty that a puzzle was generated at", function()
    for _, difficulty in ipairs({ "easy", "medium", "hard", "expert" }) do
      for n = 5, 10 do
        local grid = nqueens.generate(n, { difficulty = difficulty, seed = n })
        assert.equal(difficulty, referee.explanation(nqueens.puzzle(grid)).difficulty)
      end
    end
  end)

  it("solves the largest size", function()
    -- Region r is its queen's cell, and the rest of the row above.
    local grid, solution = {}, {}
    for row = 1, 64 do
      solution[row] = { row, row <= 32 and 2 * row or 2 * row - 65 }
      grid[row] = {}
      for column = 1, 64 do
        grid[row][column] = column == solution[row][2] and row or math.min(row + 1, 64)
      end
    end
    local explanation, queens = nqueens.puzzle(grid):explain(), {}
    for _, step in ipairs(explanation.steps) do
      for _, queen in ipairs(step.queens) do
        queens[queen[1]] = queen
      end
    end
    assert.is_true(explanation.solved)
    assert.same(solution, queens)
  end)

  it("takes more regions than a line has cells, when lines don't count", function()
    local grid = grids.filled(20, function(row, column)
      return (row - 1) // 2 * 10 + (column - 1) // 2
    end)
    local options = { rules = { rows = false, columns = false }, queens = { { 2, 2 } } }
    assert.is_true(#referee.explanation(nqueens.puzzle(grid, options)).steps > 0)
  end)
end)

describe("hint", function()
  it("leads through the steps of the explanation", function()
    for _, rows in ipairs({ EXAMPLE, grids.DEEP, grids.TWO_SOLUTIONS }) do
      local puzzle, marks = puzzle_of(rows), { queens = {}, blocked = {} }
      local explanation = puzzle:explain()
      for _, step in ipairs(explanation.steps) do
        check.same(step, puzzle:hint(marks))
        table.move(step.queens, 1, #step.queens, #marks.queens + 1, marks.queens)
        table.move(step.blocked, 1, #step.blocked, #marks.blocked + 1, marks.blocked)
      end
      local reason = explanation.solved and "solved" or "several solutions"
      assert.same({ nil, reason }, { puzzle:hint(marks) })
    end
  end)

  it("asks for no crosses once every queen is placed", function()
    local puzzle = puzzle_of(grids.TWO_SOLUTIONS)
    assert.same({ nil, "solved" }, { puzzle:hint({ queens = puzzle:solve() }) })
  end)

  it("names the wrong marks first, and no right ones", function()
    local marks = { queens = { { 2, 7 }, { 3, 3 } }, blocked = { { 1, 1 }, { 1, 4 } } }
    check.same({
      technique = "mistake",
      units = {},
      because = {},
      queens = {},
      blocked = {},
      remove = { { 1, 4 }, { 3, 3 } },
    }, puzzle_of(EXAMPLE):hint(marks))
  end)

  it("blames a mark against an assumption, and never the assumption", function()
    local puzzle = puzzle_of(EXAMPLE, { queens = { { 1, 4 } }, blocked = { { 5, 5 } } })
    assert.same({ { 1, 5 } }, puzzle:hint({ queens = { { 1, 4 }, { 1, 5 } } }).remove)
    assert.same({ { 1, 4 } }, puzzle:hint({ blocked = { { 1, 4 }, { 5, 5 } } }).remove)
  end)

  it("judges any marks as the list of all solutions does", function()
    math.randomseed(3)
    local seen = { alone = 0, together = 0, none = 0 }
    for _ = 1, 200 do
      local grid, rules = grids.scattered(5, 5), { touching = math.random(2) == 1 }
      local puzzle = nqueens.puzzle(grid, { rules = rules })
      local marks = { queens = {}, blocked = {}, rules = rules }
      for index, square in ipairs(random.squares(5, math.random(4))) do
        table.insert(index <= 2 and marks.queens or marks.blocked, square)
      end
      local wrong, right = {}, { queens = {}, blocked = {}, rules = rules }
      local step = puzzle:hint({ queens = marks.queens, blocked = marks.blocked })
      for field, is_queen in pairs({ queens = true, blocked = false }) do
        for _, square in ipairs(marks[field]) do
          local fits = false
          for solution in puzzle:solutions() do
            fits = fits or has(solution, square) == is_queen
          end
          wrong[#wrong + 1] = not fits and square or nil
          local stays = not has(step and step.remove or {}, square)
          right[field][#right[field] + 1] = stays and square or nil
        end
      end
      if nqueens.puzzle(grid, marks):solve() then
        seen.none = seen.none + 1
        if step then
          referee.step(nqueens.puzzle(grid, marks), step)
        end
      elseif puzzle:solve() and #wrong > 0 then
        seen.alone = seen.alone + 1
        assert.equal(#wrong, #step.remove)
        for _, square in ipairs(wrong) do
          assert.is_true(has(step.remove, square))
        end
      elseif puzzle:solve() then
        seen.together = seen.together + 1
        assert.is_table(nqueens.puzzle(grid, right):solve())
      end
    end
    assert.is_true(math.min(seen.alone, seen.together, seen.none) > 5)
  end)

  it("refuses a mark off the board, and an unknown option", function()
    local puzzle = puzzle_of(EXAMPLE)
    assert.error_matches(function()
      puzzle:hint({ queens = { { 8, 1 } } })
    end, "puzzle:hint: .*queens%[1%]")
    assert.error_matches(function()
      puzzle:explain({ queens = {} })
    end, "puzzle:explain: .*queens")
  end)
end)

-- With a region to a row, every what-if is tried on every cell, and all in vain.
describe("long reasoning", function()
  for _, method in ipairs({ "explain", "hint" }) do
    local setup = [[
      local grid = {}
      for row = 1, 64 do
        grid[row] = string.char(32 + row):rep(64)
      end
      local puzzle = require("nqueens").puzzle(grid)
    ]]

    it("ends " .. method .. " at its timeout", function()
      local puzzle = load(setup .. "return puzzle")()
      assert.same({ nil, "timeout" }, { puzzle[method](puzzle, { timeout = 0.02 }) })
    end)

    -- The call ends soon by itself, so the test of Ctrl-C below would pass without any polls.
    it("ends " .. method .. " when a hook raises at a poll", function()
      local puzzle, polls = load(setup .. "return puzzle")(), 0
      local function intervene()
        polls = polls + 1
        if polls == 100 then
          error("interrupted at poll 100", 0)
        end
      end
      local outcome = { mid_call.WAYS.hook(intervene, pcall, puzzle[method], puzzle) }
      assert.same({ false, "interrupted at poll 100" }, outcome)
      assert.equal(100, polls)
    end)

    it("ends " .. method .. " on Ctrl-C", function()
      local call = ("print('started') io.flush() while true do puzzle:%s() end"):format(method)
      local child <close> = process.start(process.lua("-e", setup .. call))
      child:expect("started\n")
      child:signal("INT", 0.05)
      assert.matches("interrupted!.*in method '" .. method, child:wait().stderr)
    end)
  end
end)
