-- nqueens.parts. An input is a file of count records.
local expect = require("spec.fuzz.expect")
local harness = require("harness")
local nqueens = require("nqueens")
local parts = require("nqueens.parts")
local texts = require("spec.support.texts")

local function check_parts(found)
  for _, part in ipairs(found) do
    expect.same(part, parts.decode(parts.encode(part)), "a record reads back wrongly")
  end
  local count, message = harness.trace(parts.merge, found)
  if not count then
    return expect.message(message)
  end
  local by_number, total = assert(parts.index(found)), 0.0
  for number = 1, found[1].parts do
    total = total + assert(by_number[number], "a missing part went unnoticed").total
  end
  assert(
    math.type(count.total) == "integer" and math.abs(count.total - total) <= total * 1e-12,
    "the total is wrong"
  )
end

-- Hardly any change to a record leaves its checksum right, so this takes the values that the lines
-- show and writes them afresh.
local function rewritten(input)
  local lines = {}
  for line in input:gmatch("[^\n]+") do
    local part = {}
    for field, value in line:gmatch('"([%w_]+)":"?([^",}]*)') do
      part[field] = (field == "scheme" or field == "position") and value or tonumber(value)
    end
    local is_part, record = pcall(parts.encode, part)
    assert(is_part or record:find("nqueens.parts.encode", 1, true), record)
    lines[#lines + 1] = is_part and record or nil
  end
  return table.concat(lines, "\n"), #lines
end

local function check(input)
  local part, message = harness.trace(parts.decode, input)
  if not part then
    expect.message(message)
  end
  check_parts(expect.reading(parts.read, input) or { part })
  local text, count = rewritten(input)
  local found, notes = parts.read(text)
  assert(found and #found == count and #notes == 0, "written records are lost:\n" .. text)
  check_parts(found)
end

local function seeds()
  local found = {}
  for _, text in ipairs(texts.fixtures("records")) do
    found[#found + 1] = text:match("^[^\n]*\n[^\n]*")
  end
  local counts = { { parts = 1 }, { parts = 3 }, { parts = 2, queens = { { 1, 2 } } } }
  for _, options in ipairs(counts) do
    local lines = {}
    for part = 1, options.parts do
      options.part = part
      lines[part] = parts.encode(nqueens.count(6, options))
    end
    found[#found + 1] = table.concat(lines, "\n")
  end
  found[#found + 1] = "\xFF\xFE" .. found[1]:gsub(".", "%0\0")
  return found
end

return { check = check, seeds = seeds, runs = 3000, text_start = 1 }
