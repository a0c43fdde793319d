-- The columns Wish, Needs and Excludes, which portfolios and configurations share.
local printable = require("nqueens.printable")

local links = {}

---Adds the rules to `b`, and gives the wishes as a question's options.
---@param b nqueens.Builder has a choice for each of `rows`, under its name
---@param sheet web.lab.Sheet
---@param rows integer[]
---@param wish integer the first of the three columns
---@return { chosen: string[], excluded: string[] }
function links.add(b, sheet, rows, wish)
  local wishes = { chosen = {}, excluded = {} }
  local lists = { yes = wishes.chosen, no = wishes.excluded, [""] = {} }
  for _, row in ipairs(rows) do
    local name, word = sheet.rows[row][1], sheet.rows[row][wish]
    if not lists[word:lower()] then
      sheet:refuse(row, wish, "%s is not yes, no or blank.", printable.label(word))
    end
    table.insert(lists[word:lower()], name)
    for _, group in ipairs(sheet:references(row, wish + 1, true)) do
      b:requires_any(name, group)
    end
    for _, group in ipairs(sheet:references(row, wish + 2)) do
      b:excludes(name, group[1])
    end
  end
  return wishes
end

return links
