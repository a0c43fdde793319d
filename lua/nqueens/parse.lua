-- Reads boards, squares, positions and puzzles as people type or save them. See docs/reading.md.
-- Each function returns its value and a list of notes on how it was read, or nil and a message.
-- Some messages are followed by their `nqueens.parse.Cause`.
local Reader = require("nqueens.parse.reader")
local check = require("nqueens.check")
local formats = require("nqueens.parse.formats")
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")
local validate = require("nqueens.parse.validate")

---The longest input, the largest board, and the names that the option `format` takes.
local parse = { MAX_BYTES = 100000000, MAX_SIZE = Reader.MAX_SIZE, FORMATS = formats.NAMES }

local MAX_PUZZLE_BYTES, MAX_PUZZLES_BYTES = 1000000, 10000000

---@class nqueens.Position
---@field n integer
---@field queens nqueens.Square[]
---@field blocked nqueens.Square[]

---The options of a reading.
---@class nqueens.Reading
---@field format? string reads the text in this format alone
---@field n? integer for `board` and `boards`, the size that each must have

---What a function reads: `convert` is its last stage, and `noun` names one result.
---@alias nqueens.parse.Job { wants: string, noun: string, convert: function, is_many?: boolean }

---Other values in the place of the options are ignored, as `gsub` and `assert` pass them on.
---@type fun(job: nqueens.parse.Job, input: any, n: any, options: any): nqueens.parse.Reader
local function new_reader(job, input, n, options)
  check.string(input, "text", math.maxinteger)
  local allowed = job.wants == "board" and { "format", "n" } or { "format" }
  local given = check.options(type(options) == "table" and options or nil, allowed)
  local reader = Reader.new({ wants = job.wants, read = formats.read })
  if n ~= nil or given.n ~= nil or job.wants == "squares" then
    reader.n = check.integer(n == nil and given.n or n, "n", 1, Reader.MAX_SIZE)
  end
  local names = formats.NAMES[job.wants == "puzzle" and "puzzles" or "boards"]
  reader.format = given.format ~= nil and check.one_of(given.format, "format", names)
  return reader
end

---The stages: decode the bytes, pick a format and read by its grammar, and validate the result.
---@type fun(job: nqueens.parse.Job, input: string, reader: nqueens.parse.Reader): any
local function run_stages(job, input, reader)
  local is_puzzle = job.wants == "puzzle"
  local limit = is_puzzle and (job.is_many and MAX_PUZZLES_BYTES or MAX_PUZZLE_BYTES)
  local source = text.decode(input, reader, limit or parse.MAX_BYTES)
  local shapes = reader:read(is_puzzle and "puzzles" or "boards", source)
  validate.count(shapes, job, reader)
  for index, shape in ipairs(shapes) do
    shapes[index] = job.convert(shape, reader)
  end
  return not job.is_many and shapes[1] or shapes
end

---@type fun(name: string, job: nqueens.parse.Job): function
local function define(name, job)
  local takes_size = job.wants == "position" or job.wants == "squares"
  return function(input, n, options)
    if not takes_size then
      n, options = nil, n
    end
    local reader = check.arguments("nqueens.parse." .. name, new_reader, job, input, n, options)
    local value, message, cause = report.try(run_stages, job, input, reader)
    if cause then
      return nil, message, cause
    end
    return value, message or reader:list_notes()
  end
end

---@alias nqueens.Notes string[]|string the notes, or after nil the message

---@type fun(text: string, how?: nqueens.Reading): nqueens.Board?, nqueens.Notes
parse.board = define("board", { wants = "board", noun = "board", convert = validate.board })

---@type fun(text: string, how?: nqueens.Reading): nqueens.Board[]?, nqueens.Notes
parse.boards =
  define("boards", { wants = "board", noun = "board", convert = validate.board, is_many = true })

---Any number of queens and blocked squares. `n` is the size for named squares and pairs.
---@type fun(text: string, n?: integer, how?: nqueens.Reading): nqueens.Position?, nqueens.Notes
parse.position =
  define("position", { wants = "position", noun = "position", convert = validate.position })

---Squares of an n by n board, in reading order.
---@type fun(text: string, n: integer, how?: table): nqueens.Square[]?, nqueens.Notes, string?
parse.squares =
  define("squares", { wants = "squares", noun = "set of squares", convert = validate.squares })

---A region puzzle's rows of labels, for `nqueens.puzzle`.
---@type fun(text: string, how?: nqueens.Reading): string[][]?, nqueens.Notes
parse.grid = define("grid", { wants = "puzzle", noun = "grid", convert = validate.grid })

---@type fun(text: string, how?: nqueens.Reading): string[][][]?, nqueens.Notes
parse.grids =
  define("grids", { wants = "puzzle", noun = "grid", convert = validate.grid, is_many = true })

---A grid with its rules, stars, given queens and blocked cells, as `puzzle:definition()` has them.
---@type fun(text: string, how?: nqueens.Reading): nqueens.PuzzleDefinition?, nqueens.Notes, string?
parse.puzzle = define("puzzle", { wants = "puzzle", noun = "grid", convert = validate.puzzle })

---@type fun(text: string, how?: nqueens.Reading): nqueens.PuzzleDefinition[]?, nqueens.Notes
parse.puzzles =
  define("puzzles", { wants = "puzzle", noun = "grid", convert = validate.puzzle, is_many = true })

return parse
