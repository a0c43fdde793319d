local nqueens = require("nqueens")

describe("a trace", function()
  it("replays to the solutions, in their order", function()
    local model = nqueens.board_model(7)
    local definition, stack, found = model:definition(), {}, {}
    local trace, is_cut = model:trace()
    for _, event in ipairs(trace) do
      local kept = event.action == "try" and event.depth - 1 or event.depth
      while #stack > 0 and stack[#stack].depth > kept do
        stack[#stack] = nil
      end
      if event.variable then
        assert.is_truthy(
          (" " .. table.concat(definition.exactly_one[event.group], " ") .. " "):find(
            " " .. event.variable .. " "
          )
        )
        stack[#stack + 1] = event
      elseif event.action == "solution" then
        local solution = {}
        for i, chosen in ipairs(stack) do
          solution[i] = chosen.variable
        end
        table.sort(solution)
        found[#found + 1] = solution
      end
    end
    assert.is_nil(is_cut)
    assert.equal(40, #found)
    for solution in model:solutions() do
      assert.same(solution, table.remove(found, 1))
    end
  end)

  it("shows free variables being left out, and stops at its limit", function()
    local model = nqueens.model({ variables = 1 })
    assert.same({
      { action = "branch", depth = 0 },
      { action = "try", depth = 1, variable = 1, excluded = true },
      { action = "solution", depth = 1 },
      { action = "forced", depth = 0, variable = 1 },
      { action = "solution", depth = 0 },
    }, model:trace({ limit = 5 }))
    local trace, is_cut = model:trace({ limit = 4 })
    assert.same({ 4, true }, { #trace, is_cut })
  end)
end)
