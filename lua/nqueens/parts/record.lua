--- One part of a count as a line of JSON. docs/long-counts.md defines the format, and users store
--- it: every later release must read what this one writes.
local literal = require("nqueens.parse.literal")

local record = {}

record.FORMAT = "nqueens-part"
local VERSION = 1

local TEMPLATE = '{"format":"%s","version":%d,"n":%d,"part":%d,"parts":%d,"scheme":"%s",'
  .. '"total":"%d","half_turn":"%d","quarter_turn":"%d","checksum":"%s"}'

-- Counts are stored as strings, because many JSON readers round large numbers.
local COUNTS = { "total", "half_turn", "quarter_turn" }

---@type integer[]
local CRC_OF_BYTE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = crc >> 1 ~ (crc & 1) * 0xedb88320
  end
  CRC_OF_BYTE[byte] = crc
end

--- The CRC-32 of the values, not of the line, so that a JSON tool may respace or reorder it.
---@param part nqueens.Part
---@return string
local function checksum(part)
  local values = ("%d %d %d %d %s %d %d %d"):format(
    VERSION,
    part.n,
    part.part,
    part.parts,
    part.scheme,
    part.total,
    part.half_turn,
    part.quarter_turn
  )
  local crc = 0xffffffff
  for _, byte in ipairs({ values:byte(1, -1) }) do
    crc = crc >> 8 ~ CRC_OF_BYTE[(crc ~ byte) & 0xff]
  end
  return ("%08x"):format(crc ~ 0xffffffff)
end

---@param part table
---@param field string
---@param least integer
---@param most integer
---@return string? fault
local function integer_fault(part, field, least, most)
  local value = part[field]
  if math.type(value) ~= "integer" or value < least or value > most then
    local range = most == math.maxinteger and ", %d or more" or " from %d to %d"
    return ("%s must be an integer" .. range):format(field, least, most)
  end
end

--- What keeps a value from being a part, if anything.
---@param part table
---@return string? fault
function record.fault(part)
  local scheme = part.scheme
  if type(scheme) ~= "string" or #scheme > 40 or not scheme:find("^[a-z0-9-]+$") then
    return "scheme must be a short name of small letters, digits and hyphens"
  end
  local fault = integer_fault(part, "n", 1, 28)
    or integer_fault(part, "parts", 1, 1000000000)
    or integer_fault(part, "part", 1, part.parts)
  for _, field in ipairs(COUNTS) do
    fault = fault or integer_fault(part, field, 0, math.maxinteger)
  end
  return fault
end

---@param part nqueens.Part with no fault
---@return string
function record.encode(part)
  return TEMPLATE:format(
    record.FORMAT,
    VERSION,
    part.n,
    part.part,
    part.parts,
    part.scheme,
    part.total,
    part.half_turn,
    part.quarter_turn,
    checksum(part)
  )
end

---@param digits any
---@return integer?
local function to_integer(digits)
  -- Past 2^63 tonumber gives a float, which `fault` then refuses.
  return type(digits) == "string" and digits:find("^%d+$") and tonumber(digits) --[[@as integer]]
    or nil
end

---@param line string
---@return nqueens.Part? part
---@return string? message
---@return boolean? is_newer whether a later release wrote it
function record.decode(line)
  local fields = literal.json_object(line)
  if not fields or fields.format ~= record.FORMAT then
    return nil, "it is not a whole count record"
  end
  local part = { n = fields.n, part = fields.part, parts = fields.parts, scheme = fields.scheme }
  for _, field in ipairs(COUNTS) do
    part[field] = to_integer(fields[field])
  end
  local fault = record.fault(part)
  local is_sound = not fault and fields.checksum == checksum(part)
  if math.type(fields.version) == "integer" and fields.version > VERSION then
    -- If the checksum fits this version, the number itself is what was damaged.
    local message = "it has version %d, and this release reads only version %d"
    return nil, message:format(fields.version, VERSION), not is_sound
  elseif fields.version ~= VERSION then
    return nil, "its version is missing or not a number from 1 up"
  elseif fault then
    return nil, fault
  elseif not is_sound then
    return nil, "its checksum does not match its values"
  end
  return part
end

return record
