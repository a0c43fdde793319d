local draw = require("nqueens.draw")
local oracle = require("spec.support.oracle")
local random = require("spec.support.random")
local utils = require("pl.utils")
local xml = require("pl.xml")

local function parse(svg)
  local document = assert(xml.parse(svg, false, true))
  assert.equal("svg", document.tag)
  return document
end

local function elements(svg, tag)
  return parse(svg):get_elements_with_name(tag)
end

-- The row or column that holds a coordinate.
local function index_at(coordinate)
  return tonumber(coordinate) // 40 + 1
end

local function texts(svg)
  local found = {}
  for index, element in ipairs(elements(svg, "text")) do
    found[index] = element:get_text()
  end
  return found
end

describe("SVG", function()
  it("places the queens, and joins the pairs that the oracle finds", function()
    math.randomseed(3)
    for _ = 1, 30 do
      local board = random.board(math.random(12))
      local svg, placed, joined, expected = draw.board(board, { format = "svg" }), {}, {}, {}
      for _, queen in ipairs(elements(svg, "use")) do
        placed[index_at(queen.attr.y)] = index_at(queen.attr.x)
      end
      assert.same(board, placed)
      for index, line in ipairs(elements(svg, "line")) do
        local at = line.attr
        joined[index] = { index_at(at.y1), index_at(at.x1), index_at(at.y2), index_at(at.x2) }
      end
      for index, pair in ipairs(oracle.conflicts(board)) do
        expected[index] = { pair[1], board[pair[1]], pair[2], board[pair[2]] }
      end
      assert.same(expected, joined)
    end
  end)

  it("has no lines with `conflicts` off, and no text unless asked", function()
    local svg = draw.board({ 1, 2 }, { format = "svg", conflicts = false })
    assert.same({}, elements(svg, "line"))
    assert.same({}, texts(svg))
    svg = draw.board({ 1, 2 }, { format = "svg", rulers = true })
    assert.same({ "1", "1", "2", "2" }, texts(svg))
  end)

  it("keeps a caption as text", function()
    local caption = "</text><a b='\"'>&lt;]]>"
    local svg = draw.board({ 1, 5, 8, 6, 3, 7, 2, 4 }, { format = "svg", caption = caption })
    assert.same({}, elements(svg, "a"))
    assert.equal(caption, table.concat(texts(svg), " "))
    assert.equal(caption, elements(svg, "title")[1]:get_text())
  end)

  it("holds only characters that XML allows, whatever bytes a caption has", function()
    math.randomseed(4)
    for _ = 1, 50 do
      local caption = "\u{FFFE}\u{FFFF}"
        .. ("."):rep(200):gsub(".", function()
          return string.char(math.random(0, 255))
        end)
      local svg = draw.board({ 1 }, { format = "svg", caption = caption })
      assert.truthy(utf8.len(svg))
      assert.is_nil(svg:find("[\0-\9\11-\31\127]") or svg:find("\xEF\xBF[\xBE\xBF]"))
    end
  end)

  it("wraps a long caption and loses nothing", function()
    local caption = ("some words "):rep(5) .. ("女"):rep(30)
    local lines = texts(draw.board({ 1 }, { format = "svg", caption = caption }))
    assert.equal("some words", lines[1])
    assert.equal(("女"):rep(7), lines[6])
    assert.equal(caption:gsub(" ", ""), (table.concat(lines):gsub(" ", "")))
  end)

  it("lays a sheet out in columns, inside the page and without overlap", function()
    local boards = { { 1 }, { 2, 4, 1, 3 }, { 1, 1 }, { 1, 3, 5, 2, 4 }, { 1 } }
    for columns = 1, 6 do
      local page = parse(draw.sheet(boards, { format = "svg", columns = columns, rulers = true }))
      local cards, right, bottom = 0, 0, 0
      for card in page:childtags() do
        if card.tag == "g" then
          local x, y = card.attr.transform:match("(%d+) (%d+)")
          local frame = card:child_with_name("rect").attr
          assert.is_true(cards % columns == 0 and tonumber(y) > bottom or tonumber(x) > right)
          cards, right, bottom = cards + 1, x + frame.width, y + frame.height
          assert.is_true(right < tonumber(page.attr.width) and bottom < tonumber(page.attr.height))
        end
      end
      assert.equal(#boards, cards)
    end
  end)

  it("is a document even for no boards", function()
    assert.equal("0 boards", elements(draw.sheet({}, { format = "svg" }), "title")[1]:get_text())
  end)

  it("scales a huge board down", function()
    math.randomseed(5)
    local svg = draw.board(random.board(draw.MAX_SIZE), { format = "svg" })
    assert.equal("4000", svg:match('height="(%d+)"'))
  end)

  for path, picture in pairs(require("spec.support.pictures")) do
    it("in " .. path .. " is what the code draws", function()
      assert(utils.readfile(path, true) == picture, "redraw it: see docs/code.md")
    end)
  end
end)
