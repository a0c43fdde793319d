#!/usr/bin/env lua5.4
-- An N-queens menu for the terminal. It parses as Lua 5.1, so that it can name the Lua it needs.

---@param message string
local function fail(message)
  io.stderr:write("nqueens-menu: ", message, "\n")
  os.exit(2)
end

if _VERSION ~= "Lua 5.4" and _VERSION ~= "Lua 5.5" then
  fail("needs Lua 5.4 or 5.5, but this is " .. _VERSION)
end

local is_windows = package.config:sub(1, 1) == "\\"
local folder, script = arg[0]:match("^(.-)([^/\\]*)$")
if script == "menu.lua" then -- in a checkout: an installed copy has another name
  package.cpath = folder .. (is_windows and "../build/?.dll;" or "../build/?.so;") .. package.cpath
end
local nqueens = require("nqueens")

local USAGE = "usage: nqueens-menu [--max N]   (N raises the largest board sizes)"
local echoes = not (is_windows or os.execute("test -t 0"))

---@param format string
local function printf(format, ...)
  if not (io.stdout:write(format:format(...)) and io.stdout:flush()) then
    fail("cannot write the output")
  end
end

---@param farewell string
---@param status integer
local function leave(farewell, status)
  printf("%s\n", farewell)
  os.exit(status, true)
end

---@type fun(count: integer, noun: string): string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@type fun(text: string, low: integer, high: number): number?, string?
local function parse_number(text, low, high)
  local number = text:match("^%d+$") and tonumber(text)
  if not number then
    return nil, ('"%s" is not a number in plain digits.'):format(text)
  elseif number < low or number > high then
    return nil, ("%s is too %s."):format(text, number < low and "small" or "large")
  end
  return number
end

---Takes each row's column, or chess squares in any order, whose ranks count from the bottom.
---@type fun(text: string, n: integer): nqueens.Board?, string?
local function parse_board(text, n)
  local board, count, is_chess = {}, 0, text:find("^%a%d") ~= nil
  for word in text:gmatch("[^%s,]+") do
    count = count + 1
    local row, column, problem = count, parse_number(word, 1, n)
    if is_chess then
      local rank = parse_number(word:sub(2), 1, n) or 0
      row, column = n + 1 - rank, word:lower():byte() - ("a"):byte() + 1
      if rank == 0 or column < 1 or column > math.min(n, 26) then
        return nil, ('"%s" is not a square of this board.'):format(word)
      elseif board[row] then
        return nil, ("Rank %d has two queens, and each needs one."):format(rank)
      end
    elseif not column then
      return nil, ("Row %d: %s"):format(row, problem)
    end
    board[row] = column
  end
  if count ~= n then
    local given = counted(count, is_chess and "square" or "number")
    return nil, ("That is %s, and the board needs %d."):format(given, n)
  end
  return board
end

---Returns the answer without surrounding space or a byte order mark. End of input quits.
---@type fun(prompt: string): string
local function ask(prompt)
  printf("%s", prompt)
  local line = io.read() or leave("\nGoodbye!", 0)
  local answer = line:gsub("^\239\187\191", ""):gsub("^%s+", ""):match("^.*%S") or ""
  printf("%s", echoes and answer .. "\n" or "")
  return answer
end

---Asks until `parse` accepts the answer. An empty one cancels, giving nil.
---@type fun(prompt: string, parse: function, ...: integer): any
local function ask_until_valid(prompt, parse, ...)
  local answer = ask(prompt)
  if answer == "" then
    return printf("Cancelled.\n")
  end
  local value, problem = parse(answer, ...)
  if value then
    return value
  end
  printf("%s\n", problem)
  return ask_until_valid(prompt, parse, ...)
end

---@param board nqueens.Board
local function draw(board)
  for _, column in ipairs(board) do
    printf("%s Q%s\n", (" ."):rep(column - 1), (" ."):rep(#board - column))
  end
end

---@param n integer
local function check_board(n)
  local prompt = ("Each row's column, top to bottom (%d numbers, 1-%d): "):format(n, n)
  local board = ask_until_valid(prompt, parse_board, n)
  if board then
    draw(board)
    local attacks = assert(nqueens.conflicts(board))
    for _, attack in ipairs(attacks) do
      printf("Rows %d and %d share a %s.\n", table.unpack(attack))
    end
    printf(#attacks > 0 and "%s.\n" or "That is a solution!\n", counted(#attacks, "attacking pair"))
  end
end

---@param n integer
local function show_first(n)
  local result = assert(nqueens.search(n))
  local board = result.solutions[1] or {}
  draw(board)
  printf(#board > 0 and "Columns: %s\n" or "There is no solution.\n", table.concat(board, " "))
  printf("Tried %s.\n", counted(result.tried, "square"))
end

---@param n integer
local function count_all(n)
  local result = assert(nqueens.search(n, true))
  local total = #result.solutions
  printf(total > 0 and "Found %s.\n" or "There are no solutions.\n", counted(total, "solution"))
  printf("Tried %s.\n", counted(result.tried, "square"))
  if total > 0 then
    local distinct = counted(assert(nqueens.distinct(result.solutions)), "distinct solution")
    printf("With turned and mirrored views counted as one: %s.\n", distinct)
  end
end

-- `--max` lifts `high` as far as `ceiling`, the largest size the library always answers for.
local choices = {
  { label = "Place queens yourself", low = 4, high = 12, ceiling = 4472, run = check_board },
  { label = "Find the first solution", low = 1, high = 12, ceiling = 32, run = show_first },
  { label = "Count all solutions", low = 1, high = 9, ceiling = 14, run = count_all },
  { label = "Quit" },
}

---@param arguments string
local function main(arguments)
  if arguments == "--help" or arguments == "-h" then
    leave(USAGE, 0)
  end
  local text = #arg == 0 and "0" or arguments:match("^%-%-max[ =](.*)") or fail(USAGE)
  local max, problem = parse_number(text, 0, math.huge)
  if not max then
    return fail("--max: " .. problem)
  end
  printf("N-Queens\nPut n queens on an n by n board so that no two attack each other.\n\n")
  while true do
    for key, choice in ipairs(choices) do
      printf("%d) %s\n", key, choice.label)
    end
    local choice = choices[parse_number(ask(("Choice (1-%d): "):format(#choices)), 1, #choices)]
    if not choice then
      printf("Please choose from 1 to %d.\n", #choices)
    elseif not choice.run then
      leave("Goodbye!", 0)
    else
      local high = math.max(choice.high, math.min(max, choice.ceiling))
      local prompt = ("Board size (%d-%d): "):format(choice.low, high)
      local n = ask_until_valid(prompt, parse_number, choice.low, high)
      if n then
        choice.run(n)
      end
    end
    printf("\n")
  end
end

local problem = tostring(select(2, pcall(main, table.concat(arg, " "))))
if problem:match("interrupted!$") then
  leave("\nInterrupted.", 130)
end
fail(problem)
