-- Sentences for what puzzles and models report. Each is one short line, fit for a terminal.
local check = require("nqueens.check")
local describe_step = require("nqueens.describe.step")
local words = require("nqueens.describe.words")

---@overload fun(thing: table): string
local describe = {}

---@param event table
local function puzzle_event(event)
  local unit = event.unit and words.unit(event.unit, "event.unit")
  if event.action == "branch" then
    return (unit and unit .. " is the tightest" or "nothing is forced") .. ": guess among its cells"
  elseif event.action == "dead end" then
    return "dead end: " .. (unit and unit .. " has no open cell" or "the rules cannot all be kept")
  end
  local square = words.square(event.square, "event.square")
  if event.action == "try" then
    return event.excluded and ("try leaving %s empty"):format(square)
      or ("try a queen on %s%s"):format(square, unit and " for " .. unit or "")
  elseif event.excluded then
    return square .. " must stay empty"
  end
  return unit and ("%s has one open cell left: a queen goes on %s"):format(unit, square)
    or square .. " must hold a queen"
end

---@param event table
local function model_event(event)
  local group = event.group and "group " .. words.number(event.group, "event.group")
  if event.action == "branch" then
    return (group and group .. " is the tightest" or "nothing is forced") .. ": guess"
  elseif event.action == "dead end" then
    return "dead end: " .. (group or "a group") .. " cannot be filled"
  end
  local variable = "variable " .. words.number(event.variable, "event.variable")
  if event.action == "try" then
    return event.excluded and ("try leaving %s out"):format(variable)
      or ("try %s%s"):format(variable, group and " for " .. group or "")
  elseif event.excluded then
    return variable .. " must be left out"
  end
  return group and ("%s is the last one left in %s: choose it"):format(variable, group)
    or variable .. " must be chosen"
end

local ACTIONS = { "branch", "try", "forced", "dead end", "solution" }

---@param event table
local function describe_event(event)
  if check.choice(event.action or false, "event.action", ACTIONS) == "solution" then
    return "this is a solution"
  end
  return ((event.group or event.variable) and model_event or puzzle_event)(event)
end

local RULES = { "rows", "columns", "regions", "touching", "assumptions" }

---@param fault table
local function describe_fault(fault)
  local rule = check.choice(fault.rule or false, "fault.rule", RULES)
  local is_clash = check.choice(fault.kind or false, "fault.kind", { "clash", "missing" })
    == "clash"
  local count = #words.list(fault.squares, "fault.squares")
  local squares = words.squares(fault.squares, "fault.squares")
  if rule == "touching" then
    local format = "the queens on %s touch; only neighboring cells count, not whole diagonals"
    return format:format(squares)
  elseif rule == "assumptions" then
    local format = is_clash and "%s must stay empty, but %s a queen"
      or "%s must hold a queen, but %s none"
    return format:format(squares, count == 1 and "has" or "each has")
  end
  local unit = words.unit(fault.unit, "fault.unit")
  return is_clash and ("%s has %d queens (%s), but needs exactly one"):format(unit, count, squares)
    or unit .. " has no queen"
end

---@param reason table
---@return string phrase such as "with a queen on r1c1 and r2c2 crossed out, ", or ""
local function assumptions(reason)
  local phrases, queens = {}, #words.list(reason.queens, "reason.queens")
  if #words.list(reason.blocked, "reason.blocked") > 0 then
    phrases[1] = words.squares(reason.blocked, "reason.blocked") .. " crossed out"
  end
  if queens > 0 then
    local squares = words.squares(reason.queens, "reason.queens")
    phrases[#phrases + 1] = (queens == 1 and "a queen on " or "queens on ") .. squares
  end
  return phrases[1] and "with " .. table.concat(phrases, " and ") .. ", " or ""
end

---@param reason table
local function contradiction(reason)
  local count = #words.list(reason.units, "reason.units")
  if reason.crowded ~= nil then
    return words.shortage(reason.crowded, "reason.crowded", reason.within, "reason.within")
  elseif count == 0 then
    return "a rule is already broken"
  end
  local format = count == 1 and "%s has no cell left for its queen"
    or "%s cannot each have exactly one queen without breaking a rule"
  return format:format(words.units(reason.units, "reason.units"))
end

---@param reason table
local function describe_reason(reason)
  local text = assumptions(reason) .. contradiction(reason)
  if reason.region_count == nil then
    return text
  end
  local n = words.number(reason.n, "reason.n")
  local count = words.number(reason.region_count, "reason.region_count")
  local format = "the board is %d by %d, so it needs %s, not %d: %s"
  return format:format(n, n, words.count(n, "region"), count, text)
end

---@param name string of the argument
---@param phrase fun(thing: table): string
---@return fun(thing: any): string
local function sentence(name, phrase)
  return function(thing)
    if type(thing) ~= "table" then
      check.refuse(thing, name, "a table")
    end
    local text = phrase(thing)
    -- A square's name keeps its small letter.
    return (text:find("^r%d") and text or text:gsub("^[a-z]", string.upper)) .. "."
  end
end

local SENTENCES = {
  step = sentence("step", describe_step),
  event = sentence("event", describe_event),
  fault = sentence("fault", describe_fault),
  reason = sentence("reason", describe_reason),
}

---@param thing any
local function describe_any(thing)
  local fields = type(thing) == "table" and thing or {}
  local kind = fields.technique and "step"
    or fields.action and "event"
    or fields.rule and "fault"
    or fields.units and "reason"
  if kind then
    return SENTENCES[kind](thing)
  elseif fields.row or fields.column or fields.region then
    return words.unit(thing, "unit")
  elseif fields[1] == nil then
    check.refuse(thing, "the argument", "a step, event, fault, reason, unit or square")
  end
  return words.square(thing, "square")
end

---A step of `puzzle:explain` or `puzzle:hint`. A what-if's inner steps are counted, not told.
---@param step table
---@return string
function describe.step(step)
  return (check.arguments("nqueens.describe.step", SENTENCES.step, step))
end

---An entry of a puzzle's or a model's `trace`.
---@param event table
---@return string
function describe.event(event)
  return (check.arguments("nqueens.describe.event", SENTENCES.event, event))
end

---A broken rule, from `puzzle:check`.
---@param fault table
---@return string
function describe.fault(fault)
  return (check.arguments("nqueens.describe.fault", SENTENCES.fault, fault))
end

---The result of `puzzle:why_none`.
---@param reason table
---@return string
function describe.reason(reason)
  return (check.arguments("nqueens.describe.reason", SENTENCES.reason, reason))
end

---@param unit table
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
  __call = function(_, thing)
    return (check.arguments("nqueens.describe", describe_any, thing))
  end,
})
