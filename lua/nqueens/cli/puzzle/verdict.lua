-- A puzzle's verdict with its evidence, and its model's figures.
local cells = require("nqueens.cli.puzzle.cells")
local describe = require("nqueens.describe")
local text = require("nqueens.cli.text")

local verdict = {}

---@class nqueens.cli.Verdict
---@field status nqueens.Status
---@field solutions nqueens.Square[][]
---@field nodes integer
---@field reason? nqueens.Reason|{ text: string } for "none", with its sentence
---@field differences? nqueens.Square[][] for "several": each solution's queens that the other lacks

---@param squares nqueens.Square[]
---@param others nqueens.Square[]
---@return nqueens.Square[]
local function without(squares, others)
  local is_other, rest = {}, {}
  for _, square in ipairs(others) do
    is_other[describe.square(square)] = true
  end
  for _, square in ipairs(squares) do
    rest[#rest + 1] = not is_other[describe.square(square)] and square or nil
  end
  return rest
end

---@param puzzle nqueens.Puzzle
---@param ask nqueens.cli.Ask
---@return nqueens.cli.Verdict
function verdict.find(puzzle, ask)
  local found = ask(puzzle, "verdict")
  local first, second = table.unpack(found.solutions)
  if second then
    found.differences = { without(first, second), without(second, first) }
  elseif not first then
    found.reason = ask(puzzle, "why_none")
    found.reason.text = describe.reason(found.reason)
  end
  return found
end

---With enough rules off, a solution may have no queens.
---@param squares nqueens.Square[]
local function listed(squares)
  return squares[1] and text.squares(squares) or "no queens"
end

---@param found nqueens.cli.Verdict
---@return string lines
function verdict.text(found)
  if found.reason then
    return "No solution\n  " .. found.reason.text
  elseif not found.differences then
    return "Exactly one solution\n  " .. listed(found.solutions[1])
  end
  local wording =
    "Several solutions, such as\n  %s\n  %s\nThe first has %s where the second has %s."
  return wording:format(
    listed(found.solutions[1]),
    listed(found.solutions[2]),
    listed(found.differences[1]),
    listed(found.differences[2])
  )
end

---The boards that show a verdict.
---@param puzzle nqueens.Puzzle
---@param found nqueens.cli.Verdict
---@return nqueens.cli.Frame[]
function verdict.frames(puzzle, found)
  if not found.differences then
    local crowded = found.reason and found.reason.crowded
    local highlight = crowded and cells.of_units(puzzle:definition(), crowded)
    return { { queens = found.solutions[1], highlight = highlight } }
  end
  local frames = {}
  for index, caption in ipairs({ "First solution", "Second solution" }) do
    frames[index] =
      { queens = found.solutions[index], changed = found.differences[index], caption = caption }
  end
  return frames
end

---@param stats nqueens.Stats
---@return string line
function verdict.figures(stats)
  return ("Model: %s, %s, %s (%s redundant), %s"):format(
    text.counted(stats.variables, "variable"),
    text.counted(stats.exactly_one, "exactly-one group"),
    text.counted(stats.touching_pairs, "touching pair"),
    text.grouped(stats.redundant_pairs),
    text.counted(stats.assumptions, "assumption")
  )
end

return verdict
