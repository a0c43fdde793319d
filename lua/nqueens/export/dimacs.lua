-- DIMACS CNF. The model's variables keep their numbers, and any extra ones follow them.
local check = require("nqueens.check")
local lines = require("nqueens.export.lines")
local names = require("nqueens.export.names")

local dimacs = {}

local LARGEST_PAIRWISE = 64
local MAX_CLAUSES = 20000000

---@param model nqueens.export.Source
---@return integer variables
---@return integer clauses
local function measure(model)
  local variables = model.variables
  local clauses = #model.exactly_one + #model.chosen + #model.excluded
  for _, groups in ipairs({ model.exactly_one, model.at_most_one }) do
    for _, group in ipairs(groups) do
      local size = #group
      if size <= LARGEST_PAIRWISE then
        clauses = clauses + size * (size - 1) // 2
      else
        variables, clauses = variables + size - 2, clauses + 4 * (size - 2) + 1
      end
    end
  end
  return variables, clauses + (model.differences and 1 or 0)
end

---@param add fun(line: string)
---@param group integer[]
local function add_pairs(add, group)
  local endings = {}
  for place, variable in ipairs(group) do
    endings[place] = " -" .. variable .. " 0"
  end
  for first = 1, #group - 1 do
    local start = "-" .. group[first]
    for second = first + 1, #group do
      add(start .. endings[second])
    end
  end
end

---Each extra variable is true exactly when a member so far is, so it adds no solutions.
---@param add fun(line: string)
---@param group integer[]
---@param used integer the highest variable yet
---@return integer used
local function add_ladder(add, group, used)
  local earlier = tostring(group[1])
  for place = 2, #group do
    local member = tostring(group[place])
    add("-" .. earlier .. " -" .. member .. " 0")
    if place < #group then
      used = used + 1
      local so_far = tostring(used)
      add("-" .. earlier .. " " .. so_far .. " 0")
      add("-" .. member .. " " .. so_far .. " 0")
      add(earlier .. " " .. member .. " -" .. so_far .. " 0")
      earlier = so_far
    end
  end
  return used
end

---@param literals integer[]
---@return string
local function clause(literals)
  return #literals > 0 and table.concat(literals, " ") .. " 0" or "0"
end

---@param model nqueens.export.Source
---@return string
function dimacs.write(model)
  local variables, clauses = measure(model)
  if clauses > MAX_CLAUSES then
    check.fail("DIMACS needs %d clauses, over the limit of %d; use SMT-LIB", clauses, MAX_CLAUSES)
  end
  local add, finish = lines.collect()
  for variable = 1, model.variables do
    local region = model.labels and " region " .. names.printable(model.labels[variable]) or ""
    add(("c %d "):format(variable) .. names.of(model, variable) .. region)
  end
  add(("p cnf %d %d"):format(variables, clauses))
  for _, group in ipairs(model.exactly_one) do
    add(clause(group))
  end
  local used = model.variables
  for _, groups in ipairs({ model.exactly_one, model.at_most_one }) do
    for _, group in ipairs(groups) do
      if #group <= LARGEST_PAIRWISE then
        add_pairs(add, group)
      else
        used = add_ladder(add, group, used)
      end
    end
  end
  for _, variable in ipairs(model.chosen) do
    add(variable .. " 0")
  end
  for _, variable in ipairs(model.excluded) do
    add(-variable .. " 0")
  end
  if model.differences then
    add(clause(model.differences))
  end
  return finish()
end

return dimacs
