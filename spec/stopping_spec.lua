-- Every call here would run for minutes or years, so returning at all shows that it was stopped.
-- They run in a child, which is killed if it hangs.
local check = require("spec.support.check")
local nqueens = require("nqueens")
local process = require("spec.support.process")
local random = require("spec.support.random")

-- `assert_alone` checks that no worker is left, where /proc can tell. The first count comes before
-- the baseline because a sanitizer starts a thread of its own along with the first worker.
local PRELUDE = [[
  local nqueens = require("nqueens")
  io.stdout:setvbuf("line")
  local function threads()
    local status <close> = io.open("/proc/self/status")
    return status and tonumber(status:read("a"):match("Threads:%s*(%d+)")) or 0
  end
  nqueens.count(13, { threads = 2 })
  os.execute("sleep 0.05")
  local baseline = threads()
  local function assert_alone()
    local patience = os.time() + 5 -- a joined thread stays listed for a moment
    while threads() > baseline do
      assert(os.time() < patience, "a thread is left")
    end
    assert(nqueens.count(8).total == 92)
  end
]]

local function script(body)
  return process.lua("-e", PRELUDE .. body .. "\nassert_alone()")
end

local function assert_prints(stdout, body)
  assert.same({ stdout = stdout, stderr = "", status = 0 }, process.run(script(body)))
end

local PLACES = { ["on the main thread"] = "%s", ["in a coroutine"] = "coroutine.wrap(%s)" }

describe("timeout", function()
  it("ends the work on a large board", function()
    math.randomseed(6)
    local board = random.permutation(200000)
    for _, name in ipairs({ "conflicts", "canonical", "views" }) do
      assert.same({ nil, "timeout" }, { nqueens[name](board, { timeout = 0 }) })
    end
    assert.same({ nil, "timeout" }, { nqueens.distinct({ board }, { timeout = 0 }) })
  end)

  it("raises from an iterator, on every later step too", function()
    local step = nqueens.solutions(8, { timeout = 0 })
    check.raises("nqueens.solutions: timeout", step)
    check.raises("nqueens.solutions: timeout", step)
  end)

  it("leaves a call that is in time alone", function()
    check.same(nqueens.search(9, true), nqueens.search(9, { all = true, timeout = 600 }))
  end)
end)

for place, wrapper in pairs(PLACES) do
  describe(place .. " #threads", function()
    local function attempt(code)
      return ("print(pcall(%s))"):format(wrapper:format("function() " .. code .. " end"))
    end

    for _, call in ipairs({
      "search(32, { limit = 1000000, timeout = 0.05 })",
      "count(28, { threads = 1, timeout = 0.05 })",
      "count(21, { threads = 3, timeout = 0.05 })",
    }) do
      it("timeout ends " .. call, function()
        assert_prints("true\tnil\ttimeout\n", attempt("return nqueens." .. call))
      end)
    end

    it("timeout ends a loop over solutions with an error", function()
      local loop = "for _ in nqueens.solutions(24, { timeout = 0.05 }) do end"
      local result = process.run(script(attempt(loop)))
      assert.matches("^false\t.*nqueens.solutions: timeout\n$", result.stdout)
    end)

    for _, threads in ipairs({ 1, 3 }) do
      it("an error in progress ends a count with threads = " .. threads, function()
        local setup = [[
          local reason = setmetatable({}, { __tostring = function() return "enough" end })
          local function progress() error(reason) end
        ]]
        local call = ("nqueens.count(24, { threads = %d, progress = progress })"):format(threads)
        assert_prints("false\tenough\n", setup .. attempt(call))
      end)
    end

    for _, code in ipairs({
      "nqueens.search(32, { limit = 1000000 })",
      "nqueens.count(24, { threads = 1 })",
      "nqueens.count(24, { threads = 3 })",
      "nqueens.count(28, { threads = 3, progress = function() end })",
      "for _ in nqueens.solutions(32) do end",
      "for _ in nqueens.solutions(20) do end",
    }) do
      it("Ctrl-C ends " .. code, function()
        local child <close> = process.start(script(attempt("print('started') " .. code)))
        child:expect("started\n")
        child:signal("INT", 0.05)
        local result = child:wait()
        assert.same({ 0, "" }, { result.status, result.stderr })
        assert.matches("^started\nfalse\t.*interrupted!\n$", result.stdout)
      end)
    end
  end)
end
