-- Starts a --timeout that several calls share.
local system = require("system")

---@param timeout? number
---@return fun(): number? time_left in seconds; nil without a timeout
return function(timeout)
  local deadline = timeout and system.monotime() + timeout
  return function()
    return deadline and math.max(deadline - system.monotime(), 0)
  end
end
