-- Reads a saved answer to a puzzle.
local input = require("nqueens.cli.input")
local parse = require("nqueens.parse")

local answer = {}

-- Where `puzzle solve` puts its first solution, in text and in JSON.
local SOLVED = {
  "Exactly one solution%s+([^\r\n]*)",
  "Several solutions, such as%s+([^\r\n]*)",
  '"status":%s*"%a+",%s*"solutions":%s*%[%s*(%b[])',
}

---@param contents string
---@return string? solution if the text is the verdict on one puzzle
local function first_solution(contents)
  contents = contents:gsub("\0", "") -- a verdict is ASCII, so this undoes UTF-16
  for _, pattern in ipairs(SOLVED) do
    local _, last, found = contents:find(pattern)
    if found and not contents:find(pattern, last) and not contents:find("Puzzle %d+: ") then
      return found
    end
  end
end

---Reads squares in any form that `parse.squares` takes, or the output of `puzzle solve`.
---@param path? string nil or "-" for standard input
---@param n integer
---@return nqueens.Square[]
function answer.read(path, n)
  local contents = input.read(path, parse.MAX_BYTES)
  return input.accept(input.name(path), parse.squares(first_solution(contents) or contents, n))
end

return answer
