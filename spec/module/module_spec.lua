local nqueens = require("nqueens")
local process = require("spec.support.process")

describe("the module", function()
  it("loads with no Lua file, and sets no global", function()
    local code = [[
      package.path = ""
      setmetatable(_G, { __newindex = function(_, name) error("set " .. name) end })
      local nqueens = require("nqueens")
      print(nqueens.search(8).tried, nqueens._VERSION:match("^%d+%.%d+%.%d+$"))
    ]]
    local expected = { stdout = "876\t" .. nqueens._VERSION .. "\n", stderr = "", status = 0 }
    assert.same(expected, process.run(process.lua("-e", code)))
  end)
end)
