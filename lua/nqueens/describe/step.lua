-- A deduction in words. Call it inside `check.arguments`.
local check = require("nqueens.check")
local spelling = require("nqueens.spelling")
local star_step = require("nqueens.describe.star_step")
local words = require("nqueens.describe.words")

---@param step table
---@return table[] inner, table[] outer the units that are confined, and those that hold them
local function halves(step)
  local all = words.list(step.units, "step.units")
  local middle = (#all + 1) // 2
  return table.move(all, 1, middle, 1, {}), table.move(all, middle + 1, #all, 1, {})
end

---@param step table
---@param field string
local function squares(step, field)
  return words.squares(step[field], "step." .. field)
end

---@param list any
local function units(list)
  return words.units(list, "step.units")
end

---@param step table
local function confined(step)
  local inner, outer = halves(step)
  local outcome = ("the two share a queen: cross out the rest of %s"):format(units(outer))
  if #outer > 1 then
    local format = "they take %s queens there: cross out the rest of those %s"
    outcome =
      format:format(#outer == 2 and "both" or "all " .. #outer, words.kinds(outer, "step.units"))
  end
  local format = "the open cells of %s all lie in %s, so %s (%s)"
  return format:format(units(inner), units(outer), outcome, squares(step, "blocked"))
end

---@type table<string, fun(step: table, touching: boolean): string>
local TECHNIQUES = { confined = confined, set = confined }

TECHNIQUES["last cell"] = function(step)
  local format = "%s has one open cell left: place a queen on %s"
  return format:format(units(step.units), squares(step, "queens"))
end

function TECHNIQUES.attacked(step, touching)
  local reach = {}
  if #words.list(step.units, "step.units") > 0 then
    reach[1] = "the rest of " .. units(step.units)
  end
  reach[#reach + 1] = touching and "the cells that touch it" or nil
  return ("the queen on %s rules out %s: cross out %s"):format(
    squares(step, "because"),
    table.concat(reach, ", and "),
    squares(step, "blocked")
  )
end

TECHNIQUES["would empty"] = function(step)
  local open = #words.list(step.because, "step.because")
  return ("cross out %s: a queen %s would rule out %s of %s (%s)"):format(
    squares(step, "blocked"),
    #words.list(step.blocked, "step.blocked") == 1 and "there" or "on any of them",
    open == 1 and "the last open cell" or "every open cell",
    units(step.units),
    squares(step, "because")
  )
end

TECHNIQUES["what if"] = function(step)
  local inner, outer = halves(step)
  local count = #words.list(step.steps, "step.steps")
  return ("suppose a queen is on %s. Then%s %s. So cross out %s"):format(
    squares(step, "because"),
    count > 0 and ", after " .. spelling.count(count, "step") .. "," or "",
    words.shortage(inner, "step.units", outer, "step.units", 1),
    squares(step, "blocked")
  )
end

function TECHNIQUES.mistake(step)
  local is_one = #words.list(step.remove, "step.remove") == 1
  return ("no solution agrees with the %s on %s: take %s back"):format(
    is_one and "mark" or "marks",
    squares(step, "remove"),
    is_one and "it" or "them"
  )
end

local NAMES = { "last cell", "attacked", "confined", "would empty", "set", "what if", "mistake" }
local STAR_NAMES = { "tiles", "squeeze", table.unpack(NAMES) }

---@param step table
---@param touching boolean whether that rule is on
---@return string
return function(step, touching)
  local has_stars = words.stars(step, "step") > 1
  local name = check.one_of(step.technique, "step.technique", has_stars and STAR_NAMES or NAMES)
  return (has_stars and star_step[name] or TECHNIQUES[name])(step, touching)
end
