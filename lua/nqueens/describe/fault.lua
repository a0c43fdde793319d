-- Broken rules in words. Call these inside `check.arguments`.
local check = require("nqueens.check")
local spelling = require("nqueens.spelling")
local words = require("nqueens.describe.words")

local fault = {}

local RULES = { "rows", "columns", "regions", "touching", "assumptions" }
-- Queens in no region break the regions rule, but have no unit to list with the others.
local SORTS = { "outside", table.unpack(RULES) }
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
  local stars, piece = words.stars(broken, name)
  if rule == "touching" then
    return ("the %ss on %s touch"):format(piece, squares) .. REMINDER
  elseif rule == "assumptions" then
    return kind == "clash" and ("the puzzle needs %s empty"):format(squares)
      or ("the puzzle needs a %s on %s"):format(piece, squares)
  elseif rule == "regions" and kind == "clash" and broken.unit == nil then
    local format = count == 1 and "the %s on %s is in no region" or "the %ss on %s are in no region"
    return format:format(piece, squares)
  end
  local unit = words.unit(broken.unit, name .. ".unit")
  if kind == "missing" and stars == 1 then
    return unit .. " has no queen"
  end
  local held = count == 0 and "no " .. piece
    or ("%s (%s)"):format(spelling.count(count, piece), squares)
  return ("%s has %s, but needs exactly %s"):format(unit, held, stars == 1 and "one" or stars)
end

---@param group table[] faults with the same rule and kind
---@return string
local function summarize(group)
  local units = {}
  for index, broken in ipairs(group) do
    units[index] = broken.unit
  end
  local stars, piece = words.stars(group[1], "faults")
  if group[1].rule == "touching" then
    local format = "%ss touch in %d places, such as %s"
    return format:format(piece, #group, words.squares(group[1].squares, "faults")) .. REMINDER
  elseif stars > 1 then
    local side = group[1].kind == "missing" and "fewer" or "more"
    return ("%s each have %s than %d stars"):format(words.units(units, "faults"), side, stars)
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
    local is_outside = broken.rule == "regions" and broken.unit == nil
    local sort = broken.kind .. (is_outside and "outside" or broken.rule)
    groups[sort] = groups[sort] or {}
    table.insert(groups[sort], broken)
  end
  for _, kind in ipairs(KINDS) do
    for _, rule in ipairs(SORTS) do
      local group = groups[kind .. rule] or {}
      if #group > MOST_TOLD and rule ~= "assumptions" and rule ~= "outside" then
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
