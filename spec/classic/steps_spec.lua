-- nqueens.steps, against backtracking as a textbook has it.
local nqueens = require("nqueens")
local tell = require("nqueens.describe")

local function textbook_steps(n)
  local events, board, tried = {}, {}, 0
  local function note(event)
    event.tried = tried
    events[#events + 1] = event
  end
  local function attacker(row, column)
    for above = 1, row - 1 do
      if board[above] == column or math.abs(board[above] - column) == row - above then
        return { above, board[above] }
      end
    end
  end
  local function fill(row)
    if row > n then
      return note({ action = "solution", board = { table.unpack(board) } })
    end
    for column = 1, n do
      tried = tried + 1
      local by = attacker(row, column)
      note({ action = by and "reject" or "place", square = { row, column }, by = by })
      if not by then
        board[row] = column
        fill(row + 1)
        note({ action = "remove", square = { row, column } })
      end
    end
  end
  fill(1)
  return events
end

local function collect(n, options)
  local events = {}
  for event in nqueens.steps(n, options) do
    events[#events + 1] = event
  end
  return events
end

describe("steps", function()
  it("gives every step of plain backtracking", function()
    for n = 1, 7 do
      assert.same(textbook_steps(n), collect(n, { all = true }))
    end
  end)

  it("ends where search does", function()
    for n = 1, 13 do
      local events, found = collect(n), nqueens.search(n)
      assert.equal(found.tried, events[#events].tried)
      assert.same(found.solutions[1], events[#events].board)
    end
  end)

  it("has a sentence for each step", function()
    local events = collect(2)
    assert.equal("r1c1 is safe: place a queen.", tell(events[1]))
    assert.equal("r2c1 is attacked by the queen on r1c1.", tell.event(events[2]))
    assert.equal("Nothing is left to try below: take back the queen on r1c1.", tell(events[4]))
  end)
end)
