-- Rewrites numbers as a spreadsheet shows them, such as "$1,200.50" or "3,5 €", in plain digits.
local amounts = {}

local CURRENCIES = { "$", "€", "£", "¥", "₹" }
local SPELLINGS = { ["\u{A0}"] = " ", ["\u{202F}"] = " ", ["−"] = "-", ["’"] = "'" }

---@class web.lab.Amount what a cell means if decimals follow a point, and if they follow a comma
---@field point? string
---@field comma? string
---@field currency? string

---@param figures string without a sign
---@param mark "."|"," comes before the decimals
---@return string?
local function plain(figures, mark)
  local whole, fraction = figures:match("^(.*)%" .. mark .. "(%d+)$")
  whole = whole or figures
  local between = whole:match(mark == "." and "[, ']" or "[. ']")
  local groups = between and whole:match("^[1-9]%d?%d?(%D.*)")
  if groups and groups:gsub("[" .. between .. "]%d%d%d", "") == "" then
    whole = whole:gsub("%D", "")
  end
  return whole:find("^%d+$") and whole .. (fraction and "." .. fraction or "") or nil
end

---@param field string
---@return web.lab.Amount? amount nil if it is no number in either style
function amounts.read(field)
  local bare, currency = field:gsub(utf8.charpattern, SPELLINGS), nil
  for _, symbol in ipairs(CURRENCIES) do
    local from, to = bare:find(symbol, 1, true)
    if from and not (bare:sub(1, from):find("%d") and bare:find("%d", to)) then
      bare, currency = bare:sub(1, from - 1) .. bare:sub(to + 1), symbol
      break
    end
  end
  local sign, figures = bare:match("^ ?(%-?) ?(%d.-) ?$")
  local point, comma = sign and plain(figures, "."), sign and plain(figures, ",")
  if point or comma then
    return { point = point and sign .. point, comma = comma and sign .. comma, currency = currency }
  end
end

---Rewrites some cells of `rows`. "1,200" follows the style that the others show. It stays as it is
---if they show none or both, and so does an amount in a column's second currency.
---@param rows string[][]
---@param places integer[][] the row and column of each
function amounts.rewrite(rows, places)
  local found, has_points, has_commas = {}, false, false
  for _, place in ipairs(places) do
    local amount = amounts.read(rows[place[1]][place[2]])
    found[place] = amount
    has_points = has_points or (amount ~= nil and not amount.comma)
    has_commas = has_commas or (amount ~= nil and not amount.point)
  end
  local style = has_points ~= has_commas and (has_points and "point" or "comma")
  local currencies = {}
  for _, place in ipairs(places) do
    local amount, row, column = found[place], place[1], place[2]
    if amount then
      currencies[column] = currencies[column] or amount.currency
      local is_plain = amount.point == amount.comma or not (amount.point and amount.comma)
      local value = is_plain and (amount.point or amount.comma) or amount[style]
      if value and (not amount.currency or amount.currency == currencies[column]) then
        rows[row][column] = value
      end
    end
  end
end

return amounts
