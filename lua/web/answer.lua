-- Answers one of the page's requests, which is {name = "module.function", args =} as JSON. The
-- function is in this folder, and gets the arguments, any raw bytes, and a `progress` callback.
local dkjson = require("dkjson")
local printable = require("nqueens.printable")

---@type fun(request: table, bytes: string, progress: function): any
local function dispatch(request, bytes, progress)
  local module, name = request.name:match("^(%l+)%.([%l_]+)$")
  return require("web." .. module)[name](request.args, bytes, progress)
end

---@param json string
---@param bytes string
---@param progress fun(done: number, total: number)
---@return string reply {value =} or {error =}, as JSON
return function(json, bytes, progress)
  local ok, result = pcall(dispatch, dkjson.decode(json), bytes, progress)
  local message = not ok and tostring(result):gsub("^[%w_./]+:%d+: ", "")
  local reply = message and { error = (message:gsub("^nqueens[%w_.:]*: ", "")) }
    or { value = result or false }
  return printable.valid_utf8(dkjson.encode(reply) --[[@as string]])
end
