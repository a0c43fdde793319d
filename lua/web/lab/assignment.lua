-- People down the side, roles along the top, and a cost where a person can take a role.
local assignment = {
  headings = { "Person" },
  is_open = true,
  words = { [1] = true },
  most_rows = 30,
  most_columns = 31,
}

---@type fun(b: nqueens.Builder, sheet: web.lab.Sheet, settings: table): web.lab.Plan
function assignment.model(b, sheet, settings)
  local roles = { table.unpack(sheet.rows[1], 2) }
  local takers, names = {}, {}
  for role = 1, #roles do
    takers[role] = {}
  end
  for person, row in ipairs(sheet.filled) do
    local who, own = sheet.names[person], {}
    names[person] = {}
    for role, title in ipairs(roles) do
      if sheet.rows[row][role + 1] ~= "" then
        names[person][role] = b:choice(who .. " as " .. title, sheet:cost(row, role + 1))
        table.insert(own, names[person][role])
        table.insert(takers[role], names[person][role])
      end
    end
    local most = settings.each == 1 and "one role" or settings.each .. " roles"
    b:at_most(settings.each, own, who .. " takes at most " .. most)
  end
  if not sheet.costs.cells[1] then
    error({ message = "The table needs a role, and a number for someone who can take it." })
  end
  for role, title in ipairs(roles) do
    b:exactly(1, takers[role], title .. " needs one person")
  end

  local function draw(taken)
    local people = {}
    for person, row in ipairs(sheet.filled) do
      local cells = {}
      for role = 1, #roles do
        cells[role] = { cost = sheet.rows[row][role + 1], isTaken = taken[names[person][role]] }
      end
      people[person] = { name = sheet.names[person], cells = cells }
    end
    return { roles = roles, people = people }
  end
  return { goal = settings.goal == "highest" and "maximize" or "minimize", draw = draw }
end

return assignment
