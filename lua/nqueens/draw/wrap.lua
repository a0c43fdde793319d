-- Breaks text into lines, which SVG does not do by itself. The reader's font is unknown, so widths
-- are estimates that err on the wide side.

---@param character string
---@return number ems
local function character_width(character)
  if #character > 2 then
    return #character == 3 and 1.1 or 1.3 -- East Asian scripts, symbols and emoji
  elseif character:find("[ ijl.,:;'|]") then
    return 0.36
  elseif character:find("[mwMW@%%]") then
    return 1
  end
  return character:find("[a-z0-9]") and 0.64 or 0.84
end

---@param text string valid UTF-8
---@param room number ems to a line
---@return string[] lines broken at spaces where possible
return function(text, room)
  local lines, line, used = {}, "", 0.0
  local function start_line()
    lines[#lines + 1] = line:match("^(.-) ?$")
    line, used = "", 0.0
  end
  for word in text:gmatch("[^ ]+") do
    local width = 0.0
    for character in word:gmatch(utf8.charpattern) do
      width = width + character_width(character)
    end
    if line ~= "" and used + width > room then
      start_line()
    end
    for character in word:gmatch(utf8.charpattern) do
      if line ~= "" and used + character_width(character) > room then
        start_line()
      end
      line, used = line .. character, used + character_width(character)
    end
    line, used = line .. " ", used + character_width(" ")
  end
  if line ~= "" then
    start_line()
  end
  return lines
end
