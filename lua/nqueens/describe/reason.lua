-- Why a puzzle has no solution, in words. Call it inside `check.arguments`.
local check = require("nqueens.check")
local spelling = require("nqueens.spelling")
local words = require("nqueens.describe.words")

---@param reason table
---@return string phrase such as "with r2c2 crossed out and a queen on r1c1, ", or ""
local function assumptions(reason)
  local phrases, queens = {}, #words.list(reason.queens, "reason.queens")
  local _, piece = words.stars(reason, "reason")
  if #words.list(reason.blocked, "reason.blocked") > 0 then
    phrases[1] = words.squares(reason.blocked, "reason.blocked") .. " crossed out"
  end
  if queens > 0 then
    local squares = words.squares(reason.queens, "reason.queens")
    phrases[#phrases + 1] = (queens == 1 and "a %s on %s" or "%ss on %s"):format(piece, squares)
  end
  return phrases[1] and "with " .. table.concat(phrases, " and ") .. ", " or ""
end

---@param reason table
---@param touching boolean
local function contradiction(reason, touching)
  local count = #words.list(reason.units, "reason.units")
  local stars, piece = words.stars(reason, "reason")
  if reason.crowded ~= nil then
    return assumptions(reason)
      .. words.shortage(reason.crowded, "reason.crowded", reason.within, "reason.within", stars)
  elseif count == 0 then
    -- With no unit involved, the assumptions clash among themselves or with a cell in no region.
    local format = #words.list(reason.blocked, "reason.blocked") > 0
        and "%s cannot both hold a $ and be crossed out"
      or #words.list(reason.queens, "reason.queens") == 1 and "%s is in no region, so it takes no $"
      or "the $s on %s touch"
    return format:gsub("%$", piece):format(words.squares(reason.queens, "reason.queens"))
  end
  return ("%sthere is no way to have %s in %s%s%s"):format(
    assumptions(reason),
    words.quota(stars),
    count > 1 and "each of " or "",
    words.units(reason.units, "reason.units"),
    touching and (", with no two %ss touching"):format(piece) or ""
  )
end

---@param reason table
---@param touching boolean whether that rule is on
---@return string
return function(reason, touching)
  if reason.region_count == nil then
    return contradiction(reason, touching)
  end
  local n = words.number(reason.n, "reason.n")
  local stars, piece = words.stars(reason, "reason")
  local regions = check.integer(reason.region_count, "reason.region_count", 0, words.MOST_ITEMS)
  local text = ("a %d by %d board takes %s, %s to a region, but this one has %s"):format(
    n,
    n,
    spelling.count(n * stars, piece),
    stars == 1 and "one" or stars,
    spelling.count(regions, "region")
  )
  return reason.crowded ~= nil and text .. ": " .. contradiction(reason, touching) or text
end
