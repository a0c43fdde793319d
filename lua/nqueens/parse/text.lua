-- The first stage: a file's bytes become plain UTF-8 with "\n" line ends. Line numbers are kept.
local encoding = require("nqueens.parse.encoding")
local report = require("nqueens.parse.report")

local text = {}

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

local HTML_TAGS = { ["!doctype"] = true, html = true, div = true, table = true }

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

-- What to look for, the pattern to replace, and its replacement.
local REWRITES = {
  { "\r", "\r\r?\n", "\n" },
  { "\r", "\r", "\n" },
  { "\27", "\27%[[%d;:]*m", "" }, -- a terminal's colors
  { "\26", "\26$", "" }, -- the end-of-file mark of DOS
  { "```", "%f[^\n\0]```[%w ]*%f[\n\0]", "" }, -- Markdown's fences
  { "sep=", "^sep=.\n", "\n" }, -- a spreadsheet's first line
}

---Whether the text holds this exact string. On a long text it is far quicker than a pattern.
---@type fun(source: string, part: string): boolean
function text.has(source, part)
  return source:find(part, 1, true) ~= nil
end

---@type fun(source: string, pattern: string): integer
function text.count(source, pattern)
  return select(2, source:gsub(pattern, ""))
end

---@type fun(source: string): string
function text.trim(source)
  local first = source:find("[^\t-\r ]")
  return first and source:match("^.*[^\t-\r ]", first) or ""
end

---As `string.lower`, which in a Turkish locale would not turn "I" into "i".
---@type fun(source: string): string
function text.lower(source)
  return (source:gsub("I", "i"):lower())
end

---Iterates over the lines that are not blank, with their numbers.
---@type fun(source: string): fun(): integer?, string
function text.lines(source)
  local number, next_line = 1, source:gmatch("(\n*)([^\n]*)")
  return function()
    for ends, line in next_line do
      number = number + #ends
      if line:find("[^\t ]") then
        return number, line
      end
    end
    return nil, ""
  end
end

---@type fun(source: string): boolean
local function is_html(source)
  local tag = text.has(source, "<") and source:match("%f[^\n\0][\t ]*<(!?%a+)[%s>]")
  return tag and (HTML_TAGS[text.lower(tag)] or source:find("</%a+>%s*$") ~= nil) or false
end

---Decodes bytes, or refuses what is too long or not text.
---@type fun(bytes: string, reader: nqueens.parse.Reader, limit: integer): string
function text.decode(bytes, reader, limit)
  local start = bytes:sub(1, SIGNATURE_BYTES)
  for _, signature in ipairs(SIGNATURES) do
    if start:find(signature[1]) then
      report.refuse("the input is %s: type or save it as plain UTF-8 text", signature[2])
    end
  end
  if #bytes > limit then
    report.refuse("the input is over the limit of %d bytes", limit)
  end
  local source = encoding.to_utf8(bytes, reader)
  if utf8.len(source) ~= #source then
    source = source:gsub("[\xC2-\xF4][\x80-\xBF]*", PLAIN)
  end
  for _, rewrite in ipairs(REWRITES) do
    source = text.has(source, rewrite[1]) and source:gsub(rewrite[2], rewrite[3]) or source
  end
  if is_html(source) then
    report.refuse("the input is HTML: type or save it as plain UTF-8 text")
  end
  return source
end

return text
