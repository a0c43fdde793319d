-- Short phrases for squares and units. Call these inside `check.arguments`.
local check = require("nqueens.check")
local printable = require("nqueens.printable")
local spelling = require("nqueens.spelling")

local words = { MOST_ITEMS = 1000000 } -- in a list

local LARGEST = 0x7FFFFFFF
-- A longer list names one fewer than this, and counts the rest.
local MOST_SQUARES, MOST_UNITS = 8, 12
local KINDS = { "row", "column", "region" }

---@param value any
---@param name string
---@return integer
function words.number(value, name)
  return check.integer(value, name, 1, LARGEST)
end

---@param stars? integer that each unit takes
---@return "queen"|"star"
function words.piece(stars)
  return (stars or 1) > 1 and "star" or "queen"
end

---@param thing table a step, event, fault or reason
---@param name string
---@return integer stars that each unit takes
---@return "queen"|"star" noun
function words.stars(thing, name)
  local stars = thing.stars == nil and 1 or words.number(thing.stars, name .. ".stars")
  return stars, words.piece(stars)
end

---@param stars integer
---@return string text such as "exactly one queen" or "exactly 2 stars"
function words.quota(stars)
  return stars == 1 and "exactly one queen" or ("exactly %d stars"):format(stars)
end

---@param value any
---@param name string
---@return any[] list empty for nil
function words.list(value, name)
  return value == nil and {} or check.items(value, name, words.MOST_ITEMS)
end

---@param items string[]
---@return string text such as "a, b and c"
function words.join(items)
  if #items < 2 then
    return items[1] or "nothing"
  end
  return table.concat(items, ", ", 1, #items - 1) .. " and " .. items[#items]
end

---@param items any[]
---@param most integer
---@param name_of? fun(item: any, index: integer): string called only for the items that are named
---@return string text such as "a, b and 5 more"
function words.join_briefly(items, most, name_of)
  local named = {}
  for index = 1, #items > most and most - 1 or #items do
    named[index] = name_of and name_of(items[index], index) or items[index]
  end
  named[#named + 1] = #items > most and ("%d more"):format(#items - #named) or nil
  return words.join(named)
end

---@param square any
---@param name string
---@return string
function words.square(square, name)
  return spelling.square(check.square(square, name, LARGEST))
end

---@param squares any
---@param name string
---@return string
function words.squares(squares, name)
  local names = {}
  for index, square in ipairs(words.list(squares, name)) do
    names[index] = words.square(square, ("%s[%d]"):format(name, index))
  end
  return words.join_briefly(names, MOST_SQUARES)
end

---@param unit any
---@param name string
---@return string kind, string|integer which
local function read_unit(unit, name)
  local fields = check.fields(unit)
  if math.type(fields.region) == "integer" or type(fields.region) == "string" then
    return "region", printable.label(fields.region)
  elseif fields.row == nil and fields.column == nil then
    check.refuse(unit, name, "a unit: {row =}, {column =} or {region =}")
  end
  local kind = fields.row ~= nil and "row" or "column"
  return kind, words.number(fields[kind], name .. "." .. kind)
end

---@param unit any
---@param name string
---@return string
function words.unit(unit, name)
  return ("%s %s"):format(read_unit(unit, name))
end

---@param units any
---@param name string
---@return {kind: string, members: any[]}[] groups rows, then columns, then regions
local function by_kind(units, name)
  local members, groups = { row = {}, column = {}, region = {} }, {}
  for index, unit in ipairs(words.list(units, name)) do
    local kind, which = read_unit(unit, ("%s[%d]"):format(name, index))
    table.insert(members[kind], which)
  end
  for _, kind in ipairs(KINDS) do
    groups[#groups + 1] = members[kind][1] and { kind = kind, members = members[kind] }
  end
  return groups
end

---@param numbers integer[] sorted in place
---@return string[] items or one, such as "2 to 7", for a run of four or more
local function as_range(numbers)
  table.sort(numbers)
  if #numbers > 3 and numbers[#numbers] - numbers[1] == #numbers - 1 then
    return { ("%d to %d"):format(numbers[1], numbers[#numbers]) }
  end
  return numbers --[[@as string[] ]]
end

---@param labels string[] sorted in place, shortest first, so that numbers are in order too
local function in_order(labels)
  table.sort(labels, function(a, b)
    return #a < #b or (#a == #b and a < b)
  end)
  return labels
end

---@param units any
---@param name string
---@return string text such as "rows 1 and 2, and region A"
function words.units(units, name)
  local phrases, has_list = {}, false
  for index, group in ipairs(by_kind(units, name)) do
    local items = (group.kind == "region" and in_order or as_range)(group.members)
    local noun = spelling.noun(#group.members, group.kind) .. " "
    phrases[index], has_list = noun .. words.join_briefly(items, MOST_UNITS), has_list or #items > 1
  end
  if has_list and #phrases > 1 then
    return table.concat(phrases, ", ", 1, #phrases - 1) .. ", and " .. phrases[#phrases]
  end
  return words.join(phrases)
end

---@param units any
---@param name string
---@return string text such as "rows"
function words.kinds(units, name)
  local nouns = {}
  for index, group in ipairs(by_kind(units, name)) do
    nouns[index] = group.kind .. "s"
  end
  return words.join(nouns)
end

---@param crowded any units that need their stars
---@param crowded_name string
---@param within any the fewer units that hold all their open cells
---@param within_name string
---@param stars integer that each unit takes
---@return string
function words.shortage(crowded, crowded_name, within, within_name, stars)
  local needed, room = #words.list(crowded, crowded_name), #words.list(within, within_name)
  local subject = words.units(crowded, crowded_name)
  if room == 0 then
    local lack = stars == 1 and "no open cell"
      or ("too little room for %d stars"):format(needed * stars)
    return subject .. (needed == 1 and " has " or " have ") .. lack
  end
  local format = "%s need %d %ss, but their open cells all lie in %s, with room for only %d"
  local outer = words.units(within, within_name)
  return format:format(subject, needed * stars, words.piece(stars), outer, room * stars)
end

return words
