-- How long a timeout or Ctrl-C can go unnoticed. Each poll fires the call hook, so the longest gap
-- between hooks, or from the last one to the return, covers every phase that a call goes through.
local coverings = require("spec.support.coverings")
local grids = require("spec.support.grids")
local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local random = require("spec.support.random")
local shapes = require("spec.support.shapes")
local system = require("system")

local TARGET_SECONDS = 0.1
local MILLION = 1000000
local now = system.monotime

-- Running out of time, or of integers, is how most of these calls end.
local function attempt(call, ...)
  local ok, message = pcall(call, ...)
  assert(ok or message:find("timeout$") or message:find("can hold$"), message)
end

local function longest_gap(call, ...)
  local longest, last = 0, now()
  debug.sethook(function()
    local time = now()
    longest, last = math.max(longest, time - last), time
  end, "c")
  attempt(call, ...)
  debug.sethook()
  return longest
end

-- A miss gets a second run, as the machine has pauses of its own. The collector's are left out.
local function report(what, call, ...)
  local gap = math.huge
  for _ = 1, 2 do
    if gap > TARGET_SECONDS then
      collectgarbage()
      collectgarbage("stop")
      gap = math.min(gap, longest_gap(call, ...))
      collectgarbage("restart")
    end
  end
  measure.at_most(what, gap, "s", TARGET_SECONDS)
end

local function within(seconds, options)
  options = options or {}
  options.timeout = seconds
  return options
end

local function drain(iterate, ...)
  for _ in iterate(...) do -- luacheck: ignore 542
  end
end

local parts = {}

function parts.classic()
  local position = { queens = { { 14, 1 } }, blocked = { { 1, 2 } } }
  report("search(32)", nqueens.search, 32, within(0.3, { limit = MILLION }))
  report("search(14, true)", nqueens.search, 14, true)
  report("solutions(32)", drain, nqueens.solutions, 32, within(0.3, { distinct = true }))
  report("solutions(32), part-filled", drain, nqueens.solutions, 32, within(0.3, position))
  for _, threads in ipairs({ 1, 1024 }) do
    local suffix = (", threads = %d"):format(threads)
    for _, n in ipairs({ 20, 21, 28 }) do
      report(("count(%d)"):format(n) .. suffix, nqueens.count, n, within(1, { threads = threads }))
    end
    position.threads = threads
    report("count(28), part-filled" .. suffix, nqueens.count, 28, within(0.5, position))
  end
end

function parts.boards()
  local board = random.permutation(10 * MILLION)
  report("canonical of 10^7 queens", nqueens.canonical, board)
  report("views of 10^7 queens", nqueens.views, board)
  report("conflicts, 10^7 pairs", nqueens.conflicts, board, { limit = 10 * MILLION })
  report("distinct of 10^7 boards", nqueens.distinct, shapes.copies(10 * MILLION, { 2, 4, 1, 3 }))
  local copies = shapes.copies(100, random.permutation(MILLION))
  report("distinct of 100 boards of 10^6", nqueens.distinct, copies)
end

function parts.squares()
  local n = 10 * MILLION
  local squares = shapes.queens(nqueens.solve(n, { seed = 1 }))
  report("solve with 10^7 queens", nqueens.solve, n + 100, within(15, { queens = squares }))
  report("solve with 10^7 blocked", nqueens.solve, n, { blocked = squares })
  report("canonical of 10^7 squares", nqueens.canonical, 10 * n, squares)
end

function parts.largest()
  local n = 100 * MILLION
  report("solve(10^8) from a seed", nqueens.solve, n, { seed = 1 })
  collectgarbage()
  report("conflicts of 10^8 queens", nqueens.conflicts, nqueens.solve(n))
end

function parts.collector()
  local board = shapes.copies(4472, 1)
  local gap = longest_gap(nqueens.conflicts, board)
  measure.figure("conflicts, 10^7 pairs, with Lua's collector running", gap, "s")
end

local function report_methods(name, model)
  for _, method in ipairs({ "verdict", "count", "minimize" }) do
    report(("%s: %s"):format(name, method), model[method], model, within(1))
  end
end

function parts.models()
  for name, shape in measure.in_order(shapes.models) do
    local definition = shape(MILLION)
    report(name .. ": model", nqueens.model, definition)
    report_methods(name, nqueens.model(definition))
  end
end

function parts.board_model()
  report("board_model(1000)", nqueens.board_model, 1000)
  local model = nqueens.board_model(1000)
  report_methods("board_model(1000)", model)
  report("board_model(1000): solutions", drain, model.solutions, model, within(1))
  report("board_model(1000): definition", model.definition, model)
  model = nqueens.board_model(30)
  report("trace of 10^6 events", model.trace, model, { limit = MILLION })
  local names = shapes.list(MILLION, tostring)
  report("model with 10^6 names", nqueens.model, { variables = MILLION, names = names })
end

function parts.puzzles()
  local kinds = {
    grown = grids.grown,
    scattered = shapes.scattered,
    striped = shapes.striped,
    unique = shapes.unique,
  }
  for name, shape in measure.in_order(kinds) do
    local puzzles = shapes.list(4, function()
      return nqueens.puzzle(shape(64))
    end)
    for _, method in ipairs({ "verdict", "count", "why_none", "explain", "hint" }) do
      report(("4 %s puzzles of 64: %s"):format(name, method), function()
        for _, puzzle in ipairs(puzzles) do
          puzzle[method](puzzle, within(0.2))
        end
      end)
    end
  end
  local puzzle = nqueens.puzzle(grids.grown(64))
  report("check of a full puzzle", puzzle.check, puzzle, random.squares(64, 64 * 64))
  report("generate(26), expert", nqueens.generate, 26, { difficulty = "expert", seed = 1 })
end

function parts.cover()
  for _, piece in ipairs(coverings.PIECES) do
    local full = random.squares(32, 32 * 32)
    report(piece .. ": coverage of a full board", nqueens.coverage, 32, full, { piece = piece })
    for _, threads in ipairs({ 1, 1024 }) do
      report(("%s: dominate and peaceful, threads = %d"):format(piece, threads), function()
        local options = within(0.3, { piece = piece, threads = threads, distinct = true })
        attempt(nqueens.peaceful, 32, options)
        for _, kind in ipairs(coverings.KINDS) do
          options.kind = kind
          attempt(nqueens.dominate, 32, options)
        end
        options.distinct, options.kind, options.pieces = nil, "peaceful", 200
        nqueens.dominate(32, options)
      end)
    end
  end
  report("all 362,880 placements of 9 rooks", nqueens.peaceful, 9, { piece = "rook", all = true })
end

for name, part in measure.in_order(parts) do
  if measure.is_wanted(name) then
    math.randomseed(1)
    part()
  end
end
