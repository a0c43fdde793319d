-- A Lua state that loads the module twice, closes, or has no stack left.
local bad_values = require("spec.support.bad_values")
local calls = require("spec.support.calls")
local mid_call = require("spec.support.mid_call")
local nqueens = require("nqueens")
local shapes = require("spec.support.shapes")

local assert_raises = mid_call.assert_raises
local is_inside = mid_call.is_inside
local on_collection = mid_call.on_collection
local WAYS = mid_call.WAYS

local programs = {}

-- Another copy of the library, which has made no model yet.
local function load_copy()
  local path = os.tmpname()
  local original <close> = assert(io.open(package.searchpath("nqueens", package.cpath), "rb"))
  assert(assert(io.open(path, "wb")):write(original:read("a"))):close()
  local open = package.loadlib(path, "luaopen_nqueens")
  os.remove(path)
  return open()
end

programs["the module may be loaded again, copied and emptied"] = function()
  local model = nqueens.board_model(6)
  package.loaded.nqueens = nil
  local again, copy = require("nqueens"), load_copy()
  for name in pairs(nqueens) do
    nqueens[name] = nil
  end
  assert(model.count(again.board_model(6)).total == 4 and model:count().total == 4)
  assert(copy.board_model(6):count().total == 4)
  assert_raises("self must be a model", pcall(model.count, copy.board_model(6)))
  assert(type(getmetatable(model)) == "string")
end

programs["a finalizer may make a model while the first one is being made"] = function()
  local models = {}
  for wait = 1, 5 do
    local copy, left = load_copy(), wait
    assert(WAYS.finalizer(function()
      left = left - 1
      models[wait] = left == 0 and copy.board_model(4) or models[wait]
    end, pcall, copy.board_model, 4))
    assert(not models[wait] or models[wait]:count().total == 2)
  end
  assert(models[1])
end

programs["the functions that a hook can see are harmless"] = function()
  local seen = {}
  debug.sethook(function()
    seen[debug.getinfo(2, "f").func] = is_inside(3) or is_inside(4) or nil
  end, "c")
  nqueens.solutions(4)()
  debug.sethook()
  local _, state = debug.getupvalue(nqueens.board_model(4):solutions(), 3)
  seen[debug.getmetatable(state).__gc] = true
  for inner in pairs(seen) do
    pcall(inner)
    pcall(inner, io.stdout)
  end
  assert(io.stdout:flush())
end

programs["every call works while the state closes, or says why not"] = function()
  local early = nqueens.board_model(6):solutions()
  programs.kept = on_collection(function()
    local ok, message = pcall(function()
      assert(#early() == 6)
      for _, sample in ipairs(calls) do
        if sample.name:find(":solutions") then
          assert_raises("inside a finalizer$", bad_values.try(sample, sample.arguments()))
        else
          assert(bad_values.try(sample, sample.arguments()))
        end
      end
    end)
    io.stderr:write(ok and "" or message)
  end)
end

programs["progress may close the state while threads work"] = function()
  programs.kept = shapes.list(200000, table.pack) -- freed after the libraries are closed
  nqueens.count(24, {
    threads = 4,
    progress = function()
      os.exit(true, true)
    end,
  })
end

-- Goes on calling with ever more room, from none at all, until every sample has its answer.
local function call_near_overflow(descend)
  local waiting, refusals = {}, 0
  for _, sample in ipairs(calls) do
    waiting[sample] = sample.arguments()
  end
  descend(function()
    for sample, arguments in next, waiting do
      local ok, message = pcall(sample.call, arguments[1], arguments[2], arguments[3])
      refusals = refusals + (ok and 0 or 1)
      waiting[sample] = not ok and message:find("stack overflow") and arguments or nil
      if not ok and not waiting[sample] then
        io.stderr:write(message)
      end
    end
  end)
  assert(refusals > #calls and next(waiting) == nil)
end

programs["a nearly full C stack gives an error or the answer"] = function()
  local function descend(call)
    pcall(descend, call)
    call()
  end
  call_near_overflow(descend)
end

programs["a nearly full Lua stack gives an error or the answer"] = function()
  call_near_overflow(function(call)
    for filled = 1000000, 999800, -7 do
      pcall(function()
        (function(...) -- luacheck: no unused args
          call()
        end)(table.unpack({}, 1, filled))
      end)
    end
  end)
end

return programs
