-- Names and labels as printable UTF-8 on one line. Turning each %XX back into a byte undoes it.
local printable = require("nqueens.printable")
local source = require("nqueens.export.source")

local names = {}

-- C1 controls, line and paragraph separators, and the two characters that XML forbids.
local UNPRINTABLE = { "\xC2[\x80-\x9F]", "\xE2\x80[\xA8\xA9]", "\xEF\xBF[\xBE\xBF]" }

---@param bytes string
---@return string escaped every byte as %XX
function names.escape(bytes)
  return (bytes:gsub(".", function(byte)
    return ("%%%02X"):format(byte:byte())
  end))
end

---@param name string
---@return string
function names.printable(name)
  name = name:gsub("%%(%x%x)", "%%25%1"):gsub("[\0-\31\127]", names.escape)
  for _, pattern in ipairs(UNPRINTABLE) do
    name = name:gsub(pattern, names.escape)
  end
  return printable.valid_utf8(name, names.escape)
end

---@param unit nqueens.export.Unit
---@return string
function names.of_unit(unit)
  return unit.kind .. " " .. names.printable(unit.label)
end

---@param model nqueens.export.Source
---@param variable integer
---@return string
function names.of(model, variable)
  if model.names then
    return names.printable(model.names[variable])
  elseif model.n then
    return ("q_%d_%d"):format(source.square(variable, model.n))
  end
  return "x_" .. variable
end

return names
