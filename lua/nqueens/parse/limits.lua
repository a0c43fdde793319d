-- Refuses what the C module would not take, or what would fill the memory.
local report = require("nqueens.parse.report")

local limits = { MAX_SIZE = 100000000 }

local MAX_SQUARES = 10000000
-- Each takes hundreds of bytes of memory, and may take as few as two of text.
local MAX_ITEMS = 4000000

---@param n integer a board's size
---@param line integer
function limits.size(n, line)
  if n < 1 or n > limits.MAX_SIZE then
    report.refuse("line %d gives the size %d, but sizes are 1 to %d", line, n, limits.MAX_SIZE)
  end
end

---@param count integer of the squares in one list
---@param line integer
function limits.squares(count, line)
  if count > MAX_SQUARES then
    report.refuse("line %d: the squares pass the limit of %d", line, MAX_SQUARES)
  end
end

---@param count integer of the lists, rows of pictures, and named or drawn squares so far
---@param line integer
function limits.items(count, line)
  if count > MAX_ITEMS then
    report.refuse("line %d passes the limit of %d lists, rows and squares", line, MAX_ITEMS)
  end
end

---Returns a function that adds to one text's count of items, and refuses it past the limit.
---@return fun(items: integer, line: integer)
function limits.budget()
  local spent = 0
  return function(items, line)
    spent = spent + items
    limits.items(spent, line)
  end
end

return limits
