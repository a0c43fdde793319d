-- Adds the parts of a count together, once they are known to be all of one count.
local merge = {}

local MOST_GAPS_NAMED = 20

---The parts by number; or nil, and why they are not of one count.
---@param parts nqueens.Part[]
---@return table<integer, nqueens.Part>?
---@return string? message
function merge.index(parts)
  local by_number = {}
  for _, part in ipairs(parts) do
    for _, field in ipairs({ "n", "position", "parts", "scheme" }) do
      local first, other = rawget(parts[1], field) or "empty", rawget(part, field) or "empty"
      if first ~= other then
        local message = "the parts are from different counts: one has %s = %s, and another %s = %s"
        local advice = field == "scheme" and "; count some again, so that all have one scheme" or ""
        return nil, message:format(field, first, field, other) .. advice
      end
    end
    local earlier = by_number[part.part] or part
    local has_views = not rawget(part, "position")
    for _, field in ipairs(has_views and { "total", "half_turn", "quarter_turn" } or { "total" }) do
      if part[field] ~= earlier[field] then
        local message = "two copies of part %d disagree: %s is %d in one and %d in the other"
        return nil, message:format(part.part, field, earlier[field], part[field])
      end
    end
    by_number[part.part] = part
  end
  return by_number
end

---Takes time in proportion to the parts present, however many are not.
---@param by_number table<integer, nqueens.Part>
---@param count integer
---@return string? message
local function name_missing(by_number, count)
  local present = {}
  for number in pairs(by_number) do
    present[#present + 1] = number
  end
  local missing = count - #present
  if missing == 0 then
    return nil
  end
  table.sort(present)
  present[#present + 1] = count + 1
  local gaps, first = {}, 1
  for _, number in ipairs(present) do
    if number > first then
      gaps[#gaps + 1] = number == first + 1 and first or ("%d-%d"):format(first, number - 1)
    end
    first = number + 1
  end
  local named = table.concat(gaps, ", ", 1, math.min(#gaps, MOST_GAPS_NAMED))
  local more = #gaps > MOST_GAPS_NAMED and " and more" or ""
  local verb = missing == 1 and "is" or "are"
  return ("%d of %d parts %s missing: %s%s"):format(missing, count, verb, named, more)
end

---@param parts nqueens.Part[]
---@return nqueens.Count?
---@return string? message
function merge.add(parts)
  if #parts == 0 then
    return nil, "there are no parts to merge"
  end
  local by_number, message = merge.index(parts)
  message = message or name_missing(by_number --[[@as table]], parts[1].parts)
  if not by_number or message then
    return nil, message
  end
  -- Burnside's lemma: the number of distinct solutions is the mean, over the eight symmetries, of
  -- the solutions that each leaves unchanged. `fixed` is their sum. Only the board of size 1 is its
  -- own reflection.
  local has_views = not rawget(parts[1], "position")
  local total, fixed = 0, parts[1].n == 1 and 4 or 0
  for _, part in pairs(by_number) do
    total = total + part.total
    local turned = has_views and { part.half_turn, part.quarter_turn, part.quarter_turn } or {}
    for _, count in ipairs({ part.total, table.unpack(turned) }) do
      if count > math.maxinteger - fixed then
        return nil, "the parts add up to more than a Lua integer can hold"
      end
      fixed = fixed + count
    end
  end
  if has_views and fixed % 8 ~= 0 then
    return nil, "the parts cannot all be right: their solutions do not form whole sets of views"
  end
  return { total = total, distinct = has_views and fixed // 8 or nil }
end

return merge
