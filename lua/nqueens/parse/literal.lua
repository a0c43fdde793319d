-- Finds a puzzle's grid in JSON, or in a list copied from source code. Nothing is run.
local report = require("nqueens.parse.report")

local literal = {}

local CLOSERS = { ["["] = "]", ["{"] = "}", ["("] = ")" }
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "", t = "\t" }
local GRID_KEYS = { "grid", "regions", "colorRegions", "rows", "cells", "board", "puzzle" }
local MAX_DEPTH = 20

---A word or string has `text`. A list has its items, and those with a key in `named`.
---@class nqueens.parse.Node
---@field line integer
---@field text? string
---@field named? table<string, nqueens.parse.Node>
---@field [integer] nqueens.parse.Node

local function unescape(content, line)
  content = content:gsub("\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", function(high, low)
    return utf8.char(0x10000 + ((tonumber(high, 16) & 0x3FF) << 10) + (tonumber(low, 16) & 0x3FF))
  end)
  content = content:gsub("\\(.)(%x?%x?%x?%x?)", function(kind, digits)
    if kind == "u" and #digits == 4 then
      return utf8.char(tonumber(digits, 16))
    end
    return (ESCAPES[kind] or kind) .. digits
  end)
  if not utf8.len(content) then
    report.refuse("line %d: a string holds half a character", line)
  end
  return content
end

-- Returns a function that gives each token's kind ("text", or its punctuation), line and text.
local function tokens(source, from, line)
  return function()
    while from <= #source do
      local first = source:sub(from, from)
      local skipped = source:match("^#[ \t][^\n]*()", from)
        or source:match("^%-%-[^\n]*()", from)
        or source:match("^//[^\n]*()", from)
        or source:match("^%s()", from)
      if skipped then
        from, line = skipped, line + (first == "\n" and 1 or 0)
      elseif first == '"' or first == "'" then
        local start, stop = from + 1, from - 1
        repeat
          stop = source:find("[\\\n" .. first .. "]", stop + 2)
        until not stop or source:sub(stop, stop) ~= "\\"
        if not stop or source:sub(stop, stop) == "\n" then
          report.refuse("line %d: a quote is never closed", line)
        end
        from = stop + 1
        return "text", line, unescape(source:sub(start, stop - 1), line)
      else
        local word = source:match("^[^%s%[%]{}(),;:=]+", from)
        from = from + #(word or first)
        return word and "text" or first, line, word
      end
    end
  end
end

-- Reads up to the bracket that closes `opener`, or without one, to the end.
local function read_list(next_token, opener, first_line, depth)
  if depth > MAX_DEPTH then
    report.refuse("line %d: brackets are nested over %d deep", first_line, MAX_DEPTH)
  end
  local list, key, previous = { line = first_line, named = {} }, nil, ","
  for kind, line, content in next_token do
    local node
    if kind == CLOSERS[opener] then
      return list
    elseif kind == "text" or (kind == "," and previous == ",") then
      node = { line = line, text = content or "" }
    elseif CLOSERS[kind] then
      node = read_list(next_token, kind, line, depth + 1)
    elseif kind == ":" or kind == "=" then
      key = opener and (table.remove(list) or {}).text
    elseif kind ~= "," and kind ~= ";" and opener then
      report.refuse('line %d: "%s" does not close "%s"', line, kind, opener)
    end
    if node and key then
      if list.named[key] then
        report.refuse("line %d: the object has more than one %s", line, report.quote(key))
      end
      list.named[key], key = node, nil
    elseif node and (opener or node.named) then
      list[#list + 1] = node
    end
    previous = kind
  end
  if opener then
    report.refuse('line %d: "%s" is never closed', first_line, opener)
  end
  return list
end

local function find_grid(node, size)
  if node.named and next(node.named) then
    size = node.named.size or node.named.n or size
    for _, key in ipairs(GRID_KEYS) do
      local inner = node.named[key]
      if inner and (inner.named or not tonumber(inner.text)) then
        return find_grid(inner, size)
      end
    end
    report.refuse('line %d: the object has no "grid" or "regions" list', node.line)
  elseif #node == 1 and node[1].named then
    return find_grid(node[1], size)
  end
  return node, size
end

-- A bracket can be a label or part of a title, so it must open a line or a value, and hold a list.
local function opening_in(line)
  local start = line:match("^%s*()[%[{(]")
    or line:match("^[^#=]*=%s*[%w_.]*()[%[{(]")
    or line:match("^%s*return%s*(){")
    or line:match("^%s*[%w_.]+()%(%[")
  local rest = start and line:sub(start + 1):gsub("^%s*[-/#][-/ ].*", "") -- less any comment
  if rest and (not rest:find("%S") or rest:find("[\"',]") or rest:find("^%[.*%s")) then
    return start
  end
end

---@param source string decoded text
---@return nqueens.parse.Node? grid nil if the text is not in brackets
---@return nqueens.parse.Node? size if an object states one
function literal.find(source)
  local number = 0
  for position, line in source:gmatch("()([^\n]*)\n?") do
    number = number + 1
    local start = opening_in(line)
    if start then
      return find_grid(read_list(tokens(source, position + start - 1, number), nil, number, 0))
    end
  end
end

return literal
