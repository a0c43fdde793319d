-- Ways to run Lua in the middle of a call to the module, and to check what that raises.

local function on_collection(finalizer)
  return setmetatable({}, { __gc = finalizer })
end

-- Whether a level of the stack is the body of a module function: C, called by a C closure.
local function is_inside(level)
  local inner, outer = debug.getinfo(level, "S"), debug.getinfo(level + 1, "Su")
  return outer and inner.what == "C" and outer.what == "C" and outer.nups > 0
end

-- An eager collector runs a whole cycle at every allocation.
local function set_collector(is_eager)
  if _VERSION == "Lua 5.4" then
    collectgarbage("incremental", table.unpack(is_eager and { 1, 1000, 30 } or { 200, 100, 13 }))
  else
    collectgarbage("incremental")
    collectgarbage("param", "pause", is_eager and 1 or 200)
    collectgarbage("param", "stepmul", is_eager and 0 or 200)
  end
end

-- The two ways to run Lua in mid-call. Each calls `body`, and meanwhile `intervene` when it can.
local WAYS = {}

function WAYS.hook(intervene, body, ...)
  debug.sethook(function()
    if is_inside(4) then
      intervene()
    end
  end, "c")
  local ok, result = body(...)
  debug.sethook()
  return ok, result
end

function WAYS.finalizer(intervene, body, ...)
  local is_over = false
  local function finalize()
    if not is_over then
      on_collection(finalize)
      if is_inside(3) then
        intervene()
      end
    end
  end
  on_collection(finalize)
  set_collector(true)
  collectgarbage()
  local ok, result = body(...)
  is_over = true
  set_collector(false)
  return ok, result
end

local function assert_raises(pattern, ok, message)
  assert(
    not ok and tostring(message):find(pattern),
    pattern .. " expected, got " .. tostring(message)
  )
end

return {
  assert_raises = assert_raises,
  is_inside = is_inside,
  on_collection = on_collection,
  WAYS = WAYS,
}
