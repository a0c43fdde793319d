--- Finds the count records in a file's text, which a kill or a failing disk may have damaged.
local record = require("nqueens.parts.record")

local file = {}

local OPENING = '{"format":"' .. record.FORMAT .. '"'

--- Whether text that does not decode was once a record, rather than somebody's other data.
---@param piece string
---@return boolean
local function is_wreckage(piece)
  local trimmed = piece:match("^.*%S") --[[@as string]]
  return trimmed == OPENING:sub(1, #trimmed)
    or piece:find('"' .. record.FORMAT .. '"', 1, true) ~= nil
    or piece:find('"quarter_turn"', 1, true) ~= nil and piece:find('"checksum"', 1, true) ~= nil
end

--- Yields the text in pieces, with the line each starts on. A piece is an object, which may span
--- lines, or else runs to the next object or the end of its line.
---@param text string
---@return fun(): string?, integer
local function pieces(text)
  local at, line = 1, 1
  local function skip_to(position)
    line = line + select(2, text:sub(at, position - 1):gsub("\n", ""))
    at = position
  end
  return function()
    -- After a power cut, a file system may leave zero bytes where a write was lost.
    skip_to(text:match("^[%s%z]*()", at))
    if at > #text then
      return nil, line
    end
    local first, first_line = at, line
    skip_to(text:match("^{[^{}]*}()", at) or text:match("^.[^{\n%z]*()", at))
    return text:sub(first, at - 1), first_line
  end
end

--- Records are ASCII, so an editor's UTF-16 or byte order marks are only bytes to drop.
---@param text string
---@return string
local function as_ascii(text)
  if text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then
    return (text:gsub("[\0\xFE\xFF]", ""))
  end
  return (text:gsub("\u{FEFF}", ""))
end

---@param text string
---@return nqueens.Part[]? parts
---@return string[]|string notes_or_message
function file.read(text)
  text = as_ascii(text)
  if text:find("^%z+$") then
    return nil, "line 1 is not a count record"
  end
  local found, notes = {}, {}
  for piece, line in pieces(text) do
    local part, fault = record.decode(piece)
    if part then
      found[#found + 1] = part
    elseif is_wreckage(piece) then
      notes[#notes + 1] = ("line %d is left out: %s"):format(line, fault)
    else
      return nil, ("line %d is not a count record"):format(line)
    end
  end
  return found, notes
end

return file
