local measure = require("spec.bench.measure")
local nqueens = require("nqueens")
local screenshots = require("spec.support.screenshots")

local WIDTH, HEIGHT = 4000, 3000

local rows = assert(nqueens.generate(11, { seed = 1 }))
local page = { { rows = rows, x = 200, y = 100 }, width = 800, height = 600 }
for _, case in ipairs({ { "a board", "" }, { "a board under noise", "+noise Uniform" } }) do
  local options = ("-resize %dx%d %s -depth 8"):format(WIDTH, HEIGHT, case[2])
  local pixels = screenshots.save("rgb", options, screenshots.draw(page))
  local seconds = measure.seconds_of(3, function()
    assert(table.concat(assert(nqueens.scan(pixels, WIDTH, HEIGHT)).grid) == table.concat(rows))
  end)
  measure.at_most("12 megapixels with " .. case[1], seconds, "s", 0.5)
end
