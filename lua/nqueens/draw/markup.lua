-- What the SVG renderers share.
local markup = {
  SQUARE = 40, -- in the document's units
  INK = "#22262e",
  ALERT = "#b81d24",
  ALERT_HALO = "#ffe3df",
}

local ENTITIES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&apos;" }

---@param content string
function markup.escape(content)
  return (content:gsub("[&<>\"']", ENTITIES))
end

---@param out string[]
---@param format string
function markup.add(out, format, ...)
  out[#out + 1] = format:format(...)
end

return markup
