-- What a program that embeds Lua relies on. Scripts run as in recovery_spec.lua.
if not package.searchpath("host", package.cpath) then
  return pending("needs a linker with --wrap, to build spec/native/host")
end
local host = require("host")

-- In kilobytes: musl's default for a thread, the smallest in common use.
local SMALL_STACK = 128

local PRELUDE = [[
  local host, nqueens = require("host"), require("nqueens")
  local injection = require("spec.support.fault_injection")
  local function answers()
    local all = {}
    for _, samples in ipairs({ "spec.support.calls", "spec.support.deep_calls" }) do
      for _, sample in ipairs(require(samples)) do
        all[#all + 1] = injection.answer(sample)
      end
    end
    return all
  end
]]

describe("two states on two threads #threads", function()
  it("work at once", function()
    local script = PRELUDE
      .. [[
      local expected = answers()
      for _ = 1, require("spec.support.random").ROUNDS do
        assert(injection.same(expected, answers()))
        assert(nqueens.count(12, { threads = 2 }).total == 14200)
        assert(nqueens.puzzle(nqueens.generate(6)):verdict().status == "unique")
      end
    ]]
    host.run(SMALL_STACK, script, script)
  end)

  for _, call in ipairs({
    "nqueens.count, 24, { threads = 2, timeout = 60 }",
    "nqueens.dominate, 20, { count = true, threads = 1, timeout = 60 }",
    "coroutine.wrap(nqueens.search), 32, { limit = 1000000, timeout = 60 }",
  }) do
    it("let a hook stop just one, in " .. call, function()
      local stopped = [[
        host.allow_stop()
        local ok, problem = pcall(%s)
        assert(not ok and problem:find("stopped by the host$"), problem)
        assert(nqueens.count(8).total == 92)
      ]]
      -- It takes fewer than 10 calls to begin, so the rest are polls.
      local other = "host.stop(15) assert(nqueens.count(13, { threads = 2 }).total == 73712)"
      host.run(SMALL_STACK, PRELUDE .. stopped:format(call), PRELUDE .. other)
    end)
  end

  it("do not hang when the one to be stopped fails first", function()
    assert.error_matches(function()
      host.run(SMALL_STACK, "error('too early')", "require('host').stop(15)")
    end, "script 1: .*too early")
  end)
end)

describe("closing a state", function()
  it("frees its iterators, wherever they stand", function()
    local script = [[
      kept = {}
      for _, sample in ipairs(require("spec.support.calls")) do
        for steps = 0, sample.name:find("solutions") and 2 or -1 do
          local step = sample.call(table.unpack(sample.arguments()))
          local suspended = coroutine.wrap(function()
            for _ = 1, steps do
              step()
            end
            coroutine.yield()
          end)
          suspended()
          kept[#kept + 1] = suspended
        end
      end
      assert(host.held() > 0)
    ]]
    host.run(SMALL_STACK, PRELUDE .. script)
  end)

  it("leaks nothing when a finalizer asks for an iterator meanwhile", function()
    local script = [[
      kept = setmetatable({}, { __gc = function() nqueens.board_model(8):solutions()() end })
    ]]
    host.run(SMALL_STACK, PRELUDE .. script)
  end)
end)

describe("a small stack", function()
  it("is enough for the deepest calls", function()
    local script = [[
      local full = nqueens.dominate(32, { piece = "king", pieces = 1024, all = true, threads = 1 })
      assert(full.total == 1)
      assert(nqueens.peaceful(32, { piece = "knight", all = true, threads = 1 }).total == 2)
      for _, piece in ipairs({ "queen", "rook", "bishop", "king", "knight" }) do
        nqueens.dominate(32, { piece = piece, kind = "guarded", threads = 1, timeout = 0.05 })
      end
      nqueens.count(28, { threads = 1, timeout = 0.05 })
      nqueens.count(28, { queens = { { 1, 1 } }, threads = 1, timeout = 0.05 })
      nqueens.generate(26, { difficulty = "expert", seed = 1, timeout = 0.2 })
      assert(nqueens.board_model(100):solve())

      local chain = { variables = 40000, exactly_one = {}, costs = {} }
      for variable = 1, chain.variables do
        chain.exactly_one[variable] = { variable, variable % chain.variables + 1 }
        chain.costs[variable] = variable % 2
      end
      assert(nqueens.model(chain):minimize().cost == 0)
    ]]
    host.run(SMALL_STACK, PRELUDE .. script)
  end)

  it("is not left to the C library's default for workers", function()
    local script = "nqueens.count(12, { threads = 2 }) assert(host.worker_stack() == 1 << 20)"
    host.run(SMALL_STACK, PRELUDE .. script)
  end)
end)
