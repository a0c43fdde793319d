-- Large and awkward inputs, by size, for the checks of stopping, limits and growth. Those that are
-- random use math.random. Needs no library but the module.
local nqueens = require("nqueens")
local random = require("spec.support.random")

local shapes = {}

-- The list of `item(1)` to `item(count)`.
function shapes.list(count, item)
  local list = {}
  for index = 1, count do
    list[index] = item(index)
  end
  return list
end

function shapes.range(first, last, step)
  step = step or 1
  return shapes.list((last - first) // step + 1, function(index)
    return first + (index - 1) * step
  end)
end

function shapes.copies(count, value)
  return shapes.list(count, function()
    return value
  end)
end

-- The queens of a board as squares, in no order.
function shapes.queens(board)
  local rows = random.permutation(#board)
  return shapes.list(#board, function(index)
    return { rows[index], board[rows[index]] }
  end)
end

-- Each cell of a puzzle in a random region, with every region used.
function shapes.scattered(n)
  local order = random.permutation(n * n)
  return shapes.list(n, function(row)
    return shapes.list(n, function(column)
      return order[(row - 1) * n + column] % n + 1
    end)
  end)
end

-- Regions that run diagonally and wrap around. At an even size there is no solution, but only a
-- search can tell.
function shapes.striped(n)
  return shapes.list(n, function(row)
    return shapes.list(n, function(column)
      return (row + column) % n
    end)
  end)
end

-- A puzzle with one solution: each queen but the last has a region of one cell.
function shapes.unique(n)
  local board = nqueens.solve(n, { seed = math.random(0) })
  return shapes.list(n, function(row)
    local labels = shapes.copies(n, n)
    labels[board[row]] = row
    return labels
  end)
end

local function with_costs(variables, exactly_one, at_most_one)
  local costs = shapes.list(variables, function()
    return math.random(1000)
  end)
  return {
    variables = variables,
    exactly_one = exactly_one,
    at_most_one = at_most_one,
    costs = costs,
  }
end

-- Groups of `length` variables in a row, one starting at every `stride`.
local function runs(variables, length, stride)
  return shapes.list((variables - length) // stride + 1, function(index)
    local first = (index - 1) * stride + 1
    return shapes.range(first, first + length - 1)
  end)
end

-- Groups of `length` variables, which between them hold each one `times` times, at random.
local function partitions(variables, length, times)
  local groups = {}
  for _ = 1, times do
    local order = random.permutation(variables)
    for first = 1, variables - length + 1, length do
      groups[#groups + 1] = table.move(order, first, first + length - 1, 1, {})
    end
  end
  return groups
end

-- Definitions of models, by their number of variables. None has over ten members to a variable.
shapes.models = {}

function shapes.models.free(variables)
  return with_costs(variables)
end

function shapes.models.pieces(variables)
  return with_costs(variables, runs(variables, 2, 2))
end

function shapes.models.chain(variables)
  return with_costs(variables, runs(variables, 2, 1))
end

function shapes.models.overlapping(variables)
  return with_costs(variables, runs(variables, variables // 2, variables // 16))
end

function shapes.models.nested(variables)
  local all = shapes.range(1, variables)
  return with_costs(variables, { all }, { shapes.range(1, variables // 2), all })
end

function shapes.models.shuffled(variables)
  return with_costs(variables, partitions(variables, variables // 2, 10))
end

function shapes.models.repeated(variables)
  return with_costs(variables, shapes.copies(5 * variables, { 1, 2 }))
end

function shapes.models.singles(variables)
  return with_costs(variables, { shapes.range(1, variables) }, partitions(variables, 1, 9))
end

function shapes.models.assignment(variables)
  return with_costs(variables, runs(variables, 10, 10), partitions(variables, 10, 1))
end

-- Each person may take one of four roles, counting on from their own and round a ring.
function shapes.models.ring(variables)
  local people = runs(variables, 4, 4)
  local roles = shapes.list(#people, function(role)
    return shapes.list(4, function(choice)
      return people[(role - choice) % #people + 1][choice]
    end)
  end)
  return with_costs(variables, people, roles)
end

-- A chain whose cheap variables all pull one way, so that each choice upsets those before it.
function shapes.models.slope(variables)
  local definition = shapes.models.chain(variables)
  definition.costs = shapes.list(variables, function(variable)
    return (variable + 1) % 2
  end)
  return definition
end

function shapes.models.tangled(variables)
  return with_costs(variables, partitions(variables, 10, 10))
end

-- Every variable is in small groups, and in one that holds them all.
function shapes.models.crowded(variables)
  local groups = partitions(variables, 3, 9)
  table.insert(groups, 1, shapes.range(1, variables))
  return with_costs(variables, groups)
end

return shapes
