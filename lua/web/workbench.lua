-- The Workbench view: a puzzle's model, its verdict, its trace and its encodings.
local describe = require("nqueens.describe")
local export = require("nqueens.export")
local puzzles = require("web.puzzles")
local source = require("nqueens.export.source")
local story = require("nqueens.cli.puzzle.story")

local workbench = {}

local MOST_EVENTS = 1000

---The verdict and the model's figures.
---@param given table a puzzle's definition
function workbench.run(given)
  return { verdict = puzzles.verdict(given), stats = puzzles.build(given):stats() }
end

---A cell's variable, and the active rules that it is in.
---@param args { puzzle: table, square: nqueens.Square }
function workbench.cell(args)
  local model = source.read(puzzles.build(args.puzzle))
  local row, column = table.unpack(args.square)
  local variable = (row - 1) * model.n + column
  local found =
    { variable = ("q_%d_%d"):format(source.square(variable, model.n)), number = variable }
  found.units, found.neighbors = {}, {}
  local own = { row = tostring(row), column = tostring(column), region = model.labels[variable] }
  for _, unit in ipairs(model.units) do
    if own[unit.kind] == unit.label then
      local which = unit.kind == "region" and unit.label or tonumber(unit.label)
      table.insert(found.units, describe.unit({ [unit.kind] = which }))
    end
  end
  for _, pair in ipairs(model.at_most_one) do
    if pair[1] == variable or pair[2] == variable then
      local down, across = source.square(pair[1] + pair[2] - variable, model.n)
      table.insert(found.neighbors, { down + 1, across + 1 })
    end
  end
  return found
end

---The sentence and the board for one event of the trace, counted from 1.
---@param args { puzzle: table, event: integer }
function workbench.trace(args)
  local puzzle = puzzles.build(args.puzzle)
  local events, is_cut = puzzle:trace({ limit = MOST_EVENTS })
  local moments = story.of_events(puzzle, assert(events))
  local moment = moments[math.min(args.event, #moments)]
  return { count = #moments, isCut = is_cut, sentence = moment.sentence, frame = moment.frame() }
end

---The SMT-LIB script, and the query that rules out the solution given, if there is one.
---@param args { puzzle: table, solution: nqueens.Square[]? }
function workbench.smtlib(args)
  return export.smtlib(puzzles.build(args.puzzle), { excluding = args.solution })
end

---The three encodings. The integer one is a message if it cannot state these rules.
---@param given table
function workbench.encodings(given)
  local puzzle = puzzles.build(given)
  local is_stated, integer = pcall(export.smtlib, puzzle, { encoding = "integer" })
  local dot, edges = export.dot(puzzle), {}
  for from, to in dot:gmatch("\n  (%d+) %-%- (%d+);") do
    edges[#edges + 1] = { tonumber(from), tonumber(to) }
  end
  return {
    boolean = export.smtlib(puzzle),
    integer = is_stated and integer or nil,
    refusal = not is_stated and integer:match("smtlib: (.*)") or nil,
    dot = dot,
    edges = edges,
  }
end

return workbench
