-- Makes the events of a call fail in turn. It runs inside a state of spec/native/host.
local host = require("host")
local random = require("spec.support.random")

local injection = {}

local FOREVER, MOST_STEPS = 1 << 40, 100

-- `spans` is how many events fail in a row: Lua tries again after collecting, so it takes two to
-- refuse it once. `error` is what a call may then raise. If `always`, it must.
local KINDS = {
  lua = { spans = { 1, 2, FOREVER }, error = "not enough memory$" },
  core = { spans = { 1, FOREVER }, error = "nqueens%..*: not enough memory$" },
  thread = { spans = { 1, FOREVER } },
  timeout = { spans = { 1 }, error = "timeout$", always = true },
  interrupt = { spans = { 1 }, error = "interrupted!$", always = true },
}

local function same(a, b)
  if type(a) == "userdata" and type(b) == "userdata" then
    return same(a:definition(), b:definition())
  elseif type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then
      return false
    end
  end
  return true
end
injection.same = same

local function iterates(sample)
  return sample.name == "steps" or sample.name:find("solutions") ~= nil
end

-- Returns a function that makes the call and drains its iterator, and the table that it fills.
-- After an error it goes on where it was. It allocates nothing itself, so it can lose nothing.
local function prepare(sample)
  local arguments, results = sample.arguments(), { false, false, false }
  local iterator, steps = nil, 0
  for step = 1, iterates(sample) and MOST_STEPS or 0 do
    results[step] = false
  end
  return function()
    if not iterator then
      local first, second, third = sample.call(table.unpack(arguments))
      if second == "timeout" then
        error(second, 0)
      elseif type(first) ~= "function" then
        results[1], results[2], results[3] = first or false, second or false, third or false
        return
      end
      iterator = first
    end
    for solution in iterator do
      steps = steps + 1
      results[steps] = solution
    end
  end,
    results
end

function injection.answer(sample)
  local finish, results = prepare(sample)
  finish()
  return results
end

-- Returns whether the fault struck: threads can make the events fewer than before.
local function try(sample, kind, first, span, expected)
  local finish, results = prepare(sample)
  local events, ok, problem = host.attempt(kind, first, first + span - 1, finish)
  assert(not (ok and KINDS[kind].always and events >= first), "it went on")
  if not ok then
    local allowed = KINDS[kind].error
    assert(allowed and tostring(problem):find(allowed), "it raised " .. tostring(problem))
    assert(iterates(sample) or host.held() == 0, "it leaked")
    finish()
  end
  assert(same(expected, results), ok and "a wrong answer" or "a wrong answer afterwards")
  if host.held() > 0 then
    collectgarbage() -- an iterator that was never handed over
  end
  assert(host.held() == 0, "it leaked")
  return events >= first
end

-- The events to fail: all if they are few. Otherwise the first from each place in the core, and
-- about `most` more, drawn evenly.
local function choose(sample, kind, most)
  local events = host.attempt(kind, 0, 0, (prepare(sample)))
  local firsts = host.first_events()
  local chosen, turns = events > most and firsts or {}, math.min(events, most)
  for turn = 1, turns do
    chosen[#chosen + 1] = math.random((turn - 1) * events // turns + 1, turn * events // turns)
  end
  return chosen
end

-- Sweeps samples with one kind of fault, and returns how many faults struck.
function injection.run(samples, kind, most)
  math.randomseed(random.SEED)
  local struck = 0
  for index, sample in ipairs(samples) do
    local expected = injection.answer(sample)
    for _, first in ipairs(choose(sample, kind, most * random.ROUNDS)) do
      for _, span in ipairs(KINDS[kind].spans) do
        local passed, outcome = pcall(try, sample, kind, first, span, expected)
        if not passed then
          local place = "seed %d, sample %d (%s), failing %d from event %d: %s"
          error(place:format(random.SEED, index, sample.name, span, first, outcome), 0)
        end
        struck = struck + (outcome and 1 or 0)
      end
    end
  end
  return struck
end

return injection
