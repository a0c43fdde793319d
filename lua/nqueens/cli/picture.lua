-- Draws to standard output and to the file given with --svg.
local output = require("nqueens.cli.output")
local terminal = require("nqueens.cli.terminal")

local picture = {}

---Draws wherever `args` asks. A command that draws unasked sets `args.draw` first.
---@param args { draw: boolean?, svg: string?, color: "auto"|"always"|"never"|nil, json: boolean? }
---@param render fun(format: "text"|"color"|"svg"): string
function picture.show(args, render)
  if args.draw and not args.json then
    output.block(render(terminal.wants_color(args.color) and "color" or "text"))
  end
  if args.svg then
    output.save(args.svg, render("svg"))
  end
end

return picture
