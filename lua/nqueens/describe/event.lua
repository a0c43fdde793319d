-- An entry of a trace in words. Call it inside `check.arguments`.
local check = require("nqueens.check")
local words = require("nqueens.describe.words")

---@param event table
local function puzzle_event(event)
  local unit = event.unit ~= nil and words.unit(event.unit, "event.unit")
  if event.action == "branch" then
    return "nothing is forced: guess" .. (unit and " among the open cells of " .. unit or "")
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
  local group = event.group ~= nil and "group " .. words.number(event.group, "event.group")
  if event.action == "branch" then
    return "nothing is forced: guess" .. (group and " within " .. group or "")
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
---@return string
return function(event)
  if check.one_of(event.action, "event.action", ACTIONS) == "solution" then
    return "this is a solution"
  end
  check.flag(event.excluded, "event.excluded", false)
  local is_of_model = event.group ~= nil or event.variable ~= nil
  return (is_of_model and model_event or puzzle_event)(event)
end
