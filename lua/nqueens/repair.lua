-- Moves as few cells as it can between regions, to leave a puzzle exactly one solution. A greedy
-- search finds repairs, and takes turns with an exhaustive one that raises the lower bound.
local Draft = require("nqueens.repair.draft")
local Judge = require("nqueens.repair.judge")
local check = require("nqueens.check")
local exact = require("nqueens.repair.exact")
local greedy = require("nqueens.repair.greedy")

---@class nqueens.Repair
---@field grid nqueens.Label[][]
---@field moves { square: nqueens.Square, from: nqueens.Label, to: nqueens.Label }[]
---@field solution nqueens.Square[]
---@field is_fewest boolean whether it is proved that no repair moves fewer cells
---@field at_least integer no repair moves fewer cells than this

---@class nqueens.repair.Progress
---@field best? nqueens.repair.Draft
---@field solution? nqueens.Square[] that of `best`
---@field at_least integer

---@type fun(puzzle: any, options: any): nqueens.Puzzle, number?
local function read_arguments(puzzle, options)
  check.puzzle(puzzle, "puzzle")
  local timeout = check.options(options, { "timeout" }).timeout
  if timeout ~= nil and (type(timeout) ~= "number" or timeout ~= timeout or timeout < 0) then
    check.refuse(timeout, "timeout", "a number of seconds, 0 or more")
  end
  return puzzle, timeout
end

---Says why no moves can help, if that is plain from the start.
---@type fun(judge: nqueens.repair.Judge, draft: nqueens.repair.Draft): string?
local function obstacle(judge, draft)
  local rules = judge.definition.rules
  if not rules.regions then
    return "no repair"
  elseif (rules.rows or rules.columns) and #draft.labels ~= draft.n then
    return "wrong number of regions"
  end
  local outside = {}
  for cell, region in ipairs(draft.region) do
    outside[#outside + 1] = region == 0 and draft:square(cell) or nil
  end
  local others = { rows = rules.rows, columns = rules.columns, touching = rules.touching }
  others.regions = false
  if not judge:verdict(judge:puzzle(draft, others), { excluded = outside })[1] then
    return "no repair"
  end
end

---Searches until the bounds meet, or `judge` raises.
---@param judge nqueens.repair.Judge
---@param draft nqueens.repair.Draft
---@param progress nqueens.repair.Progress
---@return string? reason that there is no repair
local function search(judge, draft, progress)
  local function report(repaired)
    if not progress.best or repaired.moved <= progress.best.moved then
      local solutions = judge:ask(judge:puzzle(repaired), "verdict", {}).solutions
      if #solutions == 1 then
        progress.best, progress.solution, judge.has_repair = repaired, solutions[1], true
      end
    end
  end
  report(draft)
  local reason = not progress.best and obstacle(judge, draft)
  if progress.best or reason then
    return reason or nil
  end

  local function is_proved()
    return progress.best ~= nil and progress.best.moved <= progress.at_least
  end
  -- The greedy search gets half of the work, or nearly all until it has found a repair.
  local greedy_work = 0
  local function take_turn()
    while not is_proved() and greedy_work <= judge.work * (progress.best and 0.5 or 0.9) do
      local before = judge.work
      greedy(judge, draft, progress.best, report)
      greedy_work = greedy_work + judge.work - before
    end
    return is_proved()
  end
  for budget = 1, #draft.region - draft.size[0] do
    progress.at_least = budget
    local repaired = exact(judge, draft, budget, take_turn)
    if repaired then
      return not is_proved() and report(repaired) or nil
    end
  end
  return "no repair"
end

---Without a `timeout` it does a fixed amount of work, so that results repeat.
---@param puzzle nqueens.Puzzle
---@param options? { timeout: number? }
---@return nqueens.Repair? repair the best that was found
---@return ("wrong number of regions"|"no repair"|"gave up"|"timeout")? reason
return function(puzzle, options)
  local _, timeout = check.arguments("nqueens.repair", read_arguments, puzzle, options)
  local definition = puzzle:definition()
  local judge, progress = Judge.new(definition, timeout), { at_least = 0 }
  local ok, reason = pcall(search, judge, Draft.new(definition), progress)
  if not ok and reason ~= Judge.SPENT then
    error(reason, 0)
  end
  local best, moves = progress.best, {}
  if not best then
    return nil, ok and reason or timeout and "timeout" or "gave up"
  end
  for index, cell in ipairs(best:moved_cells()) do
    local from, to = best.labels[best.home[cell]], best.labels[best.region[cell]]
    moves[index] = { square = best:square(cell), from = from, to = to }
  end
  return {
    grid = best:grid(),
    moves = moves,
    solution = progress.solution,
    is_fewest = #moves == progress.at_least,
    at_least = progress.at_least,
  }
end
