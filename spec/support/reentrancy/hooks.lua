-- Hooks and finalizers that change arguments, raise and recurse in mid-call.
local bad_values = require("spec.support.bad_values")
local calls = require("spec.support.calls")
local mid_call = require("spec.support.mid_call")
local nqueens = require("nqueens")
local random = require("spec.support.random")
local shapes = require("spec.support.shapes")

local assert_raises = mid_call.assert_raises
local WAYS = mid_call.WAYS
local show = bad_values.show

local programs = {}

-- Calls whose arguments take long enough to read for hooks to run.
local LONG_CALLS = {}
local function add(name, arguments)
  LONG_CALLS[#LONG_CALLS + 1] = { name = name, call = nqueens[name], arguments = arguments }
end

-- stylua: ignore start
add("conflicts", function() return { random.board(20000), { limit = 9 } } end)
add("canonical", function() return { 70, random.squares(70, 3000) } end)
add("distinct", function() return { shapes.list(1500, function() return { 2, 4, 1, 3 } end) } end)
add("puzzle", function() return { shapes.list(64, function() return random.board(64) end) } end)
add("model", function()
  local groups = shapes.list(3000, function(index) return { index, 3001 - index } end)
  local names = shapes.list(3000, function(index) return ("x"):rep(40) .. index end)
  return { { variables = 3000, at_most_one = groups, names = names, costs = random.board(3000) } }
end)
-- stylua: ignore end

for way, samples in pairs({ hook = LONG_CALLS, finalizer = calls }) do
  programs[("a %s may change the arguments"):format(way)] = function()
    local changes = 0
    for round = 1, way == "hook" and 15 or 400 do
      local sample = samples[round % #samples + 1]
      local arguments, chance = sample.arguments(), math.random(6)
      local places = bad_values.places(arguments)
      local ok, result = WAYS[way](function()
        if #places > 0 and math.random(chance) == 1 then
          changes = changes + 1
          bad_values.change(places)
          collectgarbage()
        end
      end, pcall, sample.call, table.unpack(arguments))
      assert(ok or bad_values.is_clear(sample, result), sample.name .. " raised " .. show(result))
    end
    assert(changes > 5)
  end
end

programs["a list that changes while it is measured is refused"] = function()
  local function set_start(grid, row)
    for index = 1, 1 << 14 do
      grid[index] = row
    end
  end
  local grid = random.board(25000)
  set_start(grid, nil) -- with this hole, the length operator says 0
  assert_raises(
    "grid changed while",
    WAYS.hook(function()
      set_start(grid, "A")
    end, pcall, nqueens.puzzle, grid)
  )

  local board = random.board(20000)
  assert_raises(
    "board changed while",
    WAYS.hook(function()
      table.move({}, 1, 20000, 1, board)
      board.rehash = true
    end, pcall, nqueens.conflicts, board)
  )
end

programs["a table that was once huge cannot hold up a hook"] = function()
  local group, polls = random.board(20000), 0
  table.move({}, 1, 20000, 1, group)
  local groups = shapes.copies(2000, group)
  assert(WAYS.hook(function()
    polls = polls + 1
  end, pcall, nqueens.model, { variables = 1, at_most_one = groups }))
  assert(polls >= 20, polls)
end

-- Calls whose work takes long enough for hooks to run, each a function and its arguments.
local function searches()
  local loose = nqueens.puzzle(shapes.list(9, function(row)
    return tostring(row):rep(9)
  end))
  local priced = nqueens.board_model(12):definition()
  priced.costs = random.board(144)
  -- stylua: ignore
  return {
    { nqueens.search, 10, true }, { nqueens.count, 13, { threads = 1 } },
    { nqueens.count, 13, { threads = 1, queens = { { 2, 2 } } } },
    { nqueens.solve, 20000, { seed = 1 } },
    { nqueens.views, random.permutation(5000) }, { nqueens.generate, 12, { seed = 1 } },
    { nqueens.dominate, 8, { threads = 1, all = true } },
    { nqueens.peaceful, 9, { threads = 1, all = true } },
    { loose.count, loose }, { loose.trace, loose },
    { nqueens.model(priced).minimize, nqueens.model(priced) },
  }
end

programs["a hook may recurse without end, through coroutines"] = function()
  for _, search in ipairs(searches()) do
    local function recurse()
      local _, message = coroutine.wrap(WAYS.hook)(recurse, pcall, table.unpack(search))
      error(message, 0)
    end
    assert_raises("stack overflow", pcall(recurse))
  end
end

programs["what a hook raises comes out as it is, whenever it does"] = function()
  local cases = searches()
  for _, sample in ipairs(LONG_CALLS) do
    cases[#cases + 1] = { sample.call, table.unpack(sample.arguments()) }
  end
  for index, case in ipairs(cases) do
    local raised = {}
    for wait = 1, math.huge do
      local polls = 0
      local ok, result = WAYS.hook(function()
        polls = polls + 1
        assert(polls ~= wait * wait, raised)
      end, pcall, table.unpack(case))
      assert(ok == (polls < wait * wait) and (ok or result == raised), index)
      if ok then
        assert(wait > 1, index)
        break
      end
    end
  end
end

programs["a group or board that grows once it has been measured is refused"] = function()
  local function model(groups)
    return nqueens.model({ variables = 1, exactly_one = groups })
  end
  for name, read in pairs({ exactly_one = model, boards = nqueens.distinct }) do
    local lists = {}
    for index = 1, 2000 do
      lists[index] = { 1 }
    end
    debug.sethook(function()
      table.insert(lists[#lists], 1)
    end, "c")
    local ok, problem = pcall(read, lists)
    debug.sethook()
    assert_raises(name .. " changed while it was being read$", ok, problem)
  end
end

return programs
