-- The Lab view's questions. Each is about {kind =, rows =, settings =}, and a fault in the rows
-- comes back as {fault = {message =, row =, column =}}.
local Sheet = require("web.lab.sheet")
local amounts = require("web.lab.amounts")
local builder = require("nqueens.builder")
local export = require("nqueens.export")
local paste = require("web.lab.paste")

---@class web.lab.Plan
---@field goal "minimize"|"maximize"
---@field draw fun(taken: table<string, true>): table what the page draws of a solution
---@field options? table for the goal's method
---@field wishes? { chosen: string[], excluded: string[] }
---@field tidy? fun(best: table): string[] an equally good solution that is easier to read

---@class web.lab.Problem
---@field headings string[] of the fixed columns
---@field is_open? boolean whether the user adds columns after them
---@field needed? string a heading that a pasted table must have
---@field words table<integer, true> the columns that do not hold numbers
---@field most_rows integer below the headings
---@field most_columns integer
---@field model fun(b: nqueens.Builder, sheet: web.lab.Sheet, settings: table): web.lab.Plan

---@type table<string, web.lab.Problem>
local PROBLEMS = {
  Assignment = require("web.lab.assignment"),
  Schedule = require("web.lab.schedule"),
  Portfolio = require("web.lab.portfolio"),
  Configuration = require("web.lab.configuration"),
}

local lab = {}

---@type fun(question: function): function
local function reporting_faults(question)
  return function(...)
    local ok, result = pcall(question, ...)
    if not ok and type(result) ~= "table" then
      error(result, 0)
    end
    return ok and result or { fault = result }
  end
end

---@type fun(problem: web.lab.Problem, rows: integer, columns: integer)
local function check_size(problem, rows, columns)
  if rows - 1 > problem.most_rows or columns > problem.most_columns then
    local format = "The table takes at most %d columns, and %d rows below the headings."
    error({ message = format:format(problem.most_columns, problem.most_rows) })
  end
end

---@type fun(args: table): nqueens.Builder, web.lab.Plan
local function model(args)
  local problem = PROBLEMS[args.kind]
  check_size(problem, #args.rows, #args.rows[1])
  local b, sheet = builder.new(), Sheet.new(args.rows)
  local plan = problem.model(b, sheet, args.settings)
  sheet:check_costs()
  return b, plan
end

---@type fun(plan: web.lab.Plan, options: table): table
local function with_wishes(plan, options)
  options.chosen = plan.wishes and plan.wishes.chosen
  options.excluded = plan.wishes and plan.wishes.excluded
  return options
end

---If rules share a name, as a schedule's rules for each hour do, the distinct names explain more
---than the sentence would.
---@type fun(reason: table?): table?
local function explain(reason)
  if not reason then
    return nil
  end
  local rules, seen = {}, {}
  for _, name in ipairs(reason.rules) do
    rules[#rules + 1], seen[name] = not seen[name] and name or nil, true
  end
  return #rules < #reason.rules and { rules = rules } or { text = reason.text }
end

lab.solve = reporting_faults(function(args, _, progress)
  local b, plan = model(args)
  local options = with_wishes(plan, plan.options or {})
  options.timeout, options.progress = args.seconds, progress
  local best, why, so_far = b[plan.goal](b, options)
  if why == "no solution" then
    local reason = b:why_none(with_wishes(plan, { timeout = args.seconds }))
    return { status = "impossible", reason = explain(reason) }
  end
  best = best or so_far or {}
  local answer = { status = why or "best", cost = best.cost, bound = best.bound }
  if best.solution then
    local taken = {}
    for _, name in ipairs(plan.tidy and not why and plan.tidy(best) or best.solution) do
      taken[name] = true
    end
    answer.drawing = plan.draw(taken)
  end
  return answer
end)

---The model as `args.format`, with its wishes as rules. Only LP has decimal costs.
lab.export = reporting_faults(function(args)
  args.settings.is_export = true
  local b, plan = model(args)
  local wishes = with_wishes(plan, {})
  for _, name in ipairs(wishes.chosen or {}) do
    b:exactly(1, { name }, name .. " is wished for")
  end
  for _, name in ipairs(wishes.excluded or {}) do
    b:exactly(0, { name }, name .. " is not wanted")
  end
  local plain = b:model() --[[@as nqueens.Model]]
  if args.format == "lp" then
    local decimals = #tostring(b:scale()) - 1
    return { text = export.lp(plain, { goal = plan.goal, decimals = decimals }), scale = 1 }
  end
  return { text = export[args.format](plain, { goal = plan.goal }), scale = b:scale() }
end)

---Puts the numbers between two corners, each a row and a column, in plain digits.
---@type fun(problem: web.lab.Problem, rows: string[][], from: integer[], to: integer[])
local function rewrite_amounts(problem, rows, from, to)
  local places = {}
  for row = math.max(from[1], 2), to[1] do
    for column = from[2], to[2] do
      places[#places + 1] = not problem.words[column] and { row, column } or nil
    end
  end
  amounts.rewrite(rows, places)
end

local checked = reporting_faults(function(args)
  model(args)
  return { rows = args.rows }
end)

---A whole table from `args.text`, with a note if its headings were missing.
lab.replace = reporting_faults(function(args)
  local problem, rows = PROBLEMS[args.kind], paste.split(args.text)
  local note = paste.supply_headings(rows, problem)
  check_size(problem, #rows, 0)
  args.rows = paste.arrange(rows, problem)
  check_size(problem, #rows, #args.rows[1])
  rewrite_amounts(problem, args.rows, { 1, 1 }, { #rows, #args.rows[1] })
  local answer = checked(args)
  answer.note = note
  return answer
end)

---The table with `args.text`, a block of a spreadsheet, laid over it from a row and a column.
lab.overlay = reporting_faults(function(args)
  local problem, rows = PROBLEMS[args.kind], args.rows
  local block, right = paste.block(args.text), 0
  for _, fields in ipairs(block) do
    right = math.max(right, args.column + #fields - 1)
  end
  local bottom = args.row + #block - 1
  local height, width = math.max(#rows, bottom), math.max(#rows[1], right)
  check_size(problem, height, width)
  for row = 1, height do
    local fields, old = block[row - args.row + 1] or {}, rows[row] or {}
    rows[row] = {}
    for column = 1, width do
      rows[row][column] = fields[column - args.column + 1] or old[column] or ""
    end
  end
  rewrite_amounts(problem, rows, { args.row, args.column }, { bottom, right })
  return { rows = rows }
end)

return lab
