-- The state of one reading: what the caller wants, the notes so far, and the room that is left.
local report = require("nqueens.parse.report")

local MAX_SIZE = 100000000
-- The limit on lists, rows and squares. Two bytes of text can make one, which takes hundreds of
-- bytes of memory.
local MAX_ITEMS = 4000000

---What a format gives: a board's columns, a position, or a puzzle, which is a position with a grid.
---@class nqueens.parse.Shape
---@field line integer
---@field n integer
---@field board? integer[]
---@field queens? nqueens.Square[]
---@field blocked? nqueens.Square[]
---@field lines? table<integer, integer> the line of each row
---@field grid? string[][]
---@field rules? table<string, boolean>
---@field stars? integer to a row, where a puzzle or the header of its answer states them
---@field is_draft? boolean whether it has more or fewer regions than rows
---@field is_folded? boolean whether its cells came as one run
---@field is_drawn? boolean whether its blocked squares are each an "x"

---One way to read a text, which gives nil if the text is plainly something else.
---@alias nqueens.parse.Option { name: string, read: fun(reader: nqueens.parse.Reader): table? }

---@class nqueens.parse.Reader
---@field wants "board"|"position"|"squares"|"puzzle"
---@field n? integer the size for the forms that show none
---@field base? integer whether pairs count from 0 or 1, where that is known
---@field format? string|false the format that the caller named
---@field read fun(self: nqueens.parse.Reader, kind: string, input: any): nqueens.parse.Shape[]
---@field notes table in order, and by wording
---@field spent { items: integer, title?: string, digits: string[], square?: table }
local Reader = { MAX_SIZE = MAX_SIZE, MAX_ITEMS = MAX_ITEMS }
Reader.__index = Reader

---@type fun(fields: table): nqueens.parse.Reader
function Reader.new(fields)
  fields.notes, fields.spent = {}, { items = 0, digits = {} }
  return setmetatable(fields, Reader)
end

---The same reading, with some fields changed for a part of the text.
---@type fun(self: nqueens.parse.Reader, changes: table): nqueens.parse.Reader
function Reader:with(changes)
  return setmetatable(changes, { __index = self })
end

---@type fun(notes: table, wording: string, text: string, count: integer)
local function add_note(notes, wording, text, count)
  if not notes[wording] then
    notes[wording] = { wording = wording, text = text, count = 0 }
    notes[#notes + 1] = notes[wording]
  end
  notes[wording].count = notes[wording].count + count
end

---Adds a note. Those with the same wording fold into the first, so a long file has few.
---@type fun(self: nqueens.parse.Reader, wording: string, ...: any)
function Reader:note(wording, ...)
  add_note(self.notes, wording, self.notes[wording] and "" or wording:format(...), 1)
end

---@return string[]
function Reader:list_notes()
  local list = {}
  for index, note in ipairs(self.notes) do
    local more = note.count > 1 and (" (and %d more like it)"):format(note.count - 1) or ""
    list[index] = note.text .. more
  end
  return list
end

---Counts lists, rows of pictures, and named or drawn squares before they are built.
---@type fun(self: nqueens.parse.Reader, items: integer, line: integer)
function Reader:spend(items, line)
  self.spent.items = self.spent.items + items
  if self.spent.items > Reader.MAX_ITEMS then
    report.refuse("line %d passes the limit of %d lists, rows and squares", line, Reader.MAX_ITEMS)
  end
end

---@type fun(a: any, b: any): boolean
local function agree(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    if key ~= "line" and key ~= "lines" and not agree(value, b[key]) then
      return false
    end
  end
  return #a == #b
end

---Tries every way of reading, and returns the result on which those that work agree. A draft, which
---has the wrong number of regions, counts only if no way gives a sound puzzle. If results disagree
---the text is refused, and if no way works the first refusal is raised.
---@param options nqueens.parse.Option[]
---@param wording string the refusal, with places for two names
---@param prefers_refusal? boolean whether one way's refusal outranks another's draft
---@return nqueens.parse.Shape[]? shapes
---@return string? name
function Reader:choose(options, wording, prefers_refusal)
  if #options == 1 then
    return options[1].read(self), options[1].name
  end
  local sound, drafts, refusal, cause = {}, {}, nil, nil
  for _, option in ipairs(options) do
    local trial = self:with({ notes = {} })
    local shapes, message, own_cause = report.try(option.read, trial)
    if shapes and shapes[1] then
      local reading = { name = option.name, shapes = shapes, notes = trial.notes }
      table.insert(shapes[1].is_draft and drafts or sound, reading)
    end
    if not refusal then
      refusal, cause = message, own_cause
    end
  end
  local readings = (sound[1] or prefers_refusal and refusal) and sound or drafts
  for index = 2, #readings do
    if not agree(readings[1].shapes, readings[index].shapes) then
      report.refuse(wording, readings[1].name, readings[index].name)
    end
  end
  if not readings[1] then
    return refusal and report.refuse_for(cause, "%s", refusal)
  end
  for _, note in ipairs(readings[1].notes) do
    add_note(self.notes, note.wording, note.text, note.count)
  end
  return readings[1].shapes, readings[1].name
end

return Reader
