-- Sample texts, and ways to search and to damage them. Call math.randomseed before the latter.
local dir = require("pl.dir")
local random = require("spec.support.random")
local utils = require("pl.utils")
local xml = require("pl.xml")

local texts = {}

-- One of each class of character that a reader tells apart, and the words that it looks for.
-- stylua: ignore
local PIECES = {
  " ", "\t", "\n", "\r", "\n\n", "\0", "\27[1m", "\26", "\xFF", "\xC3", "\u{FEFF}", "\u{301}",
  "\u{200D}", ",", ";", "|", "/", ":", "=", "#", "# ", ".", "-", "--", "+", "_", "%", "\\", '"',
  "'", "`", "```", "[", "]", "{", "}", "(", ")", "[]", "{}", '"",', "0", "1", "2", "9", "1 ", "1,",
  "0 1\n", "1\n", "1. ", "1) ", "1: ", "-1", "1.5", "1e9", "1e999", "0x10", "4294967296",
  "999999999999", "9223372036854775807", "99999999999999999999", "a", "e", "s", "A", "B", "Q", "x",
  "Q.", "ab ", "a1 ", "r1c1", "r0c0", "8x8", "♛", "│", "─", "🟥", "🇫", "null", "true",
  "#N/A", "\\u0000", "\\ud800", '"n":', '"size":', '"board":', '"grid":', '"squares":',
  '"placements":', "row,col\n", "title\n",
}

-- How many times a pattern matches.
function texts.count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

-- The elements of an SVG text that have a tag.
function texts.elements(svg, tag)
  return assert(xml.parse(svg, false, true)):get_elements_with_name(tag)
end

-- The contents of a file in spec/fixtures/forms.
function texts.form(name)
  return assert(utils.readfile("spec/fixtures/forms/" .. name, true))
end

-- The contents of the files in a folder of spec/fixtures, in the order of their names.
function texts.fixtures(folder)
  local found = dir.getallfiles("spec/fixtures/" .. folder)
  table.sort(found)
  for index, name in ipairs(found) do
    found[index] = assert(utils.readfile(name, true))
  end
  return found
end

local function lines_of(text)
  local lines = {}
  for line in text:gmatch("[^\n]*") do
    lines[#lines + 1] = line
  end
  return lines
end

-- Each takes the text before a short stretch, the stretch, and the text after it.
-- stylua: ignore
local MUTATIONS = {
  function(head, _, tail) return head .. tail end,
  function(head) return head end,
  function(_, middle, tail) return middle .. tail end,
  function(head, middle, tail) return head .. middle:rep(math.random(2, 5)) .. tail end,
  function(head, middle, tail) return head .. random.pick(PIECES) .. middle .. tail end,
  function(head, middle, tail) return head .. random.pick(PIECES) .. middle:sub(2) .. tail end,
  function(head, middle, tail) return random.pick(PIECES) .. "\n" .. head .. middle .. tail end,
  function(head, middle, tail)
    local flipped = (middle:byte() or 0) ~ 1 << math.random(0, 7)
    return head .. string.char(flipped) .. middle:sub(2) .. tail
  end,
  function(head, middle, tail)
    return head .. (middle .. tail):gsub("%w+", function() return random.pick(PIECES) end, 1)
  end,
  function(head, middle, tail)
    local old, new = middle:sub(1, 1), random.pick(PIECES)
    return ((head .. middle .. tail):gsub(".", { [old] = new }))
  end,
  function(head, middle, tail)
    local lines = lines_of(head .. middle .. tail)
    local line = table.remove(lines, math.random(#lines))
    for _ = 1, math.random(0, 2) do
      table.insert(lines, math.random(#lines + 1), line)
    end
    return table.concat(lines, "\n")
  end,
}

-- One of the samples, or now and then two joined, with one to three faults.
function texts.mutated(samples)
  local text = random.pick(samples) .. (math.random(8) == 1 and random.pick(samples) or "")
  for _ = 1, math.random(3) do
    local first = math.random(#text + 1)
    local last = first + math.random(0, 6)
    text = random.pick(MUTATIONS)(text:sub(1, first - 1), text:sub(first, last), text:sub(last + 1))
  end
  return text
end

-- A shape is a list of texts, of which the second, the fourth and so on are to be repeated.
function texts.random_shape(samples)
  local text = math.random(3) == 1 and "" or random.pick(samples)
  local cut = math.random(0, #text)
  local function some(least)
    return (least > 0 or math.random(2) == 1) and random.pick(PIECES) or ""
  end
  local head = text:sub(1, cut) .. some(0) .. some(0)
  local tail = some(0) .. (math.random(2) == 1 and text:sub(cut + 1) or "")
  return { head, some(1) .. some(0), some(0), some(0), tail }
end

-- The text of a shape, with about `bytes` in each of its runs.
function texts.stretched(shape, bytes)
  local pieces = {}
  for index, piece in ipairs(shape) do
    pieces[index] = index % 2 == 0 and piece:rep(bytes // math.max(#piece, 1)) or piece
  end
  return table.concat(pieces)
end

-- Texts as Lua source, for a failure's message.
function texts.shown(...)
  local shown = {}
  for index, text in ipairs({ ... }) do
    shown[index] = ("%q"):format(text):gsub("\n", "n"):gsub("[\x80-\xFF]", function(byte)
      return ("\\x%02X"):format(byte:byte())
    end)
  end
  return table.concat(shown, ", ")
end

return texts
