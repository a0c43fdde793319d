-- Stores the parts of a long count as lines of JSON, and adds them up. See docs/long-counts.md.
local check = require("nqueens.check")
local file = require("nqueens.parts.file")
local merge = require("nqueens.parts.merge")
local record = require("nqueens.parts.record")

local parts = { MAX_BYTES = 250000000 }

local LONGEST_RECORD = 4096
local MOST_PARTS = 10000000

---@param part any
---@param name string
local function check_part(part, name)
  if type(part) ~= "table" then
    check.refuse(part, name, "a table, as nqueens.count returns with the option part")
  end
  local fault = record.fault(check.fields(part))
  if fault then
    check.fail("%s.%s", name, fault)
  end
end

---@param list any
---@return nqueens.Part[]
local function check_parts(list)
  list = check.items(list, "parts", MOST_PARTS)
  for index, part in ipairs(list) do
    check_part(part, ("parts[%d]"):format(index))
  end
  return list
end

---@param part nqueens.Part
---@return string line with no line end
function parts.encode(part)
  check.arguments("nqueens.parts.encode", check_part, part, "part")
  return record.encode(part)
end

---@param line string
---@return nqueens.Part? part
---@return string? message
function parts.decode(line)
  check.arguments("nqueens.parts.decode", check.string, line, "line", math.maxinteger)
  if #line > LONGEST_RECORD then
    return nil, "it is too long to be a count record"
  end
  local part, message = record.decode(line)
  if not part then
    return nil, message
  end
  return part
end

---Reads a file's records. Damaged ones are left out with a note; any other text is refused.
---@param text string
---@return nqueens.Part[]? parts
---@return string[]|string notes_or_message
function parts.read(text)
  check.arguments("nqueens.parts.read", check.string, text, "text", math.maxinteger)
  if #text > parts.MAX_BYTES then
    return nil, ("the input is over the limit of %d bytes"):format(parts.MAX_BYTES)
  end
  return file.read(text)
end

---The parts by their number, if they are all of one count and none contradicts another.
---@param list nqueens.Part[]
---@return table<integer, nqueens.Part>? by_number
---@return string? message
function parts.index(list)
  return merge.index(check.arguments("nqueens.parts.index", check_parts, list))
end

---@param list nqueens.Part[] in any order; identical repeats are harmless
---@return nqueens.Count? count
---@return string? message
function parts.merge(list)
  return merge.add(check.arguments("nqueens.parts.merge", check_parts, list))
end

return parts
