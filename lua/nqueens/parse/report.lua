-- How reading ends early: one refusal, which names the place and the cause.
local report = {}

local Refusal = {}
local QUOTED_CHARACTERS = 40

---The refusals on which a caller may have advice of its own.
---@alias nqueens.parse.Cause "several"|"repeated square"

---@type fun(cause: nqueens.parse.Cause?, wording: string, ...: any)
function report.refuse_for(cause, wording, ...)
  error(setmetatable({ message = wording:format(...), cause = cause }, Refusal))
end

---@type fun(wording: string, ...: any)
function report.refuse(wording, ...)
  report.refuse_for(nil, wording, ...)
end

---Returns the result of `read`, or nil and its refusal. Other errors, such as Ctrl-C, pass through.
---@type fun(read: function, ...: any): any, string?, nqueens.parse.Cause?
function report.try(read, ...)
  local ok, result = pcall(read, ...)
  if ok then
    return result
  elseif getmetatable(result) == Refusal then
    return nil, result.message, result.cause
  end
  error(result, 0)
end

-- Controls, and the marks that break or reorder a line on screen.
local function is_unprintable(code)
  return code < 0x20
    or (code >= 0x7F and code <= 0x9F)
    or code == 0x061C
    or (code >= 0x200B and code <= 0x200F)
    or (code >= 0x2028 and code <= 0x202E)
    or (code >= 0x2060 and code <= 0x2069)
end

---The user's text for a message: quoted, cut short, and safe to print on a terminal.
---@type fun(text: string): string
function report.quote(text)
  local shown = {}
  for character in text:gmatch(utf8.charpattern) do
    if #shown == QUOTED_CHARACTERS then
      shown[#shown + 1] = "..."
      break
    end
    local code = utf8.len(character) and utf8.codepoint(character) or 0xFFFD
    shown[#shown + 1] = is_unprintable(code) and ("<U+%04X>"):format(code) or utf8.char(code)
  end
  return '"' .. table.concat(shown) .. '"'
end

return report
