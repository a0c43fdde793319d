-- Progress callbacks that raise, yield, collect garbage and call the module.
local bad_values = require("spec.support.bad_values")
local calls = require("spec.support.calls")
local mid_call = require("spec.support.mid_call")
local nqueens = require("nqueens")
local shapes = require("spec.support.shapes")

local assert_raises = mid_call.assert_raises
local show = bad_values.show

local programs = {}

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

programs["progress may raise any value, but not yield"] = function()
  local values = bad_values.values()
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

programs["progress may call everything, and collect garbage"] = function()
  local function answers()
    return show(shapes.list(#calls, function(index)
      collectgarbage()
      return { bad_values.try(calls[index], calls[index].arguments()) }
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

programs["progress may recurse without end"] = function()
  for _, name in ipairs({ "count", "dominate", "peaceful" }) do
    for _, wrap in ipairs({ assert, coroutine.wrap }) do
      local function recurse()
        wrap(nqueens[name])(4, { threads = 2, progress = recurse })
      end
      assert_raises("stack overflow", pcall(recurse))
    end
  end
end

return programs
