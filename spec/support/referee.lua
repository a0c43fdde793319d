-- Checks steps of deduction cell by cell, from the rules and the marks so far. A step must follow
-- from the units and cells that it names, and the solver must agree with it.
local is_within = require("spec.support.grids").is_within
local nqueens = require("nqueens")

local referee = {}

local LEVELS = { "easy", "medium", "hard", "expert" }
local LEVEL_OF = { ["would empty"] = 2, set = 3, ["what if"] = 4 }
local RULE_OF = { row = "rows", column = "columns", region = "regions" }

-- A game is a puzzle's definition, whose `queens` and `blocked` grow, and `marks` by cell.
local function mark(game, field, squares)
  for _, square in ipairs(squares) do
    table.insert(game[field], square)
    game.marks[square[1] * 100 + square[2]] = field
  end
end

local function start(from)
  local game = { grid = from.grid, rules = from.rules, queens = {}, blocked = {}, marks = {} }
  mark(game, "queens", from.queens)
  mark(game, "blocked", from.blocked)
  return game
end

local function attacks(game, a, b)
  local rules, across, down = game.rules, math.abs(a[2] - b[2]), math.abs(a[1] - b[1])
  return across + down > 0
    and (
      rules.rows and down == 0
      or rules.columns and across == 0
      or rules.regions and game.grid[a[1]][a[2]] == game.grid[b[1]][b[2]]
      or rules.touching and across <= 1 and down <= 1
    )
end

local function open_cells(game, is_wanted)
  local cells = {}
  for row = 1, #game.grid do
    for column = 1, #game.grid do
      if not game.marks[row * 100 + column] and is_wanted({ row, column }) then
        cells[#cells + 1] = { row, column }
      end
    end
  end
  return cells
end

local function spelled(squares)
  local words = {}
  for index, square in ipairs(squares) do
    words[index] = square[1] .. "," .. square[2]
  end
  return table.concat(words, " ")
end

local function assert_cells(expected, actual)
  assert(spelled(expected) == spelled(actual), spelled(expected) .. " is not " .. spelled(actual))
end

-- The open cells of units that are different, of one active rule, and still without a queen.
local function waiting_cells(game, units)
  local kind, seen = next(units[1]), {}
  assert(game.rules[RULE_OF[kind]], "a unit's rule is off")
  for _, unit in ipairs(units) do
    assert(not seen[unit[kind]], "a unit is named twice")
    seen[unit[kind]] = true
  end
  for _, queen in ipairs(game.queens) do
    assert(not is_within(game, units, queen), "a unit has its queen")
  end
  return open_cells(game, function(cell)
    return is_within(game, units, cell)
  end)
end

-- Checks that the open cells of the first `k` units lie in the others, and returns both lists.
local function contained(game, units, k)
  local inner, outer = { table.unpack(units, 1, k) }, { table.unpack(units, k + 1) }
  local cells = waiting_cells(game, inner)
  for _, cell in ipairs(cells) do
    assert(is_within(game, outer, cell), "a cell escapes")
  end
  return cells, #outer > 0 and waiting_cells(game, outer), inner
end

local follow

-- Each returns what the step should give as `because`, `queens` and `blocked`.
local TECHNIQUES = {}

TECHNIQUES["last cell"] = function(game, step)
  local cells = waiting_cells(game, step.units)
  assert(#step.units == 1 and #cells == 1, "not the last cell")
  return {}, cells, {}
end

function TECHNIQUES.attacked(game, step)
  local queen = step.because[1]
  assert(game.marks[queen[1] * 100 + queen[2]] == "queens", "no queen there")
  for _, unit in ipairs(step.units) do
    assert(game.rules[RULE_OF[next(unit)]] and is_within(game, { unit }, queen), "not its unit")
  end
  return { queen }, {}, open_cells(game, function(cell)
    return attacks(game, queen, cell)
  end)
end

function TECHNIQUES.set(game, step)
  assert(#step.units % 2 == 0 and (#step.units == 2) == (step.technique == "confined"))
  local cells, around, inner = contained(game, step.units, #step.units // 2)
  local blocked = {}
  for _, cell in ipairs(around) do
    blocked[#blocked + 1] = not is_within(game, inner, cell) and cell or nil
  end
  return cells, {}, blocked
end

TECHNIQUES.confined = TECHNIQUES.set

TECHNIQUES["would empty"] = function(game, step)
  local cells = waiting_cells(game, step.units)
  assert(#step.units == 1 and #cells > 0)
  return cells,
    {},
    open_cells(game, function(queen)
      for _, cell in ipairs(cells) do
        if not attacks(game, queen, cell) then
          return false
        end
      end
      return true
    end)
end

TECHNIQUES["what if"] = function(game, step, tally, depth)
  local queen, supposed = step.because[1], start(game)
  assert(not game.marks[queen[1] * 100 + queen[2]], "the cell is settled")
  mark(supposed, "queens", { queen })
  follow(supposed, step.steps, tally, depth + 1)
  assert(#step.units % 2 == 1, "no contradiction")
  contained(supposed, step.units, #step.units // 2 + 1)
  tally.deepest = math.max(tally.deepest, depth + 1)
  tally.longest = math.max(tally.longest, #step.steps)
  return { queen }, {}, { queen }
end

local function count(game)
  local options = { rules = game.rules, queens = game.queens, blocked = game.blocked }
  return nqueens.puzzle(game.grid, options):count({ limit = 500 }).total
end

-- Inside a what-if there are no solutions for a step to lose, so only the rules can judge it.
function follow(game, steps, tally, depth)
  local solutions = depth == 0 and count(game)
  for _, step in ipairs(steps) do
    local because, queens, blocked = TECHNIQUES[step.technique](game, step, tally, depth)
    assert_cells(because, step.because)
    assert_cells(queens, step.queens)
    assert_cells(blocked, step.blocked)
    assert(#queens + #blocked > 0, "a step settles nothing")
    mark(game, "queens", queens)
    mark(game, "blocked", blocked)
    assert(not solutions or count(game) == solutions, "a step loses a solution")
    tally[step.technique] = (tally[step.technique] or 0) + 1
  end
  return solutions
end

-- Checks one step from a puzzle's assumptions.
function referee.step(puzzle, step)
  follow(start(puzzle:definition()), { step }, { deepest = 0, longest = 0 }, 0)
end

-- Checks a puzzle's explanation, and returns it with a tally of its techniques and what-ifs.
function referee.explanation(puzzle)
  local explanation, game = puzzle:explain(), start(puzzle:definition())
  local tally, level = { deepest = 0, longest = 0 }, 1
  local is_unique = follow(game, explanation.steps, tally, 0) == 1
  for _, step in ipairs(explanation.steps) do
    level = math.max(level, LEVEL_OF[step.technique] or 1)
  end
  assert(explanation.solved == is_unique, "solved is wrong")
  assert(explanation.difficulty == (is_unique and LEVELS[level] or nil), "difficulty is wrong")
  assert(not is_unique or #game.queens + #game.blocked == (#game.grid) ^ 2, "cells are left open")
  return explanation, tally
end

return referee
