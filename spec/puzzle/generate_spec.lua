local check = require("spec.support.check")
local nqueens = require("nqueens")
local player = require("spec.support.player")
local process = require("spec.support.process")

--- The label and size of each connected piece, in order of first appearance.
local function pieces_of(grid)
  local seen, labels, sizes = {}, {}, {}
  local function flood(row, column, label)
    local key = row * 100 + column
    if seen[key] or not grid[row] or grid[row]:sub(column, column) ~= label then
      return 0
    end
    seen[key] = true
    local size = 1 + flood(row - 1, column, label) + flood(row + 1, column, label)
    return size + flood(row, column - 1, label) + flood(row, column + 1, label)
  end
  for row, text in ipairs(grid) do
    for column, label in text:gmatch("()(.)") do
      local size = flood(row, column, label)
      if size > 0 then
        labels[#labels + 1], sizes[#sizes + 1] = label, size
      end
    end
  end
  return table.concat(labels), sizes
end

local function checked_puzzle(n, difficulty, seed)
  local grid = assert(nqueens.generate(n, { difficulty = difficulty, seed = seed }))
  local shown = table.concat(grid, "/")
  assert.equal(n, #grid)
  for _, row in ipairs(grid) do
    assert.equal(n, #row)
  end
  local labels, sizes = pieces_of(grid)
  assert.equal(("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):sub(1, n), labels, shown)
  if n >= 8 then
    assert(math.max(table.unpack(sizes)) * 3 <= n * n, "a huge region in " .. shown)
    assert(difficulty == "easy" or math.min(table.unpack(sizes)) > 1, "a lone cell in " .. shown)
  end
  local explanation = nqueens.puzzle(grid):explain()
  assert.same({ true, difficulty }, { explanation.solved, explanation.difficulty }, shown)
  for _, step in ipairs(explanation.steps) do
    for _, inner in ipairs(step.steps or {}) do
      assert.are_not.equal("what if", inner.technique, shown)
    end
  end
  return grid, shown
end

local function fresh(n, options)
  return table.concat(assert(nqueens.generate(n, options)), "/")
end

describe("generate", function()
  for level, difficulty in ipairs({ "easy", "medium", "hard", "expert" }) do
    it("makes small puzzles with one solution that are exactly " .. difficulty, function()
      for n = level <= 2 and 4 or 5, 9 do
        for seed = 1, 5 do
          local grid, shown = checked_puzzle(n, difficulty, seed)
          assert.equal(1, player.count(grid), shown)
          assert.equal(difficulty, player.difficulty(grid), shown)
        end
      end
    end)

    it("makes large " .. difficulty .. " puzzles with one solution", function()
      for _, n in ipairs({ 10, 12, 15, difficulty == "expert" and 18 or 26 }) do
        local grid, shown = checked_puzzle(n, difficulty, n)
        assert.equal("unique", nqueens.puzzle(grid):verdict().status, shown)
      end
    end)
  end

  it("repeats itself for a seed, and is medium by default", function()
    for _, seed in ipairs({ 0, 1, -1, math.mininteger, math.maxinteger }) do
      assert.equal(fresh(8, { seed = seed, difficulty = "medium" }), fresh(8, { seed = seed }))
    end
  end)

  it("gives the same puzzles on every machine", function()
    -- Recorded from this release. A change to the method changes them, and may.
    local recorded = {
      easy = "AAAAAAAA/AAAAABAA/CDEEBBFF/CCEEBBFF/CCCEBBFG/CCCGGGGG/CCCGGGGG/CCCGGHHG",
      medium = "AABBCCCD/AABBBCCD/AAABBBCC/AAEBBBCC/AEEEEFCC/GGEEEFHH/GGEEEFFH/GGGEEFFH",
      hard = "AAAABBBB/AAACDDBB/AACCDDEE/AAAAEEEE/FFGGGGEH/FFGGGHEH/FFFGGHHH/FFFFFFHH",
      expert = "AABBBCDD/AEBBBCDD/AEEBBCCD/FECCCCCG/FEEEECCG/FEHHHHHG/FHHHHHHH/HHHHHHHH",
    }
    for difficulty, puzzle in pairs(recorded) do
      assert.equal(puzzle, fresh(8, { seed = 1, difficulty = difficulty }))
    end
  end)

  it("hides a different solution at each difficulty of one seed", function()
    local seen = {}
    for _, difficulty in ipairs({ "easy", "medium", "hard", "expert" }) do
      local grid = nqueens.generate(10, { seed = 7, difficulty = difficulty })
      local solution = nqueens.puzzle(grid):solve()
      for _, other in ipairs(seen) do
        assert.are_not.same(other, solution)
      end
      seen[#seen + 1] = solution
    end
  end)

  it("differs between seeds, and between calls that have none", function()
    local seen = {}
    for i = 1, 40 do
      local puzzle = fresh(8, { seed = i <= 20 and i or nil })
      assert.is_nil(seen[puzzle])
      seen[puzzle] = true
    end
  end)

  it("differs between processes", function()
    local command = process.lua("-e", 'print(table.concat(require("nqueens").generate(8)))')
    assert.are_not.equal(process.run(command).stdout, process.run(command).stdout)
  end)

  it("leaves math.random alone", function()
    math.randomseed(1)
    local expected = math.random(0)
    math.randomseed(1)
    fresh(6)
    assert.equal(expected, math.random(0))
  end)

  it("stops at its timeout", function()
    local options = { seed = 1, difficulty = "expert", timeout = 1e-6 }
    assert.same({ nil, "timeout" }, { nqueens.generate(26, options) })
  end)

  it("stops at Ctrl-C", function()
    check.stops_at_ctrl_c(nqueens.generate, 26, { seed = 1, difficulty = "expert" })
  end)

  it("refuses misuse", function()
    local function refuses(message, ...)
      check.raises("nqueens.generate: " .. message, nqueens.generate, ...)
    end
    refuses("n must be an integer from 4 to 26, got 3", 3)
    refuses("n must be an integer from 4 to 26, got 27", 27)
    for _, difficulty in ipairs({ "hard", "expert" }) do
      local message = 'difficulty must be "easy" or "medium" at size 4, got "%s"'
      refuses(message:format(difficulty), 4, { difficulty = difficulty })
    end
    assert.error_matches(function()
      nqueens.generate(8, { difficulty = "tough" })
    end, "difficulty must be .*expert.*tough")
    assert.error_matches(function()
      nqueens.generate(8, { seed = 1.5 })
    end, "seed must be an integer")
  end)
end)
