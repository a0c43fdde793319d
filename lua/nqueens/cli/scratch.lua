-- Runs another program in a private folder, which goes when its `<close>` variable does.
local exit = require("nqueens.cli.exit")
local output = require("nqueens.cli.output")

---@class nqueens.cli.Scratch
---@field folder string
local Scratch = {}
Scratch.__index = Scratch

---@param word string
---@return string
local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

---@param script string
---@return string? printed without its last line end; nil if the script fails
local function ask_shell(script)
  local pipe = assert(io.popen(script))
  local printed = pipe:read("a")
  return pipe:close() and printed:sub(1, -2) or nil
end

---Looks for a program on the PATH.
---@param name string
---@return string? path that works from any folder
function Scratch.find(name)
  local script =
    'p=$(command -v %s) && case $p in /*) ;; *) p=$PWD/$p ;; esac && printf "%%s\\n" "$p"'
  return ask_shell(script:format(quote(name)))
end

---@return nqueens.cli.Scratch
function Scratch.new()
  local folder = ask_shell("mktemp -d 2>/dev/null")
  if not folder then
    exit.fail("cannot make a temporary folder in %s", os.getenv("TMPDIR") or "/tmp")
  end
  return setmetatable({ folder = folder }, Scratch)
end

---@type fun(self: nqueens.cli.Scratch, name: string, contents: string)
function Scratch:write(name, contents)
  output.save(self.folder .. "/" .. name, contents)
end

---@param name string
---@return string contents empty if there is no such file
function Scratch:read(name)
  local file <close> = io.open(self.folder .. "/" .. name, "rb")
  return file and file:read("a") or ""
end

---Runs a program to its end. After Ctrl-C, which may have reached only us, it is killed.
---@param program string its path
---@param arguments string for the shell, so never a user's text
---@param tick fun() called for each line that it prints
---@return string log its standard output and error
---@return string? failure such as "exited with status 1"
function Scratch:run(program, arguments, tick)
  local script = "echo $$; exec </dev/null 2>&1; cd -- %s && exec %s %s"
  local pipe <close> =
    assert(io.popen(script:format(quote(self.folder), quote(program), arguments)))
  local pid, lines = pipe:read("l"), {}
  local _ <close> = setmetatable({}, {
    __close = function()
      if pid and io.type(pipe) == "file" then
        os.execute("kill -s KILL " .. pid)
      end
    end,
  })
  -- Not `pipe:lines`, which raises its own error at Ctrl-C, so that the interrupt would come during
  -- the cleanup.
  repeat
    local line = pipe:read("L")
    lines[#lines + 1] = line
    tick()
  until not line
  local ok, how, code = pipe:close()
  local ending = how == "signal" and "was killed by signal " or "exited with status "
  return table.concat(lines), not ok and ending .. code or nil
end

function Scratch:__close()
  os.execute("rm -rf -- " .. quote(self.folder))
end

return Scratch
