-- Reads what SMT and SAT solvers answer to the models of `nqueens.export`.
local geometry = require("nqueens.geometry")
local report = require("nqueens.parse.report")
local squares = require("nqueens.parse.squares")
local text = require("nqueens.parse.text")

local answers = {}

-- Past this size an export has extra variables, so their number no longer shows the board's size.
local LARGEST_PLAIN_EXPORT = 64

-- Answers that have no status line: MiniSat's, Z3's, and values alone.
local DIMACS_OPENINGS =
  { "^%s*sat%s+1%s+%-", "^%s*sat%s+%-1%s", "^%s*sat%s+1 0%s*$", "^%s*v +%-?1 ", "^%s*unsat%s*$" }

local VERDICTS = { sat = true, satisfiable = true, unsat = false, unsatisfiable = false }
VERDICTS.unknown, VERDICTS.indet, VERDICTS.timeout = false, false, false

---Whether a line is a solver's verdict. One that comes with no board is refused.
---@type fun(line: string, number: integer): boolean
local function is_verdict(line, number)
  local word = line:match("^%s*s +(%u+)%s*$") or line:match("^%s*(%a+)%s*$") or ""
  if VERDICTS[text.lower(word)] == false then
    report.refuse(
      "line %d: the solver answered %s, so there is no board",
      number,
      report.quote(word)
    )
  end
  return VERDICTS[text.lower(word)] == true
end

---@type fun(source: string): boolean
function answers.is_smtlib(source)
  return text.has(source, "(define-fun ") or source:find("^%s*unsat%s") ~= nil
end

local TRUTH = { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }

---A square is `q_ROW_COLUMN` with a truth value, or `q_ROW` with its column for a value, or
---`r_COLUMN` with its row. All count from 0.
---@param name string
---@param value string
---@return number? row nil if it is none of these
---@return number? column
---@return boolean? has_queen
local function read_variable(name, value)
  local row, column = name:match("^q_(%d+)_(%d+)$")
  if row and TRUTH[value] ~= nil then
    return tonumber(row), tonumber(column), TRUTH[value]
  end
  local letter, line = name:match("^([qr])_(%d+)$")
  local along = letter and value:find("^%d+$") and tonumber(value)
  if not along then
    return nil
  end
  return letter == "q" and tonumber(line) or along, letter == "q" and along or tonumber(line), true
end

---A model with costs also has the variable `cost`, which is passed over.
---@type fun(model: string, line: integer, reader: nqueens.parse.Reader): nqueens.parse.Shape
local function read_model(model, line, reader)
  local names, n = {}, 0
  model = model:gsub("%(define%-fun%s+cost%s+%(%)%s+Int%s[%s(-]*%d+%)?%s*%)", "")
  local body = model:sub(2, -2):gsub("^%s*model", "")
  local rest = body:gsub("%(define%-fun%s+(%S+)%s+%(%)%s+%a+%s+(%w+)%s*%)", function(name, value)
    local row, column, has_queen = read_variable(name, value)
    if not row then
      report.refuse("line %d: %s is no variable of an exported board", line, report.quote(name))
    end
    for index in name:gmatch("%d+") do
      n = math.max(n, tonumber(index) + 1)
    end
    if has_queen then
      reader:spend(1, line)
      names[#names + 1] = { token = name, line = line, row = row + 1, column = column + 1 }
    end
    return ""
  end)
  if rest:find("%S") or n == 0 or n > reader.MAX_SIZE then
    report.refuse(
      "line %d: the model of a board has no place for %s",
      line,
      report.quote(text.trim(rest))
    )
  end
  return squares.place(names, math.tointeger(n), line)
end

---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function answers.read_smtlib(source, reader)
  source = source:gsub("[;#][^\n]*", "")
  local shapes, at, number = {}, 1, 1
  while source:find("%S", at) do
    local space, first = source:match("^(%s*)()", at)
    local piece = source:match("^%b()", first) or source:match("^[^\n]*", first)
    number, at = number + text.count(space, "\n"), first + #piece
    if piece:find("^%b()$") then
      shapes[#shapes + 1] = read_model(piece, number, reader)
    elseif not is_verdict(piece, number) then
      local cause = piece:find("^%(") and "is never closed" or "is no part of a solver's answer"
      report.refuse("line %d: %s %s", number, report.quote(piece), cause)
    end
    number = number + text.count(piece, "\n")
  end
  return shapes
end

---@type fun(source: string): boolean
function answers.is_dimacs(source)
  for _, opening in ipairs(DIMACS_OPENINGS) do
    if text.lower(source:sub(1, 100)):find(opening) then
      return true
    end
  end
  return text.has(source, "SATISFIABLE") and source:find("%f[^\n\0]s U?N?SATISFIABLE") ~= nil
end

---Variable (row - 1) * n + column is a square. Any after those are auxiliary variables.
---@type fun(source: string, reader: nqueens.parse.Reader): nqueens.parse.Shape[]
function answers.read_dimacs(source, reader)
  local chosen, count, first, is_ended = {}, 0, nil, false
  for number, line in text.lines(source) do
    local is_values = not (line:find("^%s*[c#]") or is_verdict(line, number))
    for token in (is_values and line:gsub("^%s*v", "") or ""):gmatch("%S+") do
      local value = token:find("^%-?%d+$") and math.tointeger(tonumber(token))
      if is_ended or value ~= 0 and math.abs(value or 0) ~= count + 1 then
        local wording = "line %d: %s stands where one answer would %s"
        report.refuse(
          wording,
          number,
          report.quote(token),
          is_ended and "end" or "give variable " .. count + 1
        )
      end
      first, count, is_ended = first or number, count + (value == 0 and 0 or 1), value == 0
      chosen[#chosen + 1] = value > 0 and value or nil
    end
  end
  local n = math.tointeger(math.sqrt(count))
  n = n and n <= LARGEST_PLAIN_EXPORT and n or reader.n
  -- A puzzle's sums have auxiliary variables at any size. A whole board of another size has none.
  local is_board = n and n * n == count and #chosen == n
  if reader.wants == "squares" and count > reader.n * reader.n and not is_board then
    n = reader.n
  elseif count == 0 then
    report.refuse("the solver's answer has no values: have it print its model")
  elseif not n or count < n * n or (count > n * n) ~= (n > LARGEST_PLAIN_EXPORT) then
    local wording = n and "are not those of a board of size " .. n
      or "do not show the board's size, so give it"
    report.refuse("line %d: the %d variables %s", first, count, wording)
  end
  ---@cast n integer
  local shape = { line = first, n = n, queens = {}, blocked = {} }
  for index, variable in ipairs(chosen) do
    reader:spend(variable <= n * n and 1 or 0, first)
    shape.queens[index] = variable <= n * n and geometry.square(variable, n) or nil
  end
  return { shape }
end

return answers
