-- The table of formats, and the stage that picks one.
local answers = require("nqueens.parse.answers")
local chess = require("nqueens.parse.chess")
local columns = require("nqueens.parse.columns")
local grid = require("nqueens.parse.grid")
local lines = require("nqueens.parse.lines")
local link = require("nqueens.parse.link")
local outline = require("nqueens.parse.outline")
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local squares = require("nqueens.parse.squares")
local values = require("nqueens.parse.values")

local formats = {}

---The first format whose `fits` is true is used. If there is none, all formats that have no `fits`
---are tried, and their results must agree.
---@class nqueens.parse.Format
---@field name? string
---@field read fun(input: any, reader: nqueens.parse.Reader): nqueens.parse.Shape[]?
---@field fits? fun(input: any, reader: nqueens.parse.Reader): boolean
---@field may_fit? fun(input: any): boolean whether it is worth trying beside the others
---@field wraps? boolean whether it hands its rows on to other formats

-- The kinds of input are whole texts, "boards" and "puzzles", and blocks of one kind of row.
---@type table<string, nqueens.parse.Format[]>
local FORMATS = {
  boards = {
    { name = "pgn", fits = chess.is_pgn, read = chess.read_pgn },
    { name = "smtlib", fits = answers.is_smtlib, read = answers.read_smtlib },
    { name = "dimacs", fits = answers.is_dimacs, read = answers.read_dimacs },
    { name = "r", fits = columns.is_r, read = columns.read_r, wraps = true },
    { name = "parameters", fits = outline.has_parameters, read = outline.read, wraps = true },
    { name = "yaml", fits = outline.has_items, read = outline.read, wraps = true },
    { read = lines.read, wraps = true },
  },
  puzzles = {
    { name = "parameters", fits = outline.has_parameters, read = outline.read, wraps = true },
    { name = "yaml", fits = outline.has_items, read = outline.read, wraps = true },
    { fits = lines.have_literal, read = lines.read, wraps = true },
    { name = "link", fits = link.fits, read = link.read },
    { name = "rows", read = grid.read_rows },
    { name = "inline", read = grid.read_inline },
  },
  literals = { { name = "json", read = values.read, wraps = true } },
  numbers = {
    { name = "pairs", fits = squares.are_pairs, read = squares.read_pairs },
    { name = "matrix", fits = columns.is_matrix, read = columns.read_matrix },
    { name = "columns", read = columns.read },
    { name = "numbered", may_fit = columns.are_numbered, read = columns.read_numbered },
  },
  number = {
    { fits = columns.is_sparse, read = columns.read_sparse, wraps = true },
    { name = "digits", fits = columns.are_digits, read = columns.read_digits, wraps = true },
    { name = "column", read = columns.read_column },
  },
  marks = { { name = "picture", read = picture.read } },
  names = { { name = "squares", read = squares.read } },
  fen = { { name = "fen", read = chess.read_fen } },
}

---@type fun(kinds: string): string[]
local function names_of(kinds)
  local names = {}
  for kind in kinds:gmatch("%a+") do
    for _, format in ipairs(FORMATS[kind]) do
      names[#names + 1] = format.name
    end
  end
  return names
end

formats.NAMES = {
  boards = names_of("numbers number marks names fen literals boards"),
  puzzles = names_of("puzzles literals"),
}

---The formats to try. If the caller named one, it is used without asking `fits`, and only formats
---that wrap others may come before it.
---@type fun(kind: string, input: any, reader: nqueens.parse.Reader): nqueens.parse.Format[]
local function pick(kind, input, reader)
  local allowed, rivals = {}, {}
  for _, format in ipairs(FORMATS[kind]) do
    if reader.format and format.name == reader.format then
      return { format }
    elseif not reader.format or format.wraps then
      allowed[#allowed + 1] = format
    end
  end
  for _, format in ipairs(allowed) do
    if format.fits and format.fits(input, reader) then
      return { format }
    elseif not format.fits and (not format.may_fit or format.may_fit(input)) then
      rivals[#rivals + 1] = format
    end
  end
  return rivals
end

---Reads a text or a block by the format that fits it.
---@type fun(reader: nqueens.parse.Reader, kind: string, input: any): nqueens.parse.Shape[]
function formats.read(reader, kind, input)
  local options, line = {}, type(input) == "table" and input.lines[1] or 1
  for index, format in ipairs(pick(kind, input, reader)) do
    local function read(trial)
      local is_named = format.name == reader.format
      return format.read(input, is_named and trial:with({ format = false }) or trial)
    end
    options[index] = { name = format.name, read = read }
  end
  local wording = "line " .. line .. ': the formats "%s" and "%s" both fit, and disagree: name one'
  local shapes = reader:choose(options, wording)
  if not shapes and reader.format then
    report.refuse('line %d is not in the format "%s"', line, reader.format)
  end
  return shapes or {}
end

return formats
