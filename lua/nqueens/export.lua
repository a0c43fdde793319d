-- Writes a model or a puzzle as SMT-LIB 2, DIMACS or Graphviz. See docs/export.md.
local check = require("nqueens.check")
local dimacs = require("nqueens.export.dimacs")
local dot = require("nqueens.export.dot")
local integer = require("nqueens.export.integer")
local smtlib = require("nqueens.export.smtlib")
local source = require("nqueens.export.source")

local export = {}

---@class nqueens.ExportOptions
---@field excluding? integer[]|nqueens.Square[] a solution to rule out, as `solve` returns it

---@class nqueens.SmtlibOptions: nqueens.ExportOptions
---@field encoding? "boolean"|"integer" default: "boolean"

---Returns an SMT-LIB 2 script that ends in `check-sat` and `get-model`.
---@param model userdata a model or a puzzle
---@param options? nqueens.SmtlibOptions
---@return string
---@nodiscard
function export.smtlib(model, options)
  return (
    check.arguments("nqueens.export.smtlib", function()
      local given = check.options(options, { "encoding", "excluding" })
      local encoding = check.choice(given.encoding, "encoding", { "boolean", "integer" })
      local write = encoding == "integer" and integer.write or smtlib.write
      return write(source.read(model, given.excluding))
    end)
  )
end

---Returns DIMACS CNF with one satisfying assignment for each solution.
---@param model userdata a model or a puzzle
---@param options? nqueens.ExportOptions
---@return string
---@nodiscard
function export.dimacs(model, options)
  return (
    check.arguments("nqueens.export.dimacs", function()
      return dimacs.write(source.read(model, check.options(options, { "excluding" }).excluding))
    end)
  )
end

---Returns a Graphviz graph that joins the variables which share a group.
---@param model userdata a model or a puzzle
---@return string
---@nodiscard
function export.dot(model, ...)
  local options = ...
  return (
    check.arguments("nqueens.export.dot", function()
      if options ~= nil and (type(options) ~= "table" or next(options)) then
        check.fail("a graph takes no options")
      end
      return dot.write(source.read(model))
    end)
  )
end

return export
