-- What a picture shows, in terms that suit every format. Renderers know nothing of the rules.
local nqueens = require("nqueens")

---Something that stands on a square.
---@class nqueens.draw.Mark
---@field row integer
---@field column integer
---@field shape "queen"
---@field alert boolean it breaks a rule

---All strings in a scene are single lines of valid UTF-8 with no control characters.
---@class nqueens.draw.Scene
---@field n integer
---@field marks nqueens.draw.Mark[] at most one to a square
---@field links [nqueens.Square, nqueens.Square][] squares to join with a line
---@field notes string[] the links in words, for formats that have no lines
---@field footnote? string what the picture leaves out
---@field caption? string
---@field summary string for a reader who cannot see the picture

---@class nqueens.draw.Style
---@field format string
---@field rulers boolean
---@field conflicts boolean
---@field columns? integer

local scene = {}

-- More lines than this hide the board. It is enough for every board up to 14 by 14.
scene.MAX_PAIRS = 100

local REPLACEMENT = "\u{FFFD}"

---Controls, the codes that reorder text, and the two non-characters that XML forbids.
---@param code integer
local function is_unsafe(code)
  return code < 0x20
    or (code >= 0x7F and code <= 0x9F)
    or (code >= 0x202A and code <= 0x202E)
    or (code >= 0x2066 and code <= 0x2069)
    or code == 0xFFFE
    or code == 0xFFFF
end

---Makes a user's text fit for a scene: line breaks and tabs become spaces, and other controls and
---bytes that are not UTF-8 become U+FFFD.
---@param text string
---@return string? line nil if it is blank
local function printable(text)
  text = text:gsub("\r\n", " "):gsub("[\t\n\r]", " "):gsub("\xE2\x80[\xA8\xA9]", " ")
  local characters, position = {}, 1
  while position <= #text do
    local character, length = REPLACEMENT, 1
    if utf8.len(text, position, position) then
      local code = utf8.codepoint(text, position)
      length = #utf8.char(code)
      character = is_unsafe(code) and REPLACEMENT or utf8.char(code)
    end
    characters[#characters + 1] = character
    position = position + length
  end
  return table.concat(characters):match("^ *(.*[^ ])")
end

---Finds every queen under attack, without listing the pairs, which may be far too many.
---@param board nqueens.Board
---@return table<integer, boolean> by_row
local function attacked_rows(board)
  local attacked = {}
  for slope = -1, 1 do
    local first_row = {}
    for row, column in ipairs(board) do
      local line = column + slope * row
      if first_row[line] then
        attacked[row], attacked[first_row[line]] = true, true
      else
        first_row[line] = row
      end
    end
  end
  return attacked
end

---@param picture nqueens.draw.Scene
---@param board nqueens.Board
local function add_pairs(picture, board)
  local conflicts, cut = nqueens.conflicts(board, { limit = scene.MAX_PAIRS })
  for index, conflict in ipairs(assert(conflicts)) do
    local upper, lower, line = conflict[1], conflict[2], conflict[3]
    picture.links[index] = { { upper, board[upper] }, { lower, board[lower] } }
    local note = "r%dc%d and r%dc%d share a %s"
    picture.notes[index] = note:format(upper, board[upper], lower, board[lower], line)
  end
  if cut then
    picture.footnote = ("only the first %d attacking pairs are shown"):format(scene.MAX_PAIRS)
  end
end

---@param board nqueens.Board
---@param style nqueens.draw.Style
---@param caption? string as the user gave it
---@return nqueens.draw.Scene
function scene.board(board, style, caption)
  local n = #board
  ---@type nqueens.draw.Scene
  local picture = {
    n = n,
    marks = {},
    links = {},
    notes = {},
    caption = caption and printable(caption),
    summary = ("%d by %d board with queens in columns %s"):format(n, n, table.concat(board, " ")),
  }
  local attacked = style.conflicts and attacked_rows(board) or {}
  for row, column in ipairs(board) do
    local alert = attacked[row] or false
    picture.marks[row] = { row = row, column = column, shape = "queen", alert = alert }
  end
  if next(attacked) then
    add_pairs(picture, board)
  end
  return picture
end

return scene
