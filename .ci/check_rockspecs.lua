-- Checks that the rockspecs, between them, list the given files, and list no file that is absent.
--
--   lua check_rockspecs.lua ROCKSPEC... -- FILE...

local listed, problems = {}, {}

---Notes every path to a C file or into lua/ that a part of a rockspec holds.
---@param value any
---@param rockspec string
local function collect(value, rockspec)
  if type(value) == "table" then
    for _, entry in pairs(value) do
      collect(entry, rockspec)
    end
  elseif type(value) == "string" and (value:find("%.c$") or value:find("^lua/")) then
    listed[value] = true
    local file = io.open(value)
    if file then
      file:close()
    else
      table.insert(problems, ("%s lists %s, which does not exist"):format(rockspec, value))
    end
  end
end

local reading_rockspecs = true
for _, path in ipairs(arg) do
  if path == "--" then
    reading_rockspecs = false
  elseif reading_rockspecs then
    local fields = {}
    assert(loadfile(path, "t", fields))()
    collect(fields.build, path)
  elseif not listed[path] then
    table.insert(problems, ("no rockspec lists %q"):format(path))
  end
end

table.sort(problems)
for _, problem in ipairs(problems) do
  io.stderr:write(problem, "\n")
end
os.exit(#problems == 0)
