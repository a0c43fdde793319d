-- Broken rules in words. Call these inside `check.arguments`.
local check = require("nqueens.check")
local words = require("nqueens.describe.words")

local fault = {}

local RULES = { "rows", "columns", "regions", "touching", "assumptions" }
local KINDS = { "clash", "missing" }
-- More faults of one sort than this share a sentence.
local MOST_TOLD = 2
-- Players often think that whole diagonals count, as they do in chess.
local REMINDER = "; only neighboring cells count, not whole diagonals"

---@param broken any
---@param name string
---@return string rule, string kind
local function read_sort(broken, name)
  check.table(broken, name)
  return check.one_of(broken.rule, name .. ".rule", RULES),
    check.one_of(broken.kind, name .. ".kind", KINDS)
end

---@param broken any
---@param name string
---@return string
function fault.one(broken, name)
  local rule, kind = read_sort(broken, name)
  local count = #words.list(broken.squares, name .. ".squares")
  local squares = words.squares(broken.squares, name .. ".squares")
  if rule == "touching" then
    return ("the queens on %s touch"):format(squares) .. REMINDER
  elseif rule == "assumptions" then
    local format = kind == "clash" and "the puzzle needs %s empty"
      or "the puzzle needs a queen on %s"
    return format:format(squares)
  end
  local unit = words.unit(broken.unit, name .. ".unit")
  if kind == "missing" then
    return unit .. " has no queen"
  end
  return ("%s has %d queens (%s), but needs exactly one"):format(unit, count, squares)
end

---@param group table[] faults with the same rule and kind
---@return string
local function summarize(group)
  local units = {}
  for index, broken in ipairs(group) do
    units[index] = broken.unit
  end
  if group[1].rule == "touching" then
    local format = "queens touch in %d places, such as %s"
    return format:format(#group, words.squares(group[1].squares, "faults")) .. REMINDER
  end
  local format = group[1].kind == "missing" and "%s have no queen"
    or "%s each have several queens, but need exactly one"
  return format:format(words.units(units, "faults"))
end

---@param faults any
---@return string[] phrases clashes first, since they are what a player must undo
function fault.all(faults)
  local groups, told, phrases = {}, {}, {}
  for index = 1, check.list(faults, "faults", math.maxinteger) do
    local broken = faults[index]
    local phrase = fault.one(broken, ("faults[%d]"):format(index))
    told[broken] = phrase
    local sort = broken.kind .. broken.rule
    groups[sort] = groups[sort] or {}
    table.insert(groups[sort], broken)
  end
  for _, kind in ipairs(KINDS) do
    for _, rule in ipairs(RULES) do
      local group = groups[kind .. rule] or {}
      if #group > MOST_TOLD and rule ~= "assumptions" then
        phrases[#phrases + 1] = summarize(group)
      else
        for _, broken in ipairs(group) do
          phrases[#phrases + 1] = told[broken]
        end
      end
    end
  end
  return phrases
end

return fault
