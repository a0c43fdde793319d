-- Assertions that busted lacks.
local assert = require("luassert")

local check = {}

-- Checks that `call(...)` raises exactly this text, apart from the caller's position.
function check.raises(message, call, ...)
  local ok, raised = pcall(call, ...)
  assert(not ok, "expected the error: " .. message)
  assert.equal(message, (tostring(raised):gsub("^[^\n]-%.lua:%d+: ", "")))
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
