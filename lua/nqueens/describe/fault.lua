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
---@return string
function fault.one(broken, name)
  broken = check.table(broken, name)
  local rule = check.one_of(broken.rule, name .. ".rule", RULES)
  local kind = check.one_of(broken.kind, name .. ".kind", KINDS)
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

---The limit is on all the squares, as the faults may hold one long list many times.
---@param faults any
---@return table[]
local function read_faults(faults)
  local list, squares = check.items(faults, "faults", words.MOST_ITEMS), 0
  for index, broken in ipairs(list) do
    local name = ("faults[%d]"):format(index)
    squares = squares + #words.list(check.table(broken, name).squares, name .. ".squares")
    if squares > words.MOST_ITEMS then
      check.fail("faults must have at most %d squares in all", words.MOST_ITEMS)
    end
  end
  return list
end

---@param faults any
---@return string[] phrases clashes first, since they are what a player must undo
function fault.all(faults)
  local groups, told, phrases = {}, {}, {}
  for index, item in ipairs(read_faults(faults)) do
    local broken = check.fields(item)
    told[broken] = fault.one(item, ("faults[%d]"):format(index))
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
