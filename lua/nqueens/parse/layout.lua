-- Cuts text into pieces that each hold one row or list, without comments and JSON wrapping.
local report = require("nqueens.parse.report")
local text = require("nqueens.parse.text")

local layout = {}

local JSON_KEYS = { "board", "boards", "solution", "solutions", "columns", "squares", "queens" }
local MAX_DEPTH = 100
local CLOSERS = { { "[", "]" }, { "{", "}" } }

local function line_ends(source)
  return text.has(source, "\n") and (source:gsub("[^\n]+", "")) or ""
end

-- A cell such as #N/A, #REF! or ###, which as a comment would silently take the row's end with it.
local function spreadsheet_error(comment)
  local value, rest = comment:match("^(#%u[%u/0]*[!?])(.*)")
  if not value then
    value, rest = comment:match("^(#N/A)(.*)")
  end
  if not value then
    return comment:match("^(#+)[,;]")
  end
  return not rest:find("^%s*%a") and value
end

local function without_comments(source)
  if not text.has(source, "#") then
    return source
  end
  local function drop(position, comment)
    -- Otherwise a picture drawn with # for empty squares would shrink to a smaller board.
    local before = source:sub(math.max(position - 2, 1), position - 1)
    if before:find("[Q.] ?$") and not comment:find("[^#Q. ]") then
      local line = text.line_at(source, position)
      report.refuse('line %d: "#" starts a comment, so draw empty squares as "."', line)
    end
    local value = spreadsheet_error(comment)
    if value then
      local line = text.line_at(source, position)
      report.refuse("line %d: %s is a spreadsheet's error, not a value", line, report.quote(value))
    end
    return ""
  end
  return (source:gsub("()(#[^\n]*)", drop))
end

-- A file that was cut short must not pass for a smaller board.
local function check_brackets(source, open, close)
  local opened, depth = {}, 0
  local next_open, next_close = source:find(open, 1, true), source:find(close, 1, true)
  while next_close do
    if next_open and next_open < next_close then
      depth = depth + 1
      if depth > MAX_DEPTH then
        local line = text.line_at(source, next_open)
        report.refuse("line %d: brackets are nested over %d deep", line, MAX_DEPTH)
      end
      opened[depth], next_open = next_open, source:find(open, next_open + 1, true)
    elseif depth == 0 then
      report.refuse('line %d: "%s" closes nothing', text.line_at(source, next_close), close)
    else
      depth, next_close = depth - 1, source:find(close, next_close + 1, true)
    end
  end
  local unclosed = depth > 0 and opened[depth] or next_open
  if unclosed then
    report.refuse('line %d: "%s" is never closed', text.line_at(source, unclosed), open)
  end
end

-- Replaces each JSON object with the list it holds, on the same lines.
local function without_objects(source)
  if not (text.has(source, "{") and source:find('{%s*"[^"\n]*"%s*:')) then
    return source
  end
  local function unwrap(position, object)
    for _, key in ipairs(JSON_KEYS) do
      local first = object:match('"' .. key .. '"%s*:%s*()%[')
      local list = first and object:match("^%b[]", first)
      if list then
        if object:find('"' .. key .. '"%s*:', first) then
          local line = text.line_at(source, position)
          report.refuse('line %d: the object has more than one "%s"', line, key)
        end
        return line_ends(object:sub(1, first)) .. list .. line_ends(object:sub(first + #list))
      end
    end
    report.refuse('line %d: the object has no "board" list', text.line_at(source, position))
  end
  return (source:gsub("()(%b{})", unwrap))
end

-- Pretty-printers give each number a line. Joining them keeps neighboring lists apart.
local function join_list(list)
  if text.has(list, "\n") and not list:find("%d[ \t,]+%d") then
    return list:gsub("\n", " ") .. line_ends(list)
  end
end

local function split_lists(content, line, visit)
  local from = 1
  for after in content:gmatch("[%]})]()[%s,;]*[%[{(]") do
    visit(content:sub(from, after - 1), line)
    from = after
  end
  visit(content:sub(from), line)
end

---Visits each line, blank ones too. Bracketed lists that share a line are visited one by one.
---@param source string decoded text
---@param visit fun(piece: string, line: integer)
function layout.each_piece(source, visit)
  source = without_comments(source)
  for _, pair in ipairs(CLOSERS) do
    check_brackets(source, pair[1], pair[2])
  end
  source = without_objects(source)
  local bracketed = text.has(source, "[") or text.has(source, "{")
  if bracketed then
    source = source:gsub("[%[{][%d%s,]*[%]}]", join_list)
  end
  bracketed = bracketed or text.has(source, "(")

  local from, line = 1, 1
  while from <= #source do
    local stop = source:find("\n", from, true) or #source + 1
    local content = source:sub(from, stop - 1)
    if bracketed then
      split_lists(content, line, visit)
    else
      visit(content, line)
    end
    from, line = stop + 1, line + 1
  end
end

return layout
