-- What reading tells the user: notes on how the text was taken, or one refusal.
local report = {}

local Refusal = {}
local QUOTED_CHARACTERS = 40

---@class nqueens.parse.Notes
---@field private messages string[]
---@field private counts integer[]
---@field private places table<string, integer>
local Notes = {}
Notes.__index = Notes

---Adds a note. Those with the same wording fold into the first, so a long file has few.
---@param wording string a format
---@param ... any
function Notes:add(wording, ...)
  local place = self.places[wording]
  if not place then
    place = #self.messages + 1
    self.places[wording], self.messages[place], self.counts[place] = place, wording:format(...), 0
  end
  self.counts[place] = self.counts[place] + 1
end

---@return string[]
function Notes:list()
  local list = {}
  for place, message in ipairs(self.messages) do
    local more = self.counts[place] - 1
    list[place] = more > 0 and ("%s (and %d more like it)"):format(message, more) or message
  end
  return list
end

---Ends the reading: `report.run` returns nil and this message.
---@param wording string a format
---@param ... any
function report.refuse(wording, ...)
  error(setmetatable({ message = wording:format(...) }, Refusal))
end

---Calls a reader with fresh notes. Errors other than refusals, such as Ctrl-C, pass through.
---@generic T
---@param read fun(notes: nqueens.parse.Notes): T
---@return T? value
---@return string[]|string notes_or_message
function report.run(read)
  local notes = setmetatable({ messages = {}, counts = {}, places = {} }, Notes)
  local ok, result = pcall(read, notes)
  if ok then
    return result, notes:list()
  elseif getmetatable(result) == Refusal then
    return nil, result.message
  end
  error(result, 0)
end

-- Controls, and the marks that break or reorder a line on screen.
local function is_unprintable(code)
  return code < 0x20
    or (code >= 0x7F and code <= 0x9F)
    or code == 0x061C
    or (code >= 0x200B and code <= 0x200F)
    or (code >= 0x2028 and code <= 0x202E)
    or (code >= 0x2060 and code <= 0x2069)
end

---The user's text for a message: quoted, cut short, and safe to print on a terminal.
---@param text string
---@return string
function report.quote(text)
  local shown = {}
  for character in text:gmatch(utf8.charpattern) do
    if #shown == QUOTED_CHARACTERS then
      shown[#shown + 1] = "..."
      break
    end
    local code = utf8.len(character) and utf8.codepoint(character) or 0xFFFD
    shown[#shown + 1] = is_unprintable(code) and ("<U+%04X>"):format(code) or utf8.char(code)
  end
  return '"' .. table.concat(shown) .. '"'
end

return report
