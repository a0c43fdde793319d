-- Lists the command's libraries that this Lua has, in versions that the command's rockspec accepts.
-- The lines are LuaRocks configuration.
--
--   lua libraries.lua ROCKSPEC

local MODULES = { ["lua-term"] = "term", luasystem = "system" }

---A text that sorts as the version does.
---@param version string
---@return string
local function sortable(version)
  return (version:gsub("%d+", function(digits)
    return ("%05d"):format(tonumber(digits))
  end))
end

local rockspec = {}
assert(loadfile(arg[1], "t", rockspec))()
for _, dependency in ipairs(rockspec.dependencies) do
  local rock, least = dependency:match("^(%S+) >= ([%d.]+)$")
  local is_found, module = pcall(require, MODULES[rock] or rock)
  if is_found then
    local stated = module.version or module._VERSION
    -- lua-term states no version. argparse states none before 0.6.
    local version = stated and stated:match("%d[%d.]*") or rock == "lua-term" and least or "0"
    if sortable(version) >= sortable(least) then
      print(("rocks_provided[%q] = %q"):format(rock, version .. "-1"))
    end
  end
end
