-- A deduction in words. Call it inside `check.arguments`.
local check = require("nqueens.check")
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
---@param conjunction? string
local function squares(step, field, conjunction)
  return words.squares(step[field], "step." .. field, conjunction)
end

---@param list any
local function units(list)
  return words.units(list, "step.units")
end

---@param step table
local function confined(step)
  local inner, outer = halves(step)
  return ("the open cells of %s all lie in %s, so they take %s: cross out %s"):format(
    units(inner),
    units(outer),
    #outer == 1 and "its queen" or ("the %d queens there"):format(#outer),
    squares(step, "blocked")
  )
end

---@type table<string, fun(step: table): string>
local TECHNIQUES = { confined = confined, set = confined }

TECHNIQUES["last cell"] = function(step)
  local format = "%s has one open cell left: place a queen on %s"
  return format:format(units(step.units), squares(step, "queens"))
end

---A step doesn't say whether the touching rule is on, so neighbours are named only when one that
---shares no line of the queen's is crossed out.
---@param step table
---@param queen nqueens.Square
local function reach(step, queen)
  local names, has_line = {}, {}
  for index, unit in ipairs(words.list(step.units, "step.units")) do
    names[index] = words.unit(unit, ("step.units[%d]"):format(index))
    has_line.row, has_line.column = has_line.row or unit.row, has_line.column or unit.column
  end
  if #names == 0 then
    return "the cells that touch it"
  end
  local phrase = "the rest of " .. words.join(names)
  for index, square in ipairs(words.list(step.blocked, "step.blocked")) do
    local row, column = table.unpack(check.square(square, ("step.blocked[%d]"):format(index), 64))
    local is_near = math.abs(row - queen[1]) <= 1 and math.abs(column - queen[2]) <= 1
    if is_near and row ~= has_line.row and column ~= has_line.column then
      return phrase .. ", and cells that touch it"
    end
  end
  return phrase
end

function TECHNIQUES.attacked(step)
  local queen = check.square(words.list(step.because, "step.because")[1], "step.because[1]", 64)
  return ("the queen on %s rules out %s: cross out %s"):format(
    squares(step, "because"),
    reach(step, queen),
    squares(step, "blocked")
  )
end

TECHNIQUES["would empty"] = function(step)
  local open = #words.list(step.because, "step.because")
  return ("a queen on %s would rule out %s of %s (%s): cross %s out"):format(
    squares(step, "blocked", "or"),
    open == 1 and "the last open cell" or "every open cell",
    units(step.units),
    squares(step, "because"),
    #words.list(step.blocked, "step.blocked") == 1 and "it" or "them"
  )
end

TECHNIQUES["what if"] = function(step)
  local inner, outer = halves(step)
  local count = #words.list(step.steps, "step.steps")
  local contradiction = units(inner) .. " would have no open cell"
  if #outer > 0 then
    local format = "%s would need %d queens within %s, with room for only %d"
    contradiction = format:format(units(inner), #inner, units(outer), #outer)
  end
  return ("suppose a queen on %s; then%s %s: cross out %s"):format(
    squares(step, "because"),
    count > 0 and ", after " .. words.count(count, "step") .. "," or "",
    contradiction,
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

---@param step table
---@return string
return function(step)
  return TECHNIQUES[check.choice(step.technique or false, "step.technique", NAMES)](step)
end
