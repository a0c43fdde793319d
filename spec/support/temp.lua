-- Scratch files. Hold the folder as `local folder <close> = temp.folder()`, and it is removed when
-- the test ends, pass or fail.
local dir = require("pl.dir")
local path = require("pl.path")
local utils = require("pl.utils")

local temp = {}

local Folder = {}
Folder.__index = Folder

function temp.folder()
  local root = os.tmpname()
  assert(os.remove(root))
  assert(dir.makepath(root))
  return setmetatable({ root = root }, Folder)
end

function Folder:path(name)
  return self.root .. "/" .. name
end

-- Makes the folders in `name` too, and returns the file's path.
function Folder:write(name, text)
  assert(dir.makepath(path.dirname(self:path(name))))
  assert(utils.writefile(self:path(name), text, true))
  return self:path(name)
end

function Folder:read(name)
  return assert(utils.readfile(self:path(name), true))
end

function Folder:__close()
  dir.rmtree(self.root)
end

return temp
