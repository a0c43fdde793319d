-- A deduction in words, where a unit takes several stars. Call it inside `check.arguments`.
local check = require("nqueens.check")
local spelling = require("nqueens.spelling")
local words = require("nqueens.describe.words")

---@param step table
---@param field string
local function squares(step, field)
  return words.squares(step[field], "step." .. field)
end

---@param step table
---@param field string
local function count(step, field)
  return #words.list(step[field], "step." .. field)
end

---@param list any
local function units(list)
  return words.units(list, "step.units")
end

---@param step table
---@return table[] inner, table[] outer the leading units of one kind, and the rest
local function split(step)
  local inner, outer = {}, {}
  for _, unit in ipairs(words.list(step.units, "step.units")) do
    local is_alike = not inner[1]
      or words.kinds({ unit }, "step.units") == words.kinds({ inner[1] }, "step.units")
    table.insert(is_alike and not outer[1] and inner or outer, unit)
  end
  return inner, outer
end

---@param step table
local function needs(step)
  return check.integer(step.needs, "step.needs", 0, words.MOST_ITEMS)
end

---@param step table
---@return string phrase such as "row 1 needs 1 more star" or "rows 1 and 2 need 4 stars"
local function demand(step)
  local inner = split(step)
  local noun = needs(step) < #inner * words.stars(step, "step") and "more star" or "star"
  local verb = #inner == 1 and " needs " or " need "
  return units(inner) .. verb .. spelling.count(needs(step), noun)
end

---@param step table
---@param one string the word for one inner unit
---@param several string
local function agreeing(step, one, several)
  return #split(step) == 1 and one or several
end

local function confined(step)
  local _, outer = split(step)
  local format = "%s, and %s open cells all lie in %s, which %s just as many: "
    .. "cross out the rest of %s (%s)"
  return format:format(
    demand(step),
    agreeing(step, "its", "their"),
    units(outer),
    #outer == 1 and "needs" or "together need",
    #outer == 1 and units(outer) or "those " .. words.kinds(outer, "step.units"),
    squares(step, "blocked")
  )
end

local function tiles(step)
  local room = needs(step) - 1
  local format = "%s, but %s open cells other than %s (%s) fit in %s: place a star on %s"
  return format:format(
    demand(step),
    agreeing(step, "its", "their"),
    squares(step, "queens"),
    squares(step, "because"),
    room == 1 and "one 2 by 2 tile, which holds at most one star"
      or room .. " tiles of 2 by 2, which hold at most one star each",
    squares(step, "queens")
  )
end

local function would_empty(step)
  return ("%s, and a star on %s would leave too little room among %s open cells (%s): %s"):format(
    demand(step),
    count(step, "blocked") == 1 and squares(step, "blocked")
      or "any of " .. squares(step, "blocked"),
    agreeing(step, "its", "their"),
    squares(step, "because"),
    count(step, "blocked") == 1 and "cross it out" or "cross them out"
  )
end

---@type table<string, fun(step: table, touching: boolean): string>
local TECHNIQUES =
  { confined = confined, set = confined, tiles = tiles, ["would empty"] = would_empty }

function TECHNIQUES.squeeze(step)
  return (count(step, "queens") > 0 and tiles or would_empty)(step)
end

TECHNIQUES["last cell"] = function(step)
  return ("%s, and has just %s left: place a star on %s"):format(
    demand(step),
    spelling.count(needs(step), "open cell"),
    squares(step, "queens")
  )
end

function TECHNIQUES.attacked(step, touching)
  local effects = {}
  if count(step, "units") > 0 then
    local format = count(step, "units") == 1 and "gives %s its %d stars"
      or "gives %s their %d stars each"
    effects[1] = format:format(units(step.units), words.stars(step, "step"))
  end
  effects[#effects + 1] = touching and "rules out the cells that touch it" or nil
  return ("the star on %s %s: cross out %s"):format(
    squares(step, "because"),
    table.concat(effects, ", and "),
    squares(step, "blocked")
  )
end

TECHNIQUES["what if"] = function(step)
  local _, outer = split(step)
  local inside = count(step, "steps")
  local lack = outer[1] and "all lie in " .. units(outer) .. ", which cannot take so many"
    or "have too little room"
  return ("suppose a star is on %s. Then%s %s, but %s open cells %s. So cross out %s"):format(
    squares(step, "because"),
    inside > 0 and ", after " .. spelling.count(inside, "step") .. "," or "",
    demand(step),
    agreeing(step, "its", "their"),
    lack,
    squares(step, "blocked")
  )
end

return TECHNIQUES
