local nqueens = require("nqueens")
local range = require("spec.support.shapes").range

describe("a model with many solutions", function()
  it("counts one huge group without searching it", function()
    local size = 100000
    local all = range(1, size)
    for total, definition in pairs({
      [size] = { exactly_one = { all } },
      [size + 1] = { at_most_one = { all } },
      [size - 2] = { exactly_one = { all }, excluded = { 1, 7 } },
      [1] = { at_most_one = { all }, chosen = { 7 } },
    }) do
      definition.variables = size
      assert.same({ total = total, complete = true }, nqueens.model(definition):count())
    end
    local model = nqueens.model({ variables = size + 1, exactly_one = { all } })
    assert.equal(2 * size, model:count().total)
    assert.same({ total = 9, complete = false }, model:count({ limit = 9 }))
  end)

  it("counts huge groups that overlap without visiting each solution", function()
    local left, right = range(1, 60000), range(50001, 100000)
    local model = nqueens.model({ variables = 100000, exactly_one = { left, right } })
    assert.equal(10000 + 50000 * 40000, model:count().total)
    model = nqueens.model({ variables = 100000, at_most_one = { left, right } })
    assert.equal(10000 + 50001 * 40001, model:count().total)
    local linked =
      { variables = 50000, exactly_one = {}, at_most_one = { { 1, 10001, 20001, 30001, 40001 } } }
    for index = 1, 5 do
      linked.exactly_one[index] = range(10000 * index - 9999, 10000 * index)
    end
    assert.error_matches(function()
      nqueens.model(linked):count()
    end, "larger than a Lua integer")
  end)

  it("undoes a choice that ruled out very many variables", function()
    local size, groups = 200000, {}
    for variable = 2, size do
      groups[variable - 1] = { variable, size + variable - 1 }
    end
    -- One of the first half is chosen, and the partners of all the rest.
    local definition = { variables = 2 * size - 1, exactly_one = groups }
    table.insert(groups, 1, range(1, size))
    local step, seen = nqueens.model(definition):solutions(), {}
    for _ = 1, 3 do
      local solution = step()
      assert.equal(solution[1] == 1 and size or size - 1, #solution)
      assert(solution[2] > size and not seen[solution[1]])
      seen[solution[1]] = true
    end
  end)

  it("raises rather than overflow, unless there is a limit", function()
    local model = nqueens.model({ variables = 63 })
    assert.error_matches(function()
      model:count()
    end, "nqueens.model:count: the count is larger than a Lua integer can hold")
    local most = math.maxinteger
    assert.same({ total = most, complete = false }, model:count({ limit = most }))
  end)
end)
