-- The rules of Star Battle, followed slowly: an enumeration, and a check of each step of deduction
-- from the units that it names. A game is a definition, with `marks` by cell.
local is_within = require("spec.support.grids").is_within

local referee = {}

local function key(cell)
  return cell[1] * 100 + cell[2]
end

local function touch(game, a, b)
  return game.rules.touching and math.abs(a[1] - b[1]) <= 1 and math.abs(a[2] - b[2]) <= 1
end

local function cells_where(game, is_wanted)
  local cells = {}
  for row = 1, game.n do
    for column = 1, game.n do
      cells[#cells + 1] = is_wanted({ row, column }) and { row, column } or nil
    end
  end
  return cells
end

local function units_of(game, cell)
  local units = {}
  units[#units + 1] = game.rules.rows and { row = cell[1] } or nil
  units[#units + 1] = game.rules.columns and { column = cell[2] } or nil
  units[#units + 1] = game.rules.regions and { region = game.grid[cell[1]][cell[2]] } or nil
  return units
end

local function marked(game, units, mark)
  return cells_where(game, function(cell)
    return game.marks[key(cell)] == mark and is_within(game, units, cell)
  end)
end

local function needs(game, units)
  return game.stars * #units - #marked(game, units, "star")
end

local function with_marks(game, cells, mark)
  local copy = setmetatable({ marks = {} }, { __index = game })
  for place, old in pairs(game.marks) do
    copy.marks[place] = old
  end
  for _, cell in ipairs(cells) do
    assert(not copy.marks[key(cell)], "a cell is settled twice")
    copy.marks[key(cell)] = mark
  end
  return copy
end

-- The open cells that a star, which is on the board, rules out.
local function attacked(game, star)
  local full = {}
  for _, unit in ipairs(units_of(game, star)) do
    full[#full + 1] = needs(game, { unit }) == 0 and unit or nil
  end
  return cells_where(game, function(cell)
    return not game.marks[key(cell)] and (touch(game, star, cell) or is_within(game, full, cell))
  end)
end

-- Whether so many of the cells can hold stars that do not touch.
local function has_room(game, cells, count)
  if count <= 0 or count > #cells then
    return count <= 0
  end
  local apart = {}
  for index = 2, #cells do
    apart[#apart + 1] = not touch(game, cells[1], cells[index]) and cells[index] or nil
  end
  return has_room(game, apart, count - 1) or has_room(game, { table.unpack(cells, 2) }, count)
end

local function is_short(game, units)
  return not has_room(game, marked(game, units, nil), needs(game, units))
end

-- Splits the units by kind, and checks that the open cells of the first lie in the rest.
local function inner_and_outer(game, units)
  local inner, outer = {}, {}
  for _, unit in ipairs(units) do
    table.insert(next(unit) == next(units[1]) and inner or outer, unit)
  end
  for _, cell in ipairs(outer[1] and marked(game, inner, nil) or {}) do
    assert(is_within(game, outer, cell), "a cell escapes")
  end
  return inner, outer
end

local function check_tiles(game, step)
  local covered = 0
  for _, tile in ipairs(step.tiles) do
    assert(not has_room(game, tile, 2), "a tile holds two stars")
    covered = covered + #tile
  end
  assert(#step.tiles < step.needs and covered == #marked(game, step.units, nil) - 1, "bad tiles")
end

local follow

local function check_step(game, step, tally)
  if step.technique == "attacked" then
    assert(game.marks[key(step.because[1])] == "star", "no star there")
    local rest = with_marks(game, step.blocked, "cross")
    assert(
      #attacked(game, step.because[1]) == #step.blocked and not attacked(rest, step.because[1])[1]
    )
    return
  elseif step.technique == "what if" then
    local supposed = follow(with_marks(game, step.blocked, "star"), step.steps, tally)
    local inner, outer = inner_and_outer(supposed, step.units)
    assert(step.needs == needs(supposed, inner), "needs is wrong")
    assert(
      outer[1] and step.needs > needs(supposed, outer) or is_short(supposed, inner),
      "possible"
    )
    return
  end
  local inner, outer = inner_and_outer(game, step.units)
  assert(step.needs == needs(game, inner), "needs is wrong")
  assert(not step.queens[1] or is_short(with_marks(game, step.queens, "cross"), inner), "no need")
  if step.queens[1] and step.technique ~= "last cell" then
    check_tiles(game, step)
  end
  for _, cell in ipairs(step.blocked) do
    if outer[1] then
      assert(step.needs == needs(game, outer), "the counts differ")
      assert(is_within(game, outer, cell) and not is_within(game, inner, cell), "not the rest")
    else
      local supposed = with_marks(game, { cell }, "star")
      assert(is_short(with_marks(supposed, attacked(supposed, cell), "cross"), inner), "has room")
    end
  end
end

function follow(game, steps, tally)
  for _, step in ipairs(steps) do
    assert(#step.queens + #step.blocked > 0, "a step settles nothing")
    check_step(game, step, tally)
    tally[step.technique] = (tally[step.technique] or 0) + 1
    game = with_marks(with_marks(game, step.queens, "star"), step.blocked, "cross")
  end
  return game
end

local function start(definition)
  local game = setmetatable({ marks = {} }, { __index = definition })
  game = with_marks(with_marks(game, definition.queens, "star"), definition.blocked, "cross")
  local holes = game.rules.regions and marked(game, { { region = "@" } }, nil) or {}
  return with_marks(game, holes, "cross")
end

-- Checks the steps, counts their techniques in `tally`, and returns the stars at the end.
function referee.follow(definition, steps, tally)
  local game = follow(start(definition), steps, tally)
  return cells_where(game, function(cell)
    return game.marks[key(cell)] == "star"
  end)
end

-- Every solution of a puzzle with all its rules and no assumptions, a row at a time.
function referee.solutions(definition)
  local n, stars, found = definition.n, definition.stars, {}
  local placed, counts = {}, {}
  local function try(row, first, left)
    if left == 0 and row == n then
      found[#found + 1] = table.move(placed, 1, #placed, 1, {})
    elseif left == 0 then
      try(row + 1, 1, stars)
    end
    for column = first, left > 0 and n or 0 do
      local cell, region = { row, column }, definition.grid[row][column]
      local is_free = region ~= "@" and counts[region] ~= stars and counts[column] ~= stars
      for index = math.max(#placed - 2 * stars, 1), #placed do
        is_free = is_free and not touch(definition, placed[index], cell)
      end
      if is_free then
        placed[#placed + 1] = cell
        counts[region], counts[column] = (counts[region] or 0) + 1, (counts[column] or 0) + 1
        try(row, column + 1, left - 1)
        placed[#placed], counts[region], counts[column] =
          nil, counts[region] - 1, counts[column] - 1
      end
    end
  end
  try(1, 1, stars)
  return found
end

return referee
