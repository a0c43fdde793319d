-- Prints the result of a whole count, the same way for `count` and `merge`.
local exit = require("nqueens.cli.exit")
local output = require("nqueens.cli.output")
local spelling = require("nqueens.spelling")

local tally = {}

---@param n integer
---@param count { total: integer, distinct: integer? }
---@param as_json? boolean
---@return integer status
function tally.show(n, count, as_json)
  if as_json then
    -- As in count records, since many JSON readers would round the totals from n = 26 on.
    local distinct = count.distinct and tostring(count.distinct)
    output.json({ n = n, total = tostring(count.total), distinct = distinct }, { "n", "total" })
  else
    local distinct = count.distinct and (", %d distinct"):format(count.distinct) or ""
    output.line(spelling.count(count.total, "solution") .. distinct)
  end
  return count.total > 0 and exit.YES or exit.NO
end

return tally
