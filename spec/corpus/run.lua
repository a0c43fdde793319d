-- Compares our answers with the published ones in the folder that CORPUS names.
package.path = "./?.lua;" .. package.path

local corpus = require("spec.support.corpus")
local nqueens = require("nqueens")
local oracle = require("spec.support.oracle")

local TIMEOUT = 120

local function check_solution(board, columns)
  assert(#columns == board.n and #oracle.conflicts(columns) == 0, "not a solution")
  for row, column in ipairs(columns) do
    assert(column >= 1 and board.rows[row]:sub(column, column) == ".", "a queen on no open square")
  end
end

local function check_answer(board, columns, reason)
  if columns then
    check_solution(board, columns)
  else
    assert(reason == "no solution", reason)
  end
  assert((columns ~= nil) == board.solvable, "differs from the published answer")
end

-- `solve` and `board_model` reach the engine by different roads.
local function check_board(board)
  check_answer(board, nqueens.solve(board.n, { blocked = board.blocked, timeout = TIMEOUT }))
  local model = nqueens.board_model(board.n, { blocked = board.blocked })
  local solution, reason = model:solve({ timeout = TIMEOUT })
  local columns = solution and {}
  for _, variable in ipairs(solution or {}) do
    columns[(variable - 1) // board.n + 1] = (variable - 1) % board.n + 1
  end
  check_answer(board, columns, reason)
end

local function check_puzzle(puzzle)
  local total = assert(nqueens.puzzle(puzzle.rows):count({ timeout = TIMEOUT })).total
  assert(total == puzzle.solutions, ("counted %d, not %d"):format(total, puzzle.solutions))
end

local function check_all(what, cases, check)
  local right = 0
  for _, case in ipairs(cases) do
    local ok, message = pcall(check, case)
    if ok then
      right = right + 1
    else
      print(("%s: %s"):format(case.name, message))
    end
  end
  print(("%d of %d %s"):format(right, #cases, what))
  return right == #cases
end

local boards = check_all("blocked boards have the published answer", corpus.blocked(), check_board)
local puzzles = check_all("puzzles have the published count", corpus.puzzles(), check_puzzle)
os.exit(boards and puzzles)
