#!/usr/bin/env lua5.4
-- An N-queens menu for the terminal. It parses as Lua 5.1, so that it can name the Lua it needs.

---@param message string
---@param status integer
local function fail(message, status)
  io.stderr:write("nqueens-menu: ", message, "\n")
  os.exit(status)
end

if _VERSION ~= "Lua 5.4" then
  fail("needs Lua 5.4, but this is " .. _VERSION, 2)
end

-- In a checkout, use the module built there. An installed copy has another name.
local folder = arg[0]:match("^(.-)%f[^/%z]menu%.lua$")
if folder then
  package.cpath = (os.getenv("NQUEENS_BUILD") or folder .. "../build") .. "/?.so;" .. package.cpath
end
local nqueens = require("nqueens")

local USAGE = "usage: nqueens-menu [--max N]   (N raises the largest board sizes)"
local echoes = not os.execute("test -t 0")

---@param text string
local function write(text)
  if not (io.stdout:write(text) and io.stdout:flush()) then
    fail("cannot write the output", 2)
  end
end

---@param format string
local function say(format, ...)
  write(format:format(...) .. "\n")
end

local function quit()
  say("Goodbye!")
  os.exit(0, true)
end

---@param count integer
---@param noun string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---Reads decimal digits as a number in a range.
---@param text string
---@param low integer
---@param high number
---@return integer? number
---@return string? problem
local function parse_number(text, low, high)
  local number = text:match("^%d+$") and tonumber(text)
  if not number then
    return nil, ('"%s" is not a number in plain digits.'):format(text)
  elseif number < low or number > high then
    return nil, ("%s is too %s."):format(text, number < low and "small" or "large")
  end
  return number --[[@as integer]]
end

---@param text string
---@param n integer
---@return nqueens.Board? board
---@return string? problem
local function parse_board(text, n)
  local board = {}
  for word in text:gmatch("[^%s,]+") do
    local column, problem = parse_number(word, 1, n)
    if not column then
      return nil, ("Row %d: %s"):format(#board + 1, problem)
    end
    board[#board + 1] = column
  end
  if #board ~= n then
    return nil, ("That is %s, and the board needs %d."):format(counted(#board, "number"), n)
  end
  return board
end

---Returns the answer without surrounding space or a byte order mark. End of input quits.
---@param prompt string
---@return string
local function ask(prompt)
  write(prompt)
  local line = io.read()
  local answer = line and line:gsub("^\239\187\191", ""):match("%S.*") or ""
  answer = answer:match(".*%S") or ""
  if echoes or not line then
    write(answer .. "\n")
  end
  return line and answer or quit()
end

---Asks until `parse` accepts the answer. An empty one cancels, giving nil.
---@param prompt string
---@param parse fun(answer: string, ...): any, string?
local function ask_until_valid(prompt, parse, ...)
  while true do
    local answer = ask(prompt)
    if answer == "" then
      return say("Cancelled.")
    end
    local value, problem = parse(answer, ...)
    if value then
      return value
    end
    say("%s", problem)
  end
end

---@param board nqueens.Board
local function draw(board)
  for _, column in ipairs(board) do
    say("%s Q%s", (" ."):rep(column - 1), (" ."):rep(#board - column))
  end
end

---@param n integer
local function check_board(n)
  local prompt = ("Each row's column, top to bottom (%d numbers, 1-%d): "):format(n, n)
  local board = ask_until_valid(prompt, parse_board, n)
  if not board then
    return
  end
  draw(board)
  local attacks = assert(nqueens.conflicts(board))
  for _, attack in ipairs(attacks) do
    say("Rows %d and %d share a %s.", table.unpack(attack))
  end
  say(#attacks == 0 and "That is a solution!" or counted(#attacks, "attacking pair") .. ".")
end

---@param n integer
local function show_first(n)
  local result = assert(nqueens.search(n))
  local board = result.solutions[1]
  if board then
    draw(board)
  end
  say(board and "Columns: " .. table.concat(board, " ") or "There is no solution.")
  say("Tried %s.", counted(result.tried, "square"))
end

---@param n integer
local function count_all(n)
  local result = assert(nqueens.search(n, true))
  local total = #result.solutions
  say(total > 0 and "Found " .. counted(total, "solution") .. "." or "There are no solutions.")
  say("Tried %s.", counted(result.tried, "square"))
  if total > 0 then
    local distinct = counted(assert(nqueens.distinct(result.solutions)), "distinct solution")
    say("With turned and mirrored views counted as one: %s.", distinct)
  end
end

-- `--max` lifts `high` as far as `ceiling`, the largest size the library always answers for.
local choices = {
  { label = "Place queens yourself", low = 4, high = 12, ceiling = 4472, run = check_board },
  { label = "Find the first solution", low = 1, high = 12, ceiling = 32, run = show_first },
  { label = "Count all solutions", low = 1, high = 9, ceiling = 14, run = count_all },
  { label = "Quit" },
}

---@return number max the value of `--max`, or 0
local function read_arguments()
  local arguments = table.concat(arg, " ")
  if arguments == "--help" or arguments == "-h" then
    say(USAGE)
    os.exit(0)
  end
  local text = #arg == 0 and "0" or arguments:match("^%-%-max[ =](.*)") or fail(USAGE, 2)
  local max, problem = parse_number(text, 0, math.huge)
  if problem then
    fail("--max: " .. problem, 2)
  end
  return max or 0
end

local function main()
  local max = read_arguments()
  say("N-Queens\nPut n queens on an n by n board so that no two attack each other.")
  while true do
    say("")
    for key, choice in ipairs(choices) do
      say("%d) %s", key, choice.label)
    end
    local choice = choices[parse_number(ask(("Choice (1-%d): "):format(#choices)), 1, #choices)]
    if not choice then
      say("Please choose from 1 to %d.", #choices)
    elseif not choice.run then
      quit()
    else
      local high = math.max(choice.high, math.min(max, choice.ceiling))
      local prompt = ("Board size (%d-%d): "):format(choice.low, high)
      local n = ask_until_valid(prompt, parse_number, choice.low, high)
      if n then
        choice.run(n)
      end
    end
  end
end

local _, problem = pcall(main)
if tostring(problem):match("interrupted!$") then
  say("\nInterrupted.")
  os.exit(130, true)
end
fail(tostring(problem), 2)
