-- Progress callbacks that raise, yield, collect garbage and call the module.
local calls = require("spec.support.calls")
local hostile = require("spec.support.hostile")
local nqueens = require("nqueens")
local shapes = require("spec.support.shapes")
local tools = require("spec.support.meddling.tools")

local assert_raises = tools.assert_raises
local show = hostile.show

local meddling = {}

-- Calls that run for years with threads, and short ones that report only their end.
local function with_progress(check)
  local cases = { { "count", 24 }, { "count", 6 }, { "dominate", 19 }, { "peaceful", 4 } }
  for _, case in ipairs(cases) do
    for threads = 1, 2 do
      check(function(progress)
        return pcall(nqueens[case[1]], case[2], { threads = threads, progress = progress })
      end)
    end
  end
end

meddling["progress may raise any value, but not yield"] = function()
  local values = hostile.values()
  for index = 1, values.n do
    local ok, raised = pcall(nqueens.count, 6, {
      progress = function()
        error(values[index], 0)
      end,
    })
    assert(not ok and (rawequal(raised, values[index]) or raised ~= raised or index == values.n))
  end
  with_progress(function(run)
    assert_raises("attempt to yield", coroutine.wrap(run)(coroutine.yield))
  end)
end

meddling["progress may call everything, and collect garbage"] = function()
  local function answers()
    return show(shapes.list(#calls, function(index)
      collectgarbage()
      return { hostile.try(calls[index], calls[index].arguments()) }
    end))
  end
  local expected = answers()
  with_progress(function(run)
    local _, raised = run(function()
      error({ answers() })
    end)
    assert(raised[1] == expected)
  end)
end

meddling["progress may recurse without end"] = function()
  for _, name in ipairs({ "count", "dominate", "peaceful" }) do
    for _, wrap in ipairs({ assert, coroutine.wrap }) do
      local function recurse()
        wrap(nqueens[name])(4, { threads = 2, progress = recurse })
      end
      assert_raises("stack overflow", pcall(recurse))
    end
  end
end

return meddling
