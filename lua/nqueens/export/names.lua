-- Names and labels as printable UTF-8 on one line. Turning each %XX back into a byte undoes it.
local check = require("nqueens.check")
local printable = require("nqueens.printable")
local source = require("nqueens.export.source")

local names = {}

-- A name is repeated in each of its rules, so a small model could ask for a huge text.
local MAX_NAME_BYTES = 500000000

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

---@param model nqueens.export.Source
---@param symbols string[] what is written for each variable
function names.check_size(model, symbols)
  local bytes = 0
  local function count(variables, copies)
    for _, variable in ipairs(variables) do
      bytes = bytes + copies * #symbols[variable]
    end
  end
  for _, groups in ipairs({ model.exactly_one, model.at_most_one }) do
    for _, group in ipairs(groups) do
      count(group, 1)
    end
  end
  for _, sum in ipairs(model.sums) do
    count(sum.variables, sum.at_least and sum.at_most and 2 or 1)
  end
  if bytes > MAX_NAME_BYTES then
    local wording = "the rules' names come to %d bytes, over the limit of %d; use shorter names"
    check.fail(wording, bytes, MAX_NAME_BYTES)
  end
end

return names
