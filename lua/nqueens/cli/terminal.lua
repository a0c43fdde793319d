-- What the standard streams are attached to.
local term = require("term")

local terminal = {}

local DEFAULT_WIDTH = 80

---@param file file*
---@return boolean
function terminal.is_attached(file)
  return term.isatty(file)
end

---Whether a stream is a terminal that obeys escape sequences.
---@param file file*
---@return boolean
function terminal.is_capable(file)
  return term.isatty(file) and os.getenv("TERM") ~= "dumb"
end

---How to draw on standard output.
---@param choice? "auto"|"always"|"never" the value of --color
---@return "color"|"text"
function terminal.drawing_format(choice)
  local suits = (os.getenv("NO_COLOR") or "") == "" and terminal.is_capable(io.stdout)
  return (choice == "always" or (choice ~= "never" and suits)) and "color" or "text"
end

---The columns of the terminal on standard error. lua-term cannot tell, so this asks stty.
---@return integer
function terminal.width()
  local stty <close> = io.popen("stty size <&2 2>/dev/null")
  local columns = stty and tonumber((stty:read("a") or ""):match("%d+ ([1-9]%d*)"))
  return columns or DEFAULT_WIDTH
end

return terminal
