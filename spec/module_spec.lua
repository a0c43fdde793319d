local nqueens = require("nqueens")
local process = require("spec.support.process")
local utils = require("pl.utils")

local function read(path)
  return assert(utils.readfile(path))
end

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

  for path, pattern in pairs({
    ["lua/types/nqueens.lua"] = "\nfunction nqueens%.([%w_]+)%(",
    ["docs/api.md"] = "\n### `([%w_]+)%(",
  }) do
    it("has the functions that " .. path .. " describes", function()
      local described, present = {}, {}
      for name in read(path):gmatch(pattern) do
        described[name] = true
      end
      for name, value in pairs(nqueens) do
        present[name] = type(value) == "function" or nil
      end
      assert.same(present, described)
    end)
  end

  -- In these pages, a comment `--> text` gives a line that the example prints.
  for _, path in ipairs({
    "README.md",
    "docs/api.md",
    "docs/lesson.md",
    "docs/long-counts.md",
    "docs/modeling.md",
    "docs/export.md",
    "docs/puzzles.md",
  }) do
    it("prints what the examples in " .. path .. " show", function()
      local code, shown =
        { 'package.path = "lua/?.lua;" .. package.path', 'local nqueens = require("nqueens")' }, {}
      for example in read(path):gmatch("```lua\n(.-)```") do
        code[#code + 1] = "do " .. example .. " end"
        for line in example:gmatch("%-%-> ([^\n]*\n)") do
          shown[#shown + 1] = line
        end
      end
      assert.is_true(#shown > 0)
      local result = process.run(process.lua("-"), { input = table.concat(code, "\n") })
      assert.same({ 0, "" }, { result.status, result.stderr })
      assert.equal(table.concat(shown), (result.stdout:gsub("\t", " ")))
    end)
  end
end)
