-- The conflict graph for Graphviz: a node for each variable, an edge for each pair in a group.
-- Any other sum is a box, with a dotted line to each of its members.
local check = require("nqueens.check")
local lines = require("nqueens.export.lines")
local names = require("nqueens.export.names")
local source = require("nqueens.export.source")

local dot = {}

local MAX_PAIRS = 1000000
-- Graphviz reads at most 16 KB between quotes, and a character may take five bytes.
local PIECE_CHARACTERS = 2000
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["&"] = "&amp;" }

---@param name string valid UTF-8
---@return string
local function quote(name)
  local pieces, start = {}, 1
  while start <= #name do
    local stop = utf8.offset(name, PIECE_CHARACTERS + 1, start) or #name + 1
    pieces[#pieces + 1] = name:sub(start, stop - 1):gsub('["\\&]', ESCAPES)
    start = stop
  end
  return '"' .. table.concat(pieces, '" + "') .. '"'
end

---@param model nqueens.export.Source
local function check_size(model)
  local count = 0
  for _, groups in ipairs({ model.exactly_one, model.at_most_one }) do
    for _, group in ipairs(groups) do
      count = count + #group * (#group - 1) // 2
    end
  end
  for _, sum in ipairs(model.sums) do
    count = count + #sum.variables
  end
  if count > MAX_PAIRS then
    check.fail("the rules hold %d pairs, over a graph's limit of %d", count, MAX_PAIRS)
  end
end

---@param add fun(line: string)
---@param model nqueens.export.Source
local function add_nodes(add, model)
  local styles = {}
  for _, variable in ipairs(model.chosen) do
    styles[variable] = "filled"
  end
  for _, variable in ipairs(model.excluded) do
    styles[variable] = (styles[variable] or ""):find("filled") and "filled,dashed" or "dashed"
  end
  for variable = 1, model.variables do
    local label = quote(names.of(model, variable))
    local region = model.labels and model.labels[variable]
    if region then
      label = label .. ' + "\\n" + ' .. quote(names.printable(region))
    end
    if model.costs and model.costs[variable] ~= 0 then
      label = label .. (' + "\\ncost %d"'):format(model.costs[variable])
    end
    local attributes = { "label=" .. label }
    if styles[variable] then
      attributes[#attributes + 1] = ('style="%s"'):format(styles[variable])
    end
    if model.n then
      local row, column = source.square(variable, model.n)
      attributes[#attributes + 1] = ('pos="%d,%d!"'):format(2 * column, -2 * row)
    end
    add(("  %d [%s];"):format(variable, table.concat(attributes, ", ")))
  end
end

---Visits each pair of variables that share a group, once, with the smaller first.
---@param model nqueens.export.Source
---@param visit fun(low: integer, high: integer)
function dot.each_edge(model, visit)
  local joined = {}
  for _, groups in ipairs({ model.exactly_one, model.at_most_one }) do
    for _, group in ipairs(groups) do
      for first = 1, #group - 1 do
        for second = first + 1, #group do
          local a, b = group[first], group[second]
          local low, high = math.min(a, b), math.max(a, b)
          if not joined[low * model.variables + high] then
            joined[low * model.variables + high] = true
            visit(low, high)
          end
        end
      end
    end
  end
end

---@param add fun(line: string)
---@param model nqueens.export.Source
local function add_sums(add, model)
  for index, sum in ipairs(model.sums) do
    local parts = { sum.name and names.printable(sum.name) or "sum" }
    parts[#parts + 1] = sum.at_least and "at least " .. sum.at_least
    parts[#parts + 1] = sum.at_most and "at most " .. sum.at_most
    add(("  sum_%d [label=%s, shape=box];"):format(index, quote(table.concat(parts, ", "))))
    for place, variable in ipairs(sum.variables) do
      add(
        ('  sum_%d -- %d [label="%d", style=dotted];'):format(index, variable, sum.weights[place])
      )
    end
  end
end

---@param model nqueens.export.Source
---@return string
function dot.write(model)
  check_size(model)
  local add, finish = lines.collect()
  add("graph conflicts {")
  add_nodes(add, model)
  dot.each_edge(model, function(low, high)
    add(("  %d -- %d;"):format(low, high))
  end)
  add_sums(add, model)
  add("}")
  return finish()
end

return dot
