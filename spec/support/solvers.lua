-- Runs real solvers on exported text.
local assert = require("luassert")
local process = require("spec.support.process")
local temp = require("spec.support.temp")

local solvers = {}

-- Debian has no HiGHS, so it alone may be missing.
solvers.HAS_HIGHS = process.run({ "sh", "-c", "command -v highs" }).status == 0
solvers.LP = { "cbc", "glpsol", solvers.HAS_HIGHS and "highs" or nil }

local function smt(command, script)
  local result = process.run(command, { input = script })
  local verdict = result.stdout:match("^(%a+)\n")
  assert(verdict == "sat" or result.stdout == "unsat\n", result.stdout)
  assert(not result.stdout:find("%(error "), result.stdout)
  assert.same({ 0, "" }, { result.status, result.stderr })
  return verdict, result.stdout
end

-- Each runs a script as it is. Returns "sat" or "unsat", and all that the solver printed.
function solvers.z3(script)
  return smt({ "z3", "-in" }, script)
end

function solvers.cvc5(script)
  return smt({ "cvc5", "--strict-parsing" }, script)
end

-- The verdicts of many scripts, from one process.
function solvers.z3_verdicts(scripts)
  local input = table.concat(scripts, "(reset)\n"):gsub("%(set%-option :dump%-models true%)", "")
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

-- Every assignment of a DIMACS or OPB text, as a list of its true variables, whatever it costs.
function solvers.clasp_all(text)
  local result = process.run(
    { "clasp", "--models=0", "--quiet=0", "--opt-mode=ignore" },
    { input = text }
  )
  assert(result.status == 20 or result.status == 30, result.stderr)
  local found = {}
  for answer in result.stdout:gmatch("c Answer: %d+\n([^cs]*)") do
    local variables = {}
    for sign, variable in answer:gmatch("(%-?)x?([1-9]%d*)") do
      variables[#variables + 1] = sign == "" and tonumber(variable) or nil
    end
    found[#found + 1] = variables
  end
  return found
end

-- The least cost of an OPB text, or nil.
function solvers.clasp(opb)
  local result = process.run({ "clasp", "--quiet=1" }, { input = opb })
  assert(result.status == 10 or result.status == 20 or result.status == 30, result.stderr)
  return result.status ~= 20 and tonumber(result.stdout:match("\no (%S+)") or 0) or nil
end

-- Each solver's command, and the patterns of its answer's cost, columns and "no solution".
local LP = {
  highs = {
    command = { "highs", "model.lp", "--solution_file", "answer" },
    cost = "^Model status\nOptimal\n.-\nObjective (%S+)",
    columns = "# Columns %d+(.-)\n# Rows",
    column = "\n(%S+) (%S+)",
    none = "^Model status\nInfeasible",
  },
  cbc = {
    command = { "cbc", "model.lp", "solve", "printingOptions", "all", "solution", "answer" },
    cost = "^Optimal %- objective value (%S+)",
    columns = ".*(\n +0 .*)",
    column = "\n +%d+ (%S+) +(%S+)",
    none = "^[^\n]*[Ii]nfeasible",
  },
  glpsol = {
    command = { "glpsol", "--lp", "model.lp", "-o", "answer" },
    cost = "INTEGER OPTIMAL\nObjective: +%S+ = (%S+)",
    columns = "Column name(.-)\n\n",
    column = "\n +%d+ (%S+)%s+%* +(%S+)",
    none = "INTEGER EMPTY",
  },
}

-- The best cost of an LP text and each name's value there, or nil. It fails on any complaint.
function solvers.lp(name, text)
  local folder <close>, solver = temp.folder(), LP[name]
  folder:write("model.lp", text)
  local result = process.run(solver.command, { cwd = folder.root })
  local log = result.stdout .. result.stderr
  assert(result.status == 0 and not log:find("###") and not log:lower():find("error"), log)
  local answer, values = folder:read("answer"), {}
  if answer:find(solver.none) then
    return nil
  end
  local cost = assert(answer:match(solver.cost), answer)
  for column, value in answer:match(solver.columns):gmatch(solver.column) do
    values[column] = math.floor(tonumber(value) + 0.5)
  end
  return tonumber(cost), values
end

return solvers
