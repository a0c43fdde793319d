-- Phrases for the events of `nqueens.steps`.
local check = require("nqueens.check")
local words = require("nqueens.describe.words")

---@param event table
---@return string
return function(event)
  if event.action == "solution" then
    return "every row has a queen: a solution"
  end
  local square = words.square(event.square, "event.square")
  if event.action == "place" then
    return square .. " is safe: place a queen"
  elseif event.action == "remove" then
    return "nothing is left to try below: take back the queen on " .. square
  elseif event.action ~= "reject" then
    check.refuse(event.action, "event.action", '"place", "reject", "remove" or "solution"')
  end
  return square .. " is attacked by the queen on " .. words.square(event.by, "event.by")
end
