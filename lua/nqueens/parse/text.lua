-- Turns a file's bytes into plain UTF-8 with "\n" line ends. Knows nothing of boards.
local report = require("nqueens.parse.report")

local text = {}

text.MAX_BYTES = 100000000

local SIGNATURE_BYTES = 1000
local SIGNATURES = {
  { "^\x89PNG", "a PNG image" },
  { "^\xFF\xD8\xFF", "a JPEG image" },
  { "^GIF8[79]a", "a GIF image" },
  { "^RIFF....WEBP", "a WebP image" },
  { "^BM....\0\0\0\0", "a BMP image" },
  { "^II%*\0", "a TIFF image" },
  { "^MM\0%*", "a TIFF image" },
  { "^\0...ftyphei", "a HEIC image" },
  { "^\0...ftypavif", "an AVIF image" },
  { "^%s*<svg", "an SVG image" },
  { "^%s*<%?xml", "an XML or SVG file" },
  { "^%%PDF%-", "a PDF file" },
  { "^{\\rtf", "a rich text file" },
  { "^PK\3\4", "a zip archive, spreadsheet or document" },
  { "^\xD0\xCF\x11\xE0", "a spreadsheet or document" },
  { "^\x1F\x8B", "a gzip archive" },
  { "^\xFF\xFE\0\0", "UTF-32" },
  { "^\0\0\xFE\xFF", "UTF-32" },
}

-- What editors, web pages and input methods put in place of ASCII.
local PLAIN = {}
for plain, characters in pairs({
  [""] = "\u{FEFF}\u{200B}\u{200E}\u{200F}\u{2060}",
  [" "] = "\u{A0}\u{2002}\u{2003}\u{2007}\u{2009}\u{202F}\u{3000}",
  ["\n"] = "\u{85}\u{2028}\u{2029}",
  ['"'] = "“”„",
  ["'"] = "‘’",
  ["-"] = "–—−",
  [","] = "、",
  ["..."] = "…",
}) do
  for character in characters:gmatch(utf8.charpattern) do
    PLAIN[character] = plain
  end
end
for code = 0x21, 0x7E do
  PLAIN[utf8.char(code + 0xFEE0)] = string.char(code) -- full-width forms
end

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

---Whether the text holds this exact string. On a long text it is far quicker than a pattern.
---@param source string
---@param part string
---@return boolean
function text.has(source, part)
  return source:find(part, 1, true) ~= nil
end

---The number of the line that holds a byte.
---@param source string
---@param position integer
---@return integer
function text.line_at(source, position)
  return select(2, source:sub(1, position - 1):gsub("\n", "")) + 1
end

---@param source string
---@return string
function text.trim(source)
  local first = source:find("%S")
  return first and source:match("^.*%S", first) or ""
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

---Decodes bytes, or refuses what is too long or not text. Line numbers are kept.
---@param bytes string
---@param notes nqueens.parse.Notes
---@param limit? integer in bytes; default: `text.MAX_BYTES`
---@return string
function text.decode(bytes, notes, limit)
  limit = limit or text.MAX_BYTES
  local start = bytes:sub(1, SIGNATURE_BYTES)
  for _, signature in ipairs(SIGNATURES) do
    if start:find(signature[1]) then
      report.refuse("the input is %s: type or save it as plain UTF-8 text", signature[2])
    end
  end
  if #bytes > limit then
    report.refuse("the input is over the limit of %d bytes", limit)
  end
  local unit = utf16_unit(bytes)
  local source = unit and from_utf16(bytes, unit) or bytes
  if text.has(source, "\0") then
    report.refuse("the input is a binary file: type or save it as plain UTF-8 text")
  end
  local characters = utf8.len(source)
  if not characters then
    notes:add("the text is not UTF-8, so it was read as Windows-1252")
    source = source:gsub("^\xEF\xBB\xBF", ""):gsub("[\x80-\xFF]", FROM_WINDOWS)
  end
  if characters ~= #source then
    source = source:gsub("[\xC2-\xF4][\x80-\xBF]*", PLAIN)
  end
  if text.has(source, "\r") then
    source = source:gsub("\r\r?\n", "\n"):gsub("\r", "\n")
  end
  if text.has(source, "\27") then
    source = source:gsub("\27%[[%d;:]*m", "") -- a terminal's colors
  end
  if source:sub(-1) == "\26" then
    source = source:sub(1, -2) -- the end-of-file mark of DOS
  end
  return source
end

return text
