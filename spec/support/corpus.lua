-- Reads the published boards and puzzles in the folder that CORPUS names. Each file is a table of
-- tab-separated values with a header, whose `rows` column is a grid with "/" between its rows.
local corpus = {}

function corpus.folder()
  local folder = os.getenv("CORPUS")
  return folder ~= "" and folder or nil
end

local function split(text, separator)
  local fields = {}
  for field in (text .. separator):gmatch("(.-)" .. separator) do
    fields[#fields + 1] = field
  end
  return fields
end

local function read(name)
  local folder = assert(corpus.folder(), "set CORPUS to the folder that holds " .. name)
  local path = folder .. "/" .. name
  local header, records = nil, {}
  for line in io.lines(path) do
    local fields = split(line:gsub("\r$", ""), "\t")
    if not header then
      header = fields
    elseif line:find("%S") then
      assert(#fields == #header, ("%s: record %d has the wrong length"):format(path, #records + 1))
      local record = {}
      for index, key in ipairs(header) do
        record[key] = fields[index]
      end
      record.rows = split(record.rows, "/")
      records[#records + 1] = record
    end
  end
  assert(#records > 0, path .. " has no records")
  return records
end

-- Each has `name`, `n`, `rows`, `blocked` as a list of squares, and `solvable` as a boolean.
function corpus.blocked()
  local boards = read("blocked.tsv")
  for _, board in ipairs(boards) do
    board.n, board.blocked, board.solvable = #board.rows, {}, board.solvable == "yes"
    for row, text in ipairs(board.rows) do
      for column in text:gmatch("()x") do
        table.insert(board.blocked, { row, column })
      end
    end
  end
  return boards
end

-- Each has `name`, `rows`, and `solutions` as an integer.
function corpus.puzzles()
  local puzzles = read("puzzles.tsv")
  for _, puzzle in ipairs(puzzles) do
    puzzle.solutions = assert(math.tointeger(tonumber(puzzle.solutions)))
  end
  return puzzles
end

return corpus
