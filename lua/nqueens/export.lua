-- Writes a model or a puzzle as SMT-LIB 2, DIMACS, LP, OPB or Graphviz. See docs/export.md.
local check = require("nqueens.check")
local dimacs = require("nqueens.export.dimacs")
local dot = require("nqueens.export.dot")
local integer = require("nqueens.export.integer")
local lp = require("nqueens.export.lp")
local opb = require("nqueens.export.opb")
local smtlib = require("nqueens.export.smtlib")
local source = require("nqueens.export.source")

local export = {}

local ENCODINGS = { boolean = smtlib.boolean, linear = smtlib.linear, integer = integer.encoding }
local GOALS = { "minimize", "maximize" }
local MAX_DECIMALS = 18

---@alias nqueens.ExportGoal "minimize"|"maximize"

---@class nqueens.ExportOptions
---@field excluding? integer[]|nqueens.Square[] a solution to rule out, as `solve` returns it

---@class nqueens.GoalOptions: nqueens.ExportOptions
---@field goal? nqueens.ExportGoal what to do with the sum of the costs; default: "minimize"

---@class nqueens.LpOptions: nqueens.GoalOptions
---@field offset? integer a constant that is added to the costs; default: 0
---@field decimals? integer costs and offset count units of 10^-decimals; default: 0

---@class nqueens.SmtlibOptions: nqueens.GoalOptions
---@field encoding? "boolean"|"linear"|"integer" default: "boolean"

---Returns an SMT-LIB 2 script that ends in `check-sat`, and has the solver print any model.
---@param model nqueens.Model|nqueens.Puzzle
---@param options? nqueens.SmtlibOptions
---@return string
---@nodiscard
function export.smtlib(model, options)
  return (
    check.arguments("nqueens.export.smtlib", function()
      local given = check.options(options, { "encoding", "excluding", "goal" })
      local encoding = check.choice(given.encoding, "encoding", { "boolean", "linear", "integer" })
      local goal = check.choice(given.goal, "goal", GOALS)
      local read = source.with_groups(source.read(model, given.excluding))
      return smtlib.write(read, ENCODINGS[encoding](read), goal)
    end)
  )
end

---Returns DIMACS CNF with one satisfying assignment for each solution.
---@param model nqueens.Model|nqueens.Puzzle
---@param options? nqueens.ExportOptions
---@return string
---@nodiscard
function export.dimacs(model, options)
  return (
    check.arguments("nqueens.export.dimacs", function()
      local given = check.options(options, { "excluding" })
      return dimacs.write(source.with_groups(source.read(model, given.excluding)))
    end)
  )
end

---Returns an LP file, for HiGHS, CBC or GLPK.
---@param model nqueens.Model|nqueens.Puzzle
---@param options? nqueens.LpOptions
---@return string
---@nodiscard
function export.lp(model, options)
  return (
    check.arguments("nqueens.export.lp", function()
      local given = check.options(options, { "decimals", "excluding", "goal", "offset" })
      local goal = check.choice(given.goal, "goal", GOALS)
      local offset = given.offset == nil and 0
        or check.integer(given.offset, "offset", -math.maxinteger, math.maxinteger)
      local decimals = given.decimals == nil and 0
        or check.integer(given.decimals, "decimals", 0, MAX_DECIMALS)
      return lp.write(source.read(model, given.excluding), goal, offset, decimals)
    end)
  )
end

---Returns an OPB file, for a pseudo-Boolean solver.
---@param model nqueens.Model|nqueens.Puzzle
---@param options? nqueens.GoalOptions
---@return string
---@nodiscard
function export.opb(model, options)
  return (
    check.arguments("nqueens.export.opb", function()
      local given = check.options(options, { "excluding", "goal" })
      local goal = check.choice(given.goal, "goal", GOALS)
      return opb.write(source.read(model, given.excluding), goal)
    end)
  )
end

---Returns a Graphviz graph that joins the variables which share a group, with a box for each sum.
---@param model nqueens.Model|nqueens.Puzzle
---@return string
---@nodiscard
function export.dot(model, ...)
  local options = ...
  return (
    check.arguments("nqueens.export.dot", function()
      if options ~= nil and (type(options) ~= "table" or next(options)) then
        check.fail("a graph takes no options")
      end
      return dot.write(source.with_groups(source.read(model)))
    end)
  )
end

return export
