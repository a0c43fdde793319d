-- Iterators that are abandoned, entered twice and finalized.
local bad_values = require("spec.support.bad_values")
local mid_call = require("spec.support.mid_call")
local nqueens = require("nqueens")
local shapes = require("spec.support.shapes")

local assert_raises = mid_call.assert_raises
local on_collection = mid_call.on_collection
local WAYS = mid_call.WAYS
local show = bad_values.show

local programs = {}

local function free_choice(variables)
  local groups = shapes.list(variables - 2, function(index)
    return index == 1 and { 1, variables - 1, variables } or { index }
  end)
  return nqueens.model({ variables = variables, exactly_one = groups })
end

-- stylua: ignore
local ITERATORS = {
  function() return nqueens.solutions(6) end,
  function() return nqueens.solutions(7, { distinct = true }) end,
  function() return nqueens.solutions(7, { queens = { { 1, 2 } } }) end,
  function() return nqueens.board_model(6):solutions() end,
  function() return free_choice(20000):solutions() end,
  function() return nqueens.puzzle({ "AAAA", "BBBB", "CCCC", "DDDD" }):solutions() end,
}

local function drain(step, found)
  found = found or {}
  for solution in step do
    found[#found + 1] = show({ #solution, solution[#solution], table.unpack(solution, 1, 7) })
  end
  return table.concat(found, "\n")
end

for way, run in pairs(WAYS) do
  programs[("a running iterator refuses a %s, and loses nothing"):format(way)] = function()
    for index, start in ipairs(ITERATORS) do
      local step, messages = start(), {}
      local _, found = run(function()
        messages[select(2, pcall(step)) or "the end"] = true
      end, pcall, drain, step)
      assert(found == drain(start()) and next(messages), index)
      for message in pairs(messages) do
        assert_raises("solutions: the iterator is already running$", false, message)
      end
    end
  end
end

programs["an iterator outlives its model, its coroutines and its end"] = function()
  for index, start in ipairs(ITERATORS) do
    local step = coroutine.wrap(start)()
    local found = drain(function()
      collectgarbage()
      local thread = coroutine.create(function()
        error(coroutine.yield(step()))
      end)
      local _, solution = coroutine.resume(thread)
      local _ = math.random(2) == 1 and coroutine.close(thread) or coroutine.resume(thread)
      return solution
    end)
    assert(found == drain(start()) and step() == nil and step(step, 1) == nil, index)
    start()
    start()() -- both abandoned
  end
end

programs["a finalized iterator raises, and does not end in silence"] = function()
  local step
  do
    local kept = nqueens.board_model(6):solutions()
    on_collection(function()
      step = kept
    end)
  end
  collectgarbage()
  assert_raises("solutions: the iterator has been finalized$", pcall(step))
end

programs["an iterator may be finalized in mid-step"] = function()
  local step
  collectgarbage("stop")
  do
    local kept = free_choice(20000):solutions()
    for _ = 1, 1000 do -- these come between the next finalizer and the iterator's own
      on_collection(function() end)
    end
    on_collection(function()
      step = kept
    end)
  end
  collectgarbage("incremental", 200, 1, 1)
  repeat
    collectgarbage("step")
  until step
  local polls = 0
  local ok, solution = WAYS.hook(function()
    polls = polls + 1
    local _ = polls == 2 and collectgarbage()
  end, pcall, step)
  assert(ok and #solution == 19998, solution)
  assert_raises("has been finalized$", pcall(step))
end

return programs
