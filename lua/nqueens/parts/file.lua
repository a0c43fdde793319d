-- Finds the count records in a file's text, which a kill or a failing disk may have damaged.
local record = require("nqueens.parts.record")

local file = {}

local NAME = '"' .. record.FORMAT .. '"'
local OPENING = '{"format":' .. NAME
-- Each damaged record gets a note, and a lone brace counts as one, so without a limit the notes
-- could fill the memory.
local MOST_DAMAGED = 100000

---Whether text that does not decode was once a record, rather than somebody's other data.
---@param piece string
---@return boolean
local function is_damaged_record(piece)
  local trimmed = piece:match("^.*%S") --[[@as string]]
  ---@param text string
  local function has(text)
    return piece:find(text, 1, true) ~= nil
  end
  local is_tail = has('"checksum"') and (has('"quarter_turn"') or has('"scheme"'))
  return trimmed == OPENING:sub(1, #trimmed) or has(NAME) or is_tail
end

---Yields the text in pieces, with the line each starts on. A piece is an object, which may span
---lines, or else runs to the next object or the end of its line.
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

---Records are ASCII, so an editor's UTF-16 or byte order marks are only bytes to drop.
---@param text string
---@return string
local function as_ascii(text)
  if text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then
    return (text:gsub("[\0\xFE\xFF]", ""))
  end
  return (text:gsub("\u{FEFF}", ""))
end

---How to mend a file that has records beside the piece that is none.
---@param text string
---@param piece string
---@return string
local function advice(text, piece)
  if not text:find(NAME, 1, true) then
    return ""
  elseif piece:find("^%[%s*$") then
    return ": it opens a JSON array, which jq -c '.[]' turns into a record to a line"
  end
  return ": remove it, as the file may hold only records"
end

---@param text string
---@return nqueens.Part[]? parts
---@return string[]|string notes_or_message
function file.read(text)
  text = as_ascii(text)
  if text:find("^%z+$") then
    return nil, "line 1 is not a count record"
  end
  local found, notes, damaged_line = {}, {}, nil
  for piece, line in pieces(text) do
    local part, fault, is_newer = record.decode(piece)
    if part then
      found[#found + 1] = part
    elseif is_newer then
      return nil, ("line %d is from a later release: %s"):format(line, fault)
    elseif line ~= damaged_line then -- a stray brace cuts a record into several pieces
      if not is_damaged_record(piece) then
        return nil, ("line %d is not a count record%s"):format(line, advice(text, piece))
      elseif #notes == MOST_DAMAGED then
        return nil, ("line %d passes the limit of %d damaged records"):format(line, MOST_DAMAGED)
      end
      notes[#notes + 1] = ("line %d is left out: %s"):format(line, fault)
      damaged_line = piece:find(NAME, 1, true) and line
    end
  end
  return found, notes
end

return file
