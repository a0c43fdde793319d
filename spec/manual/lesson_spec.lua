-- The pictures and the table of docs/lesson.md. Its examples run with those of the other pages.
local cli = require("spec.support.cli")
local nqueens = require("nqueens")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

describe("the lesson", function()
  local page = assert(utils.readfile("docs/lesson.md"))

  it("shows the pictures that its commands draw", function()
    local folder <close> = temp.folder()
    for script in page:gmatch("```sh\n(.-)```") do
      assert.equal("", cli.shell(("cd %s\n%s"):format(folder.root, script)).stderr)
    end
    local pictures = 0
    for name in page:gmatch("%(images/(lesson%-%l+%.svg)%)") do
      local drawn = assert(utils.readfile(folder:path(name), true))
      assert(utils.readfile("docs/images/" .. name, true) == drawn, "redraw " .. name)
      pictures = pictures + 1
    end
    assert.equal(5, pictures)
  end)

  it("gives the right numbers for each piece", function()
    local rows = 0
    for piece, most, fewest in page:gmatch("| (%l+) | (%d+) | (%d+) |") do
      assert.equal(tonumber(most), nqueens.peaceful(8, { piece = piece }).pieces)
      assert.equal(tonumber(fewest), nqueens.dominate(8, { piece = piece }).pieces)
      rows = rows + 1
    end
    assert.equal(5, rows)
  end)
end)
