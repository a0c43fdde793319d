-- DIMACS CNF. The model's variables keep their numbers, and any extra ones follow them.
local adders = require("nqueens.export.adders")
local check = require("nqueens.check")
local lines = require("nqueens.export.lines")
local names = require("nqueens.export.names")

local dimacs = {}

local LARGEST_PAIRWISE = 64
local MAX_CLAUSES = 20000000

-- The Tseitin clauses of an adder, over its inputs a to c, its sum bit s and its carry k. They
-- define both outputs fully, so they add no solutions. A capital letter stands for a negation.
local HALF_ADDER = { "abS", "aBs", "Abs", "ABS", "ABk", "aK", "bK" }
-- stylua: ignore
local FULL_ADDER = {
  "abcS", "abCs", "aBcs", "Abcs", "aBCS", "AbCS", "ABcS", "ABCs",
  "ABk", "ACk", "BCk", "abK", "acK", "bcK",
}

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
  clauses = clauses + (model.blocking and 1 or 0)
  if clauses > MAX_CLAUSES then
    check.fail("DIMACS needs %d clauses, over the limit of %d; use SMT-LIB", clauses, MAX_CLAUSES)
  end
  local function count(more)
    clauses = clauses + more
    if clauses > MAX_CLAUSES then
      check.fail("the sums take DIMACS over its limit of %d clauses; use OPB or LP", MAX_CLAUSES)
    end
  end
  local counter = {
    clause = function()
      count(1)
    end,
    adder = function(_, _, c)
      count(c and #FULL_ADDER or #HALF_ADDER)
      variables = variables + 2
      return variables - 1, variables
    end,
  }
  for _, sum in ipairs(model.sums) do
    adders.encode(counter, sum)
  end
  return variables, clauses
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

---At most one, by a sequential counter. Each auxiliary variable is true exactly when one of the
---members so far is, so the encoding adds no solutions.
---@param add fun(line: string)
---@param group integer[]
---@param used integer the highest variable yet
---@return integer used
local function add_sequential_counter(add, group, used)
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

---@param add fun(line: string)
---@param sums nqueens.export.Sum[]
---@param used integer the highest variable yet
local function add_sums(add, sums, used)
  local circuit = {}
  function circuit.clause(literals)
    add(clause(literals))
  end
  function circuit.adder(a, b, c)
    local words = {}
    for letter, literal in pairs({ a = a, b = b, c = c, s = used + 1, k = used + 2 }) do
      words[letter], words[letter:upper()] = literal .. " ", -literal .. " "
    end
    for _, pattern in ipairs(c and FULL_ADDER or HALF_ADDER) do
      add(pattern:gsub(".", words) .. "0")
    end
    used = used + 2
    return used - 1, used
  end
  for _, sum in ipairs(sums) do
    adders.encode(circuit, sum)
  end
end

---@param model nqueens.export.Source
---@return string
function dimacs.write(model)
  local variables, clauses = measure(model)
  local add, finish = lines.collect()
  for variable = 1, model.variables do
    local label = model.labels and model.labels[variable]
    local region = label and " region " .. names.printable(label) or ""
    add(("c %d "):format(variable) .. names.of(model, variable) .. region)
  end
  for place, variable in ipairs(model.cost.variables) do
    add(("c cost %d %d"):format(variable, model.cost.weights[place]))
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
        used = add_sequential_counter(add, group, used)
      end
    end
  end
  add_sums(add, model.sums, used)
  for _, variable in ipairs(model.chosen) do
    add(variable .. " 0")
  end
  for _, variable in ipairs(model.excluded) do
    add(-variable .. " 0")
  end
  if model.blocking then
    add(clause(model.blocking))
  end
  return finish()
end

return dimacs
