-- Sentences for what puzzles and models report. Each is one line, fit for a terminal.
local backtracking_phrase = require("nqueens.describe.backtracking")
local check = require("nqueens.check")
local event_phrase = require("nqueens.describe.event")
local fault = require("nqueens.describe.fault")
local model_reason_phrase = require("nqueens.describe.model_reason")
local reason_phrase = require("nqueens.describe.reason")
local step_phrase = require("nqueens.describe.step")
local vocabulary_of = require("nqueens.describe.vocabulary")
local words = require("nqueens.describe.words")

---@overload fun(thing: table, source?: nqueens.Puzzle|nqueens.Model): string
local describe = {}

---@param phrase string
local function sentence(phrase)
  -- A square's name keeps its small letter.
  return (phrase:find("^r%d") and phrase or phrase:gsub("^[a-z]", string.upper)) .. "."
end

-- A puzzle's definition is too costly to fetch for each of its steps.
local touching_of = setmetatable({}, { __mode = "k" })

---Steps and reasons don't say whether the touching rule is on.
---@param puzzle any nil stands for the usual rules
---@return boolean
local function obeys_touching(puzzle)
  if puzzle ~= nil and touching_of[puzzle] == nil then
    touching_of[puzzle] = check.puzzle(puzzle, "puzzle"):definition().rules.touching
  end
  return touching_of[puzzle] ~= false
end

local function tell_step(step, puzzle)
  return sentence(step_phrase(check.table(step, "step"), obeys_touching(puzzle)))
end

local function tell_event(event, model)
  event = check.table(event, "event")
  return sentence(event.tried and backtracking_phrase(event) or event_phrase(event, model))
end

local function tell_fault(broken)
  return sentence(fault.one(broken, "fault"))
end

local function tell_faults(faults)
  local sentences = {}
  for index, phrase in ipairs(fault.all(faults)) do
    sentences[index] = sentence(phrase)
  end
  return sentences
end

local function tell_reason(reason, source)
  reason = check.table(reason, "reason")
  if reason.exactly_one ~= nil then
    return sentence(model_reason_phrase(reason, vocabulary_of(source)))
  end
  return sentence(reason_phrase(reason, obeys_touching(source)))
end

local function tell_any(thing, source)
  local fields = check.fields(thing)
  local tell = fields.technique and tell_step
    or fields.action and tell_event
    or fields.rule and tell_fault
    or (fields.units or fields.exactly_one) and tell_reason
  if tell then
    return tell(thing, source)
  elseif fields.row or fields.column or fields.region then
    return words.unit(thing, "unit")
  elseif fields[1] == nil then
    check.refuse(thing, "the argument", "a step, event, fault, reason, unit or square")
  end
  return words.square(thing, "square")
end

---A step of `puzzle:explain` or `puzzle:hint`. A what-if's inner steps are counted, not told.
---@param step nqueens.Step
---@param puzzle? nqueens.Puzzle needed only if its touching rule is off
---@return string
function describe.step(step, puzzle)
  return (check.arguments("nqueens.describe.step", tell_step, step, puzzle))
end

---An entry of a puzzle's or a model's `trace`, or of `nqueens.steps`.
---@param event nqueens.PuzzleEvent|nqueens.Event|nqueens.BacktrackingEvent
---@param model? nqueens.Model gives the names of its variables and rules
---@return string
function describe.event(event, model)
  return (check.arguments("nqueens.describe.event", tell_event, event, model))
end

---A broken rule, from `puzzle:check`.
---@param broken nqueens.Fault
---@return string
function describe.fault(broken)
  return (check.arguments("nqueens.describe.fault", tell_fault, broken))
end

---The whole result of `puzzle:check`, briefly: many faults of one sort share a sentence.
---@param faults nqueens.Fault[]
---@return string[]
function describe.faults(faults)
  return (check.arguments("nqueens.describe.faults", tell_faults, faults))
end

---The result of a puzzle's or a model's `why_none`.
---@param reason table
---@param source? nqueens.Puzzle|nqueens.Model a puzzle for its touching rule, a model for its names
---@return string
function describe.reason(reason, source)
  return (check.arguments("nqueens.describe.reason", tell_reason, reason, source))
end

---@param unit nqueens.Unit
---@return string name such as "row 3" or "region A"
function describe.unit(unit)
  return (check.arguments("nqueens.describe.unit", words.unit, unit, "unit"))
end

---@param square nqueens.Square
---@return string name such as "r2c5"
function describe.square(square)
  return (check.arguments("nqueens.describe.square", words.square, square, "square"))
end

return setmetatable(describe --[[@as table]], {
  __call = function(_, thing, source)
    return (check.arguments("nqueens.describe", tell_any, thing, source))
  end,
})
