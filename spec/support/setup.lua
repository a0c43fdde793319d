-- Runs before the specs. Makes them, and every Lua they start, load nqueens.so from the directory
-- in NQUEENS_BUILD (default: build).
local path = require("pl.path")
local process = require("spec.support.process")

local build = path.abspath(os.getenv("NQUEENS_BUILD") or "build")
local module = build .. "/nqueens.so"
assert(path.isfile(module), module .. " is missing: run make")
package.cpath = build .. "/?.so;" .. package.cpath

local function export(name, value)
  return ("export %s=%s; "):format(name, process.quote(value))
end

local exports = export(process.variable("LUA_CPATH"), package.cpath)
if build ~= path.abspath("build") then
  -- Scripts put build/ first on their own cpath, and only a preloader comes before that.
  local preload = "package.preload.nqueens = assert(package.loadlib(%q, 'luaopen_nqueens'))"
  exports = exports .. export(process.variable("LUA_INIT"), preload:format(module))
end

-- Lua has no setenv, so each command carries the variables.
for library, name in pairs({ [io] = "popen", [os] = "execute" }) do
  local start = library[name]
  library[name] = function(command, ...)
    return start(command and exports .. command, ...)
  end
end
