-- What the targets expect of every reader.
local harness = require("harness")
local pretty = require("pl.pretty")
local tablex = require("pl.tablex")

local expect = {}

local LONGEST_MESSAGE = 1000

function expect.same(expected, found, what)
  if not tablex.deepcompare(expected, found, true) then
    error(
      ("%s\nexpected %s\nfound %s"):format(
        what,
        pretty.write(expected, ""),
        pretty.write(found, "")
      ),
      2
    )
  end
end

-- One line that is safe to print, with no trace of a value that was formatted by mistake.
function expect.message(message)
  assert(type(message) == "string", "a message is missing")
  local is_printable = utf8.len(message)
    and not message:find("%c")
    and not message:find("\xC2[\x80-\x9F]")
  assert(
    is_printable and #message > 0 and #message < LONGEST_MESSAGE,
    "unfit to print: " .. message
  )
  local unquoted = message:gsub('".*"', "")
  assert(
    not unquoted:find("%f[%w]nil%f[%W]") and not unquoted:find("table: 0x"),
    "garbled: " .. message
  )
end

-- Calls a reader, whose lines guide the search. It gives a value and notes, or nil and a message.
function expect.reading(read, ...)
  local value, notes = harness.trace(read, ...)
  for _, message in ipairs(value and notes or { notes or false }) do
    expect.message(message)
  end
  return value
end

-- A list of squares of an n by n board, in reading order, with none twice.
function expect.squares(squares, n)
  local last = 0
  for _, square in ipairs(squares) do
    local row, column = square[1], square[2]
    assert(math.type(row) == "integer" and math.type(column) == "integer", "a square is not whole")
    assert(row >= 1 and row <= n and column >= 1 and column <= n, "a square is off the board")
    assert((row - 1) * n + column > last, "the squares are out of order")
    last = (row - 1) * n + column
  end
end

return expect
