-- One part for each slot, at the lowest price. A part with no slot is an optional extra.
local links = require("web.lab.links")

local configuration = {
  headings = { "Part", "Slot", "Price", "Wish", "Needs", "Excludes" },
  words = { [1] = true, [2] = true, [4] = true, [5] = true, [6] = true },
  most_rows = 80,
  most_columns = 6,
}

local SLOT, PRICE, WISH = 2, 3, 4

---@type fun(b: nqueens.Builder, sheet: web.lab.Sheet, settings: table): web.lab.Plan
function configuration.model(b, sheet)
  local slots, spellings = {}, {}
  for index, row in ipairs(sheet.filled) do
    local key = sheet.rows[row][SLOT]:lower()
    if key ~= "" and not spellings[key] then
      table.insert(slots, sheet:name(row, SLOT, spellings))
    end
    b:choice(sheet.names[index], sheet:cost(row, PRICE), { slot = spellings[key] })
  end
  for _, slot in ipairs(slots) do
    b:exactly(1, b:where({ slot = slot }), "one " .. slot)
  end

  local function draw(taken)
    local parts = {}
    for _, row in ipairs(sheet.filled) do
      local name, slot, price, wish = table.unpack(sheet.rows[row])
      local part = { name = name, slot = slot, price = price, isWished = wish:lower() == "yes" }
      parts[#parts + 1] = taken[name] and part or nil
    end
    return { parts = parts }
  end
  return { goal = "minimize", wishes = links.add(b, sheet, sheet.filled, WISH), draw = draw }
end

return configuration
