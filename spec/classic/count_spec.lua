local check = require("spec.support.check")
local nqueens = require("nqueens")
local published = require("spec.support.published")

local function expected(n)
  return { total = published.total[n], distinct = published.distinct[n] }
end

describe("kernels", function()
  it("lists known names, best first, ending with portable", function()
    local rank, last = { avx512 = 1, avx2 = 2, neon = 3, portable = 4 }, 0
    for _, kernel in ipairs(nqueens.kernels()) do
      assert.is_true(rank[kernel] > last)
      last = rank[kernel]
    end
    assert.equal(rank.portable, last)
  end)
end)

describe("count", function()
  for _, kernel in ipairs(nqueens.kernels()) do
    it("gives the published counts on " .. kernel, function()
      for n = 1, 15 do
        check.same(expected(n), nqueens.count(n, { kernel = kernel, threads = 1 }))
      end
    end)

    it("gives the same on any number of threads, on " .. kernel .. " #threads", function()
      for _, threads in ipairs({ 2, 3, 16 }) do
        for n = 1, 13 do
          check.same(expected(n), nqueens.count(n, { kernel = kernel, threads = threads }))
        end
      end
    end)
  end

  it("needs no options #threads", function()
    check.same(expected(16), nqueens.count(16))
  end)

  it("refuses a kernel that is unknown, or that this processor lacks", function()
    local lacking = { sse = true, avx512 = true, avx2 = true, neon = true }
    for _, kernel in ipairs(nqueens.kernels()) do
      lacking[kernel] = nil
    end
    for kernel in pairs(lacking) do
      assert.error_matches(function()
        nqueens.count(8, { kernel = kernel })
      end, 'nqueens%.count: kernel must be .*"portable", got "' .. kernel .. '"$')
    end
  end)

  it("refuses a number of threads out of range", function()
    for _, threads in ipairs({ 0, 1.5, 1025 }) do
      local message = "nqueens.count: threads must be an integer from 1 to 1024, got " .. threads
      check.raises(message, nqueens.count, 8, { threads = threads })
    end
  end)
end)

for threads, tag in ipairs({ "on one thread", "on two #threads" }) do
  describe("progress " .. tag, function()
    it("rises to its total, and ends with one report of that", function()
      for _, n in ipairs({ 1, 3, 8, 15 }) do
        local reports = {}
        local function progress(done, total, seconds)
          reports[#reports + 1] = { done = done, total = total, seconds = seconds }
        end
        check.same(expected(n), nqueens.count(n, { threads = threads, progress = progress }))
        local before = { done = 0, seconds = 0 }
        assert.is_true(#reports > 0)
        for index, report in ipairs(reports) do
          assert.equal("integer", math.type(report.done))
          check.same(reports[1].total, report.total)
          assert.is_true(report.done >= before.done and report.seconds >= before.seconds)
          assert.equal(index == #reports, report.done >= report.total)
          before = report
        end
        assert.equal(before.total, before.done)
      end
    end)

    it("may call the module itself", function()
      local inner
      local function progress()
        inner = nqueens.count(8, { threads = threads })
      end
      check.same(expected(14), nqueens.count(14, { threads = threads, progress = progress }))
      check.same(expected(8), inner)
    end)

    it("cannot yield", function()
      local options = { threads = threads, progress = coroutine.yield }
      local ok, message = coroutine.resume(coroutine.create(nqueens.count), 8, options)
      assert.is_false(ok)
      assert.matches("attempt to yield", message)
    end)
  end)
end
