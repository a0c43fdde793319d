-- SMT-LIB 2 with a Boolean for each variable, and the parts that the integer encoding shares.
local lines = require("nqueens.export.lines")
local names = require("nqueens.export.names")

local smtlib = {}

-- Bars do not make a symbol different: |true| is true.
local TAKEN = {}
for word in
  ([[! _ as let exists forall match par lambda true false not and or xor => = distinct ite
  if iff implies null at-most at-least pbeq pble pbge]]):gmatch("%S+")
do
  TAKEN[word] = true
end

---@param model nqueens.export.Source
---@param variable integer
---@return string
local function symbol(model, variable)
  local name = names.of(model, variable)
  if not model.names then
    return name
  end
  name = name:gsub("[|\\]", names.escape)
  if TAKEN[name] or name:find("^[@.]") then -- these two prefixes belong to solvers
    name = name:gsub("^.", names.escape)
  end
  return "|" .. name .. "|"
end

---@param terms string[]
---@return string
local function any_of(terms)
  return #terms > 1 and "(or " .. table.concat(terms, " ") .. ")" or terms[1] or "false"
end

---How an encoding says things.
---@class nqueens.export.Encoding
---@field logic string
---@field declare fun(add: fun(line: string)) writes all that comes before the groups
---@field term fun(variable: integer): string true when the variable is chosen
---@field at_most_one fun(terms: string[]): string for three terms or more
---@field implied table<integer[], true> groups that `declare` has already stated

---@param model nqueens.export.Source
---@param encoding nqueens.export.Encoding
---@return string
function smtlib.script(model, encoding)
  local add, finish = lines.collect()
  local function claim(formula)
    add("(assert " .. formula .. ")")
  end
  local function term(literal)
    return literal > 0 and encoding.term(literal) or "(not " .. encoding.term(-literal) .. ")"
  end
  local function terms_of(literals)
    local terms = {}
    for index, literal in ipairs(literals) do
      terms[index] = term(literal)
    end
    return terms
  end
  local function claim_groups(groups, is_exact)
    for index, group in ipairs(groups) do
      if not encoding.implied[group] then
        local terms = terms_of(group)
        if model.units and is_exact then
          add("; " .. names.of_unit(model.units[index]))
        end
        if is_exact then
          claim(any_of(terms))
        end
        if #terms == 2 then
          claim(("(not (and %s %s))"):format(terms[1], terms[2]))
        elseif #terms > 2 then
          claim(encoding.at_most_one(terms))
        end
      end
    end
  end

  add("(set-option :produce-models true)")
  add("(set-logic " .. encoding.logic .. ")")
  encoding.declare(add)
  claim_groups(model.exactly_one, true)
  if model.units and #model.at_most_one > 0 then
    add("; touching")
  end
  claim_groups(model.at_most_one, false)
  if model.units and #model.chosen + #model.excluded > 0 then
    add("; assumptions")
  end
  for _, variable in ipairs(model.chosen) do
    claim(term(variable))
  end
  for _, variable in ipairs(model.excluded) do
    claim(term(-variable))
  end
  if model.differences then
    add("; Not the known solution, so unsat means that it is the only one.")
    claim(any_of(terms_of(model.differences)))
  end
  add("(check-sat)")
  add("(get-model)")
  return finish()
end

---@param model nqueens.export.Source
---@return string
function smtlib.write(model)
  local symbols = {}
  for variable = 1, model.variables do
    symbols[variable] = symbol(model, variable)
  end
  names.check_size(model, symbols)
  return smtlib.script(model, {
    logic = "QF_FD",
    declare = function(add)
      for _, name in ipairs(symbols) do
        add("(declare-const " .. name .. " Bool)")
      end
    end,
    term = function(variable)
      return symbols[variable]
    end,
    at_most_one = function(terms)
      return "((_ at-most 1) " .. table.concat(terms, " ") .. ")"
    end,
    implied = {},
  })
end

return smtlib
