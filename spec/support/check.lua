-- Assertions that busted lacks.
local assert = require("luassert")

local check = {}

-- Checks that `call(...)` raises exactly this text, apart from the caller's position.
function check.raises(message, call, ...)
  local ok, raised = pcall(call, ...)
  assert(not ok, "expected the error: " .. message)
  assert.equal(message, (tostring(raised):gsub("^[^\n]-%.lua:%d+: ", "")))
end

-- Checks that Ctrl-C ends `call(...)` in a coroutine. The hook is on the main thread, as `lua` sets
-- it, so only the library can run it.
function check.stops_at_ctrl_c(call, ...)
  local main, is_main = coroutine.running()
  assert(is_main)
  local function interrupt()
    debug.sethook(main)
    error("interrupted!", 0)
  end
  local outcome = coroutine.wrap(function(...)
    debug.sethook(main, interrupt, "c")
    local result = { pcall(call, ...) }
    debug.sethook(main)
    return result
  end)(...)
  assert.same({ false, "interrupted!" }, outcome)
end

-- Runs `test(timeout)` with ever longer timeouts until it passes, as the machine may be busy.
function check.given_time(test)
  for _, timeout in ipairs({ 0.5, 2, 8 }) do
    if pcall(test, timeout) then
      return
    end
  end
  test(30)
end

local function assert_plain(value)
  assert(math.type(value) ~= "float", "a result holds a float")
  if type(value) == "table" then
    assert(getmetatable(value) == nil, "a result has a metatable")
    for _, item in pairs(value) do
      assert_plain(item)
    end
  end
end

-- As assert.same, which takes 92.0 for 92, but for plain tables of integers only.
function check.same(expected, actual)
  assert.same(expected, actual)
  assert_plain(actual)
end

return check
