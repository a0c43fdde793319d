-- Child processes. A command is a list of words, which no shell interprets. A result is
-- `{stdout =, stderr =, status =}`, where a death by signal has the status 128 + its number.
--
-- Options: `input` (text for standard input), `more_input` (leave it open, as a terminal would),
-- `output` (a path for standard output), `cwd`, and `env` (names to values, false to unset).
local temp = require("spec.support.temp")

local process = {}

-- A child that hangs fails its test after this long.
local TIMEOUT_SECONDS = 60

local function quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end
process.quote = quote

-- With `tells_pid`, an inner shell prints its process id and then becomes the command. The specs
-- start thousands of children, so no other shell or `env` comes between unless it is needed.
local function shell_line(command, options, folder, tells_pid)
  local output = options.output and " >" .. quote(options.output) or ""
  local words = { "exec timeout -s KILL", TIMEOUT_SECONDS }
  if tells_pid then
    words[#words + 1] = "sh -c " .. quote('echo $$; exec "$@"' .. output) .. " sh"
  end
  words[#words + 1] = options.env and "env" or nil
  local first_option = #words + 1
  for name, value in pairs(options.env or {}) do
    if value then
      words[#words + 1] = quote(name .. "=" .. value)
    else
      table.insert(words, first_option, "-u " .. quote(name))
    end
  end
  for _, word in ipairs(command) do
    words[#words + 1] = quote(word)
  end
  return ("cd %s && %s <%s 2>%s%s"):format(
    quote(options.cwd or "."),
    table.concat(words, " "),
    quote(folder:path("stdin")),
    quote(folder:path("stderr")),
    tells_pid and "" or output
  )
end

local Child = {}
Child.__index = Child

local function start(command, options, tells_pid)
  options = options or {}
  local child = setmetatable({ folder = temp.folder(), seen = "" }, Child)
  if options.more_input then
    assert(os.execute("mkfifo " .. quote(child.folder:path("stdin"))))
    child.stdin = assert(io.open(child.folder:path("stdin"), "r+"))
    assert(assert(child.stdin:write(options.input or "")):flush())
  else
    child.folder:write("stdin", options.input or "")
  end
  child.stdout = assert(io.popen(shell_line(command, options, child.folder, tells_pid)))
  return child
end

-- Hold the child as `local child <close> = process.start(...)`, so that it never outlives its test.
function process.start(command, options)
  local child = start(command, options, true)
  child.pid = assert(tonumber(child.stdout:read("l")), "the child did not start")
  return child
end

-- Reads standard output until it ends with `text`.
function Child:expect(text)
  repeat
    local byte = self.stdout:read(1)
    if not byte then
      error(("expected %q, got %q and %q"):format(text, self.seen, self.folder:read("stderr")), 2)
    end
    self.seen = self.seen .. byte
  until self.seen:sub(-#text) == text
end

-- Sends a signal such as "INT", after `delay` seconds if given.
function Child:signal(name, delay)
  return os.execute(("sleep %s; kill -s %s %d 2>/dev/null"):format(delay or 0, name, self.pid))
end

function Child:wait()
  local stdout = self.seen .. self.stdout:read("a")
  local _, how, code = self.stdout:close()
  local status = how == "signal" and 128 + code or code
  return { stdout = stdout, stderr = self.folder:read("stderr"), status = status }
end

function Child:__close()
  local _ <close> = self.folder
  local _ <close> = self.stdin
  if io.type(self.stdout) == "file" then
    if self.pid then
      self:signal("KILL")
    end
    self.stdout:close()
  end
end

function process.run(command, options)
  local child <close> = start(command, options)
  return child:wait()
end

-- The name of an environment variable, such as LUA_PATH, that only the Lua under test reads.
function process.variable(name)
  return name .. _VERSION:gsub("Lua (%d)%.", "_%1_")
end

-- The command that runs the Lua under test with these arguments.
function process.lua(...)
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  return { first < 0 and arg[first] or "lua5.4", ... }
end

return process
