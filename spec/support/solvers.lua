-- Runs Z3 and CaDiCaL on exported text.
local assert = require("luassert")
local process = require("spec.support.process")

local solvers = {}

-- Runs a script as it is. Returns "sat" or "unsat", and all that Z3 printed.
function solvers.z3(script)
  local printed = process.run({ "z3", "-in" }, { input = script }).stdout
  local verdict = printed:match("^(%a+)\n")
  assert(verdict == "unsat" or (verdict == "sat" and not printed:find("%(error ")), printed)
  return verdict, printed
end

-- The verdicts of many scripts, from one process.
function solvers.z3_verdicts(scripts)
  local input = table.concat(scripts, "(reset)\n"):gsub("%(get%-model%)\n", "")
  local verdicts = {}
  for line in process.run({ "z3", "-in" }, { input = input }).stdout:gmatch("[^\n]+") do
    verdicts[#verdicts + 1] = line
  end
  return verdicts
end

-- Counts by ruling out each assignment that Z3 finds.
function solvers.z3_count(script)
  for total = 0, math.maxinteger do
    local verdict, printed = solvers.z3(script)
    if verdict == "unsat" then
      return total
    end
    local equations = { "true" }
    for name, value in printed:gmatch("%(define%-fun (%S+) %(%) %a+%s+(%w+)%)") do
      equations[#equations + 1] = ("(= %s %s)"):format(name, value)
    end
    local other = ("(assert (not (and %s)))\n"):format(table.concat(equations, " "))
    script = script:gsub("%(check%-sat%)", other .. "%0")
  end
end

-- Returns the literals of an assignment, or nil. CaDiCaL refuses a header with wrong counts.
function solvers.cadical(cnf)
  local result = process.run({ "cadical", "-q" }, { input = cnf })
  assert(result.status == 10 or result.status == 20, result.stderr)
  local literals = {}
  for literal in result.stdout:gmatch("%-?[1-9]%d*") do
    literals[#literals + 1] = tonumber(literal)
  end
  return result.status == 10 and literals or nil
end

-- Counts assignments of all the variables, extra ones included.
function solvers.cadical_count(cnf)
  for total = 0, math.maxinteger do
    local literals = solvers.cadical(cnf)
    if not literals then
      return total
    end
    for index, literal in ipairs(literals) do
      literals[index] = -literal
    end
    cnf = cnf:gsub("(p cnf %d+ )(%d+)", function(start, clauses)
      return start .. tonumber(clauses) + 1
    end) .. table.concat(literals, " ") .. " 0\n"
  end
end

return solvers
