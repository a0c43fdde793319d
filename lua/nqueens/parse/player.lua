-- Tells a player's marks from the puzzles that they stand under.
local picture = require("nqueens.parse.picture")
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local player = {}

---The last lines of a run of drawn lines, if they are a square picture of a player's marks. A
---spreadsheet's empty rows count as rows of it only if the run then has exactly the right length.
---@type fun(run: table[]): table[]?
local function rows_of_marks(run)
  local filled = {}
  for _, line in ipairs(run) do
    if not line.is_empty then
      filled[#filled + 1] = line
    end
  end
  local last = filled[1] and filled[#filled].drawn
  local n = last and #(last.framed or last.cells) or 0
  if n < 2 then
    return nil
  elseif #filled >= n then
    return table.move(filled, #filled - n + 1, #filled, 1, {})
  end
  local spacers = run[1].is_empty and not run[1].is_apart and 1 or 0
  return last.filler == " " and #run == n + spacers and table.move(run, 1 + spacers, #run, 1, {})
    or nil
end

---The lines that hold something, and the grids of a player's marks that stand among them.
---@type fun(source: string, reader: nqueens.parse.Reader): table[], nqueens.parse.Shape[]
function player.separate(source, reader)
  local lines, marks, run, previous, bytes = {}, {}, {}, 0, 0
  local function end_run()
    local rows = rows_of_marks(run)
    if rows and rows[1].bytes_above >= #rows * #rows then -- or else it is the grid
      local block = { rows = {}, lines = {}, gaps = {} }
      for index, row in ipairs(rows) do
        block.rows[index], block.lines[index] = row.drawn, row.line
      end
      while lines[#lines].line >= rows[1].line do
        lines[#lines] = nil
      end
      marks[#marks + 1] = picture.read(block, reader)[1]
    end
    run = {}
  end
  for number, line in text.lines(source) do
    if not (line:find("^%s*[+|][-=+|: ]*$") and line:find("[-=][-=]")) then -- a table's rule
      if not line:find("^%s*#") then
        line = line:match("^(.-)%s#%s%a%a") or line
      end
      local is_empty = not line:find('[^%s,;"]')
      local drawn = not line:find("%d") and picture.rows(line) or {}
      if #drawn == 1 then
        local row = { line = number, drawn = drawn[1], is_empty = is_empty, bytes_above = bytes }
        run[#run + 1], row.is_apart = row, previous < number - 1
      elseif not is_empty then
        end_run()
      end
      if not is_empty then
        local is_apart = lines[1] and lines[#lines].line < number - 1
        lines[#lines + 1] = { line = number, text = line, is_apart = is_apart }
        bytes = bytes + #line
      end
      previous = number
    end
  end
  end_run()
  return lines, marks
end

---Gives each grid of marks to the puzzle above it.
---@param puzzles nqueens.parse.Shape[]
---@param marks nqueens.parse.Shape[]
---@param reader nqueens.parse.Reader
function player.add_marks(puzzles, marks, reader)
  local index = 0
  for _, drawn in ipairs(marks) do
    local marked = index
    while puzzles[index + 1] and puzzles[index + 1].line < drawn.line do
      index = index + 1
    end
    if index == marked or puzzles[index].n ~= drawn.n then
      report.refuse("line %d: these marks follow no grid of their size, %d", drawn.line, drawn.n)
    end
    reader:note("line %d: the marks were read as given queens and blocked cells", drawn.line)
    puzzles[index].queens, puzzles[index].blocked = drawn.queens, drawn.blocked
  end
end

return player
