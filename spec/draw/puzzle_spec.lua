local check = require("spec.support.check")
local draw = require("nqueens.draw")
local grids = require("spec.support.grids")
local nqueens = require("nqueens")
local tablex = require("pl.tablex")
local texts = require("spec.support.texts")

local SPLIT = { "AABB", "ACCB", "DDCB", "DDCA" }

local function letter(region)
  return string.char(64 + region)
end

-- Regions grow from random seeds, so that each has a handful of neighbors.
local function random_grid(n)
  local seeds = {}
  for region = 1, n do
    seeds[region] = { region, math.random(n) }
  end
  return grids.filled(n, function(row, column)
    local nearest, label = math.huge, nil
    for region, seed in ipairs(seeds) do
      local distance = math.abs(seed[1] - row) + math.abs(seed[2] - column)
      if distance < nearest then
        nearest, label = distance, letter(region)
      end
    end
    return label
  end)
end

-- Calls `visit(row, column, other_row, other_column)` for each two cells that share an edge.
local function each_edge(n, visit)
  for a = 1, n do
    for b = 2, n do
      visit(a, b, a, b - 1)
      visit(b, a, b - 1, a)
    end
  end
end

local function svg_fills(svg, n)
  local fills = {}
  for row = 1, n do
    fills[row] = {}
  end
  for outline, color in svg:gmatch('<path d="(M[^"]-z)" fill="#(%x+)"/>') do
    for x, y, width in outline:gmatch("M(%d+) (%d+)h(%d+)") do
      for column = x // 40 + 1, (x + width) // 40 do
        fills[y // 40 + 1][column] = color
      end
    end
  end
  return fills
end

local function largest_channel_gap(a, b)
  local gap = 0
  for at = 1, 5, 2 do
    gap = math.max(gap, math.abs(tonumber(a:sub(at, at + 1), 16) - tonumber(b:sub(at, at + 1), 16)))
  end
  return gap
end

describe("draw.puzzle", function()
  it("draws labels, walls and marks in text", function()
    local expected = [[
# Step
     1    2    3    4
  +---------+---------+
1 |A    A(Q)|B    B   |
  |    +----+----+    |
2 |A   |C[x] C   |B   |
  +----+----+    |    |
3 |D    D   |C   |B   |
  |         |    +----+
4 |D    D   |C   |A x |
  +---------+----+----+
]]
    local puzzle = nqueens.puzzle(SPLIT, { blocked = { { 4, 4 } } })
    local queens, blocked = { { 1, 2 } }, { { 2, 2 } }
    local options = { queens = queens, blocked = blocked, highlight = queens, changed = blocked }
    options.caption, options.rulers = "Step", true
    assert.equal(expected, draw.puzzle(puzzle, options))
  end)

  it("flags the queens that break an active rule, and not those on a long diagonal", function()
    local function flagged(rules, options)
      return select(
        2,
        draw.puzzle(nqueens.puzzle(SPLIT, { rules = rules }), options):gsub("Q!", "")
      )
    end
    local touching = { { 1, 2 }, { 2, 3 } }
    assert.equal(2, flagged(nil, { queens = touching }))
    assert.equal(0, flagged({ touching = false }, { queens = touching }))
    assert.equal(0, flagged(nil, { queens = touching, conflicts = false }))
    assert.equal(0, flagged(nil, { queens = { { 1, 1 }, { 3, 3 } } }))
  end)

  it("keeps marks unlike the regions Q and X", function()
    local puzzle = nqueens.puzzle({ "QX", "QX" }, { queens = { { 1, 1 } }, blocked = { { 1, 2 } } })
    assert.matches("|Q @ |X . |", draw.puzzle(puzzle), 1, true)
    assert.matches('# "@" is a queen, and "." is a cross\n', draw.puzzle(puzzle), 1, true)
  end)

  it("labels every cell, and walls off exactly the unlike ones, in SVG", function()
    math.randomseed(1)
    for _, grid in ipairs({ SPLIT, random_grid(9), random_grid(26) }) do
      local puzzle = nqueens.puzzle(grid)
      local svg, labels = draw.puzzle(puzzle, { format = "svg" }), puzzle:definition().grid
      local shown = {}
      for _, text in ipairs(texts.elements(svg, "text")) do
        local row = text.attr.y // 40 + 1
        shown[row] = shown[row] or {}
        shown[row][text.attr.x // 40 + 1] = text:get_text()
      end
      assert.same(labels, shown)
      local walls = svg:match('<path d="([^"]*)" stroke%-width="2.5"')
      each_edge(#grid, function(row, column, other_row, other_column)
        local direction = row == other_row and "v" or "h"
        local wall = ("M%d %d%s40"):format((column - 1) * 40, (row - 1) * 40, direction)
        local is_unlike = labels[row][column] ~= labels[other_row][other_column]
        assert.equal(is_unlike, walls:find(wall, 1, true) ~= nil)
      end)
    end
  end)

  it("gives 26 regions a color each, well apart from their neighbors'", function()
    math.randomseed(2)
    for _ = 1, 10 do
      local grid = random_grid(26)
      local fills = svg_fills(draw.puzzle(nqueens.puzzle(grid), { format = "svg" }), 26)
      local owners, closest = {}, 255
      each_edge(26, function(row, column, other_row, other_column)
        local color, label = fills[row][column], grid[row][column]
        owners[color] = owners[color] or label
        assert(owners[color] == label, "two regions share a color")
        if label ~= grid[other_row][other_column] then
          closest = math.min(closest, largest_channel_gap(color, fills[other_row][other_column]))
        end
      end)
      assert.is_true(closest >= 40)
    end
  end)

  it("shows in color text what plain text shows, with a color to a region", function()
    local puzzle = nqueens.puzzle(SPLIT)
    local color, papers = draw.puzzle(puzzle, { format = "color" }), {}
    for paper, label in color:gmatch("48;5;(%d+)m(%u)") do
      assert.equal(papers[paper] or label, label)
      papers[paper] = label
    end
    assert.equal(4, tablex.size(papers))
    local stripped = color:gsub("\27%[[%d;]*m", ""):gsub("─", "-"):gsub("│", "|")
    assert.equal(draw.puzzle(puzzle), (stripped:gsub("\xE2..", "+")))
  end)

  it("keeps any label as text", function()
    local labels = { "<&>", "\27[2J", "</text><a>", "\u{9B}1m", "\255", "a\nb", "\u{202E}", 7, "7" }
    local puzzle = nqueens.puzzle({
      table.move(labels, 1, 3, 1, {}),
      table.move(labels, 4, 6, 1, {}),
      table.move(labels, 7, 9, 1, {}),
    })
    for _, format in ipairs({ "text", "color", "svg" }) do
      local picture = draw.puzzle(puzzle, { format = format })
      picture = format == "color" and picture:gsub("\27%[[%d;]*m", "") or picture
      assert.truthy(utf8.len(picture))
      assert.is_nil(picture:find("[\0-\9\11-\31\127]") or picture:find("\xC2[\x80-\x9F]"))
      assert.is_nil(picture:find("\u{202E}"))
    end
    local svg, tags = draw.puzzle(puzzle, { format = "svg" }), {}
    assert.same({}, texts.elements(svg, "a"))
    for index = 1, #labels do
      local tag = texts.elements(svg, "text")[index]:get_text()
      assert.is_nil(tags[tag])
      tags[tag] = true
    end
    assert.is_true(tags["<&>"])
  end)

  it("gives a legend for the labels that it cuts", function()
    local picture = draw.puzzle(nqueens.puzzle({ { "red", "dark blue" }, { "darker", "red" } }))
    assert.equal('# dar="dark blue", 1=darker', picture:match("([^\n]*)\n$"))
  end)

  it("names a bad argument", function()
    local puzzle = nqueens.puzzle(SPLIT)
    check.raises(
      "nqueens.draw.puzzle: puzzle must be a puzzle, such as nqueens.puzzle returns, got a table",
      draw.puzzle,
      SPLIT
    )
    check.raises(
      "nqueens.draw.puzzle: changed[1][2] must be an integer from 1 to 4, got 5",
      draw.puzzle,
      puzzle,
      { changed = { { 1, 5 } } }
    )
  end)
end)

describe("a sheet of puzzles", function()
  local puzzle = nqueens.puzzle(SPLIT)

  it("draws each item as draw.puzzle would, among boards", function()
    local own = { queens = { { 1, 2 } }, caption = "Own", rulers = false }
    local items = { { puzzle = puzzle, queens = own.queens, caption = "Own", rulers = false } }
    items[2], items[3] = puzzle, { 1 }
    local expected = {
      draw.puzzle(puzzle, own),
      draw.puzzle(puzzle, { caption = "b", rulers = true }),
      draw.board({ 1 }, { rulers = true }),
    }
    local options = { captions = { "a", "b" }, rulers = true }
    assert.equal(table.concat(expected, "\n"), draw.sheet(items, options))
    options.format = "svg"
    assert.equal(3, #texts.elements(draw.sheet(items, options), "desc"))
  end)

  it("names a bad item", function()
    for message, item in pairs({
      ['boards[1].format must be "text", got "svg"'] = { puzzle = puzzle, format = "svg" },
      ["boards[1].queens[1] must be a square, {row, column}, got 2"] = {
        puzzle = puzzle,
        queens = { 2, 4 },
      },
    }) do
      check.raises("nqueens.draw.sheet: " .. message, draw.sheet, { item })
    end
  end)
end)
