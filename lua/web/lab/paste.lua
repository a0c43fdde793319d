-- Turns what a spreadsheet copies, or a CSV file holds, into rows of cells.
local cells = require("nqueens.parse.cells")
local printable = require("nqueens.printable")

local paste = {}

local MOST_BYTES = 100000

---@param source string
---@param separator? string by default a tab if there is one, or else what the first line has
---@return string[][]
function paste.split(source, separator)
  if #source > MOST_BYTES then
    error({ message = "That is over 100 kB, which is more than a table holds." })
  end
  local lines = {}
  for line in source:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n"):gmatch("[^\n]*") do
    lines[#lines + 1] = (lines[1] or line:find("%S")) and line or nil
  end
  while lines[1] and not lines[#lines]:find("%S") do
    lines[#lines] = nil
  end
  separator = separator or source:find("\t") and "\t" or cells.separator({ lines[1] }) or ","
  local rows = {}
  for index, line in ipairs(lines) do
    rows[index] = cells.fields(line, separator)
  end
  return rows
end

---@param given string[] the pasted headings
---@param problem web.lab.Problem
---@return integer[] sources the pasted column for each of the table's, or 0 for none
local function match_headings(given, problem)
  local places, sources = {}, { 1 }
  for column = 2, #problem.headings do
    places[problem.headings[column]:lower()], sources[column] = column, 0
  end
  for source = 2, #given do
    local column = places[given[source]:lower()]
    if column and sources[column] == 0 then
      sources[column] = source
    elseif problem.is_open then
      table.insert(sources, source)
    else
      local format = "Row 1, column %d: %s is repeated, or is not one of the headings %s."
      local headings = table.concat(problem.headings, ", ")
      error({ message = format:format(source, printable.label(given[source]), headings) })
    end
  end
  return sources
end

---Puts the columns in the problem's order, by their headings. The first is always the names.
---@param rows string[][]
---@param problem web.lab.Problem
---@return string[][]
function paste.arrange(rows, problem)
  local given = rows[1] or error({ message = "There is nothing to read." })
  while #given > 1 and given[#given] == "" do
    given[#given] = nil
  end
  local sources, arranged = match_headings(given, problem), {}
  for row, fields in ipairs(rows) do
    for column = #given + 1, #fields do
      if fields[column] ~= "" then
        local format = "Row %d, column %d: it has no heading. Is there a comma inside a cell?"
        error({ message = format:format(row, column) })
      end
    end
    arranged[row] = {}
    for column, source in ipairs(sources) do
      arranged[row][column] = row == 1 and problem.headings[column] or fields[source] or ""
    end
  end
  return arranged
end

return paste
