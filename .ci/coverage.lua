-- Reads `gcov --stdout`, and prints the lines of src/ that never ran, and then the total.
-- A line of a header has run if it ran in any file that includes it.

local lines, by_place, path = {}, {}, ""
for row in io.lines() do
  local count, number, text = row:match("^%s*([^:%s]+):%s*(%d+):(.*)")
  if number == "0" then
    path = text:match("^Source:(.*)") or path
  elseif number and count ~= "-" and path:find("^src/") then
    local place = path .. ":" .. number
    if not by_place[place] then
      by_place[place] = { place = place, text = text:match("%S.*") or "" }
      table.insert(lines, by_place[place])
    end
    by_place[place].has_run = by_place[place].has_run or count ~= "#####"
  end
end
assert(#lines > 0, "gcov reported no lines")

local reached = 0
for _, line in ipairs(lines) do
  if line.has_run then
    reached = reached + 1
  else
    print(("%s: %s"):format(line.place, line.text))
  end
end
print(("%d of %d lines reached: %.2f%%"):format(reached, #lines, 100 * reached / #lines))
