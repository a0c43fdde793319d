-- Values that no function should take, and the means to put them into a call's arguments.
local nqueens = require("nqueens")
local pick = require("spec.support.random").pick

local bad_values = {}

local function trap()
  error("a metamethod ran")
end

local function empty(list)
  for key in next, list do
    rawset(list, key, nil)
  end
end

-- Gives a table metamethods that raise, or with `empties`, that clear it.
function bad_values.booby_trap(list, empties)
  local events = {}
  for event in ("index newindex len pairs call eq lt le concat tostring"):gmatch("%a+") do
    events["__" .. event] = empties and empty or trap
  end
  return setmetatable(list, events)
end

local function cycle(...)
  local list = {}
  list[1], list[2] = list, list
  for _, field in ipairs({ ... }) do
    list[field] = list
  end
  return list
end

-- Has few items, but the length operator may well say 2^`power`.
local function sparse(power)
  local list = {}
  for shift = power, 0, -1 do
    list[1 << shift] = 1
  end
  return list
end

-- A fresh list, with its length in `n`, as one value is nil. It ends with the arguments.
function bad_values.values(...)
  -- stylua: ignore
  return table.pack(
    true, false, 0, -1, 0.5, 0 / 0, 1 / 0, -1 / 0, 2.0 ^ 63, 1e300, (1 << 31) - 1, 1 << 31,
    -(1 << 31), (1 << 32) + 1, math.maxinteger, math.mininteger,
    "", "1", "queen\0", "%s%n\27[2J\255", "%s\0\27\255", ("x"):rep(5000),
    function() end, coroutine.create(print), io.stdout, debug.upvalueid(trap, 1),
    nqueens.board_model(4), nqueens.puzzle({ "A" }), nqueens.solutions(4),
    {}, { {} }, { 1, nil, 1 }, { [0] = 1 }, { [1.5] = 1 }, { [math.maxinteger] = 1 }, { [{}] = 1 },
    { [0] = 1, 1 }, { n = math.maxinteger }, { 1, n = math.maxinteger }, { 1, n = -1 },
    cycle(), cycle("squares", "units"), sparse(40), sparse(62),
    bad_values.booby_trap({}), bad_values.booby_trap({ x = 1 }),
    nil, ...
  )
end

local function sorted_keys(list)
  local keys = {}
  for key in next, list do
    keys[#keys + 1] = (type(key) == "string" or type(key) == "number") and key or nil
  end
  table.sort(keys, function(a, b)
    if type(a) == type(b) then
      return a < b
    end
    return type(a) == "number"
  end)
  return keys
end

-- Every place in the arguments that holds a value, in order, as { holder =, key =, path = }.
-- The path of `options.queens[2]` in the second argument is "[2].queens[2]". `with_ends` adds the
-- empty place after the last item of each table.
function bad_values.places(arguments, with_ends)
  local places, seen = {}, {}
  local function visit(holder, path)
    seen[holder] = true
    local keys = sorted_keys(holder)
    keys[#keys + 1] = with_ends and rawlen(holder) + 1 or nil
    for _, key in ipairs(keys) do
      local value = rawget(holder, key)
      local inner = path .. (type(key) == "string" and ".%s" or "[%s]"):format(key)
      places[#places + 1] = { holder = holder, key = key, path = inner }
      if type(value) == "table" and not seen[value] then
        visit(value, inner)
      end
    end
  end
  visit(arguments, "")
  return places
end

-- Text that is the same for equal values.
function bad_values.show(value, depth)
  depth = depth or 0
  local parts = {}
  if depth > 9 then
    return "..."
  elseif type(value) == "table" then
    for _, key in ipairs(sorted_keys(value)) do
      parts[#parts + 1] = key .. "=" .. bad_values.show(rawget(value, key), depth + 1)
    end
    return "{" .. table.concat(parts, ",") .. "}"
  elseif type(value) == "string" then
    return ("%q"):format(value:sub(1, 200))
  end
  return (tostring(value):gsub(": .*", ""))
end

local function opened(ok, result, ...)
  if ok and type(result) == "function" then
    return pcall(function()
      return { result(), result(), (result()) }
    end)
  elseif ok and type(result) == "userdata" then
    return true, result:definition()
  end
  return ok, result, ...
end

-- As pcall. Gives an iterator's first values, and the definition of a model or a puzzle.
function bad_values.try(sample, arguments)
  return opened(pcall(sample.call, table.unpack(arguments, 1, 4)))
end

-- Whether an error is the module's own: one short, printable line that names the function.
function bad_values.is_clear(sample, message)
  local name = type(message) == "string" and message:match("nqueens%.([%w_:]+): [ -~]+$")
  return name == sample.name and #message < 300
end

-- stylua: ignore
local CHANGES = {
  function(holder, key) holder[key] = nil end,
  function(holder, key) holder[key] = math.random(-1, 9) end,
  function(holder, key) holder[key] = pick(bad_values.values()) end,
  function(holder, key) holder[key] = holder end,
  function(holder, key) holder[key] = { holder[key] } end,
  function(holder, key, other) holder[key] = other.holder[other.key] end,
  function(holder, _, other) holder[other.key] = other.holder[other.key] end,
  function(holder, key)
    for _ = 1, pick({ 1, 2, 70 }) do holder[#holder + 1] = holder[key] end
  end,
  empty,
}

-- Changes one of the places at random, perhaps with the key or value at one of `others`.
function bad_values.change(places, others)
  local place = pick(places)
  if not getmetatable(place.holder) then
    local other = pick(others or places)
    pick(CHANGES)(place.holder, place.key, getmetatable(other.holder) and place or other)
  end
end

return bad_values
