-- Tells puzzles apart, for `generate --count`.
local variety = {}

---@param rows string[]
---@return string[] rows turned by a quarter
local function turned(rows)
  local result = {}
  for column = 1, #rows do
    local letters = {}
    for row = 1, #rows do
      letters[row] = rows[#rows + 1 - row]:sub(column, column)
    end
    result[column] = table.concat(letters)
  end
  return result
end

---@param letters string
---@return string letters renamed in order of first appearance
local function relabelled(letters)
  local names, count = {}, 0
  return (
    letters:gsub(".", function(letter)
      if not names[letter] then
        names[letter], count = string.char(count), count + 1
      end
      return names[letter]
    end)
  )
end

---Records a grid, unless it is there already: turned, mirrored, or with other letters.
---@param seen table<string, true>
---@param rows string[]
---@return boolean is_new
function variety.add(seen, rows)
  if seen[relabelled(table.concat(rows))] then
    return false
  end
  for _ = 1, 4 do
    local mirrored = {}
    for index, row in ipairs(rows) do
      mirrored[index] = row:reverse()
    end
    seen[relabelled(table.concat(rows))], seen[relabelled(table.concat(mirrored))] = true, true
    rows = turned(rows)
  end
  return true
end

return variety
