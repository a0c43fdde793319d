-- Turns UTF-16 and Windows-1252 into UTF-8.
local report = require("nqueens.parse.report")

local encoding = {}

-- Windows-1252 is Latin-1 but for a few marks.
local FROM_WINDOWS = {}
for byte = 0x80, 0xFF do
  FROM_WINDOWS[string.char(byte)] = utf8.char(byte)
end
for byte, character in
  ("\x85…\x91‘\x92’\x93“\x94”\x95•\x96–\x97—"):gmatch("(.)(...)")
do
  FROM_WINDOWS[byte] = character
end

-- The format of one UTF-16 unit, if the bytes have a BOM or start with two ASCII units.
local function utf16_unit(bytes)
  if bytes:find("^\xFF\xFE") or bytes:find("^[\t-~]\0[\t-~]\0") then
    return "<I2"
  elseif bytes:find("^\xFE\xFF") or bytes:find("^\0[\t-~]\0[\t-~]") then
    return ">I2"
  end
end

local function from_utf16(bytes, unit)
  if #bytes % 2 == 1 then
    report.refuse("the UTF-16 text is cut short in the middle of a character")
  end
  local high
  local function convert(pair)
    local code, before = unit:unpack(pair), high
    high = code & 0xFC00 == 0xD800 and code or nil
    if (code & 0xFC00 == 0xDC00) ~= (before ~= nil) then
      report.refuse("the UTF-16 text is damaged: it holds half a character")
    elseif before then
      return utf8.char(0x10000 + ((before & 0x3FF) << 10) + (code & 0x3FF))
    end
    return high and "" or utf8.char(code)
  end
  local converted = bytes:gsub("..", convert)
  if high then
    report.refuse("the UTF-16 text is cut short in the middle of a character")
  end
  return converted
end

---@type fun(bytes: string, reader: nqueens.parse.Reader): string
function encoding.to_utf8(bytes, reader)
  local unit = utf16_unit(bytes)
  local source = unit and from_utf16(bytes, unit) or bytes
  if source:find("\0", 1, true) then
    report.refuse("the input is a binary file: type or save it as plain UTF-8 text")
  elseif not utf8.len(source) then
    reader:note("the text is not UTF-8, so it was read as Windows-1252")
    return (source:gsub("^\xEF\xBB\xBF", ""):gsub("[\x80-\xFF]", FROM_WINDOWS))
  end
  return source
end

return encoding
