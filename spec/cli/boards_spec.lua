-- The commands list, check and canonical.
local cli = require("spec.support.cli")
local oracle = require("spec.support.oracle")
local temp = require("spec.support.temp")

local function lines_of(boards)
  local lines = {}
  for index, board in ipairs(boards) do
    lines[index] = table.concat(board, " ") .. "\n"
  end
  return table.concat(lines)
end

local function diagonal(n)
  local board = {}
  for row = 1, n do
    board[row] = row
  end
  return board
end

describe("nqueens list", function()
  it("prints what plain backtracking finds", function()
    for _, n in ipairs({ 1, 4, 8 }) do
      local boards = oracle.search(n).solutions
      assert.equal(lines_of(boards), cli.output({ "list", n }))
      assert.same(boards, cli.json_lines(cli.output({ "list", n, "--json" })))
    end
    assert.equal(lines_of(oracle.search(9, 3).solutions), cli.output("list 9 --limit 3"))
  end)

  it("exits with 1 when there is no solution", function()
    local expected = { status = 1, stdout = "", stderr = "nqueens: 3 queens have no solution\n" }
    assert.same(expected, cli.run("list 3"))
  end)

  it("shows how 12 solutions make 92", function()
    local listing = cli.output("list 8 --distinct --views")
    assert.matches("^1 5 8 6 3 7 2 4  # 8 views\n.*\n# 11 × 8 %+ 1 × 4 = 92\n$", listing)
    local entries = cli.json_lines(cli.output("list 8 --views --json"))
    assert.equal(12, #entries)
    for _, entry in ipairs(entries) do
      local views = oracle.views(entry.board)
      assert.same({ board = views[1], views = #views }, entry)
    end
  end)

  it("hands over a rare solution at once", function()
    local child <close> = cli.start("list 26")
    child:expect("\n")
    child:signal("KILL")
    -- A buffer would have been cut in the middle of a line.
    assert.matches("\n$", child:wait().stdout)
  end)

  it("keeps whole lines when it times out", function()
    local result = cli.run("list 16 --timeout 0.1")
    assert.same({ 3, "nqueens: timed out\n" }, { result.status, result.stderr })
    assert.equal(0, #result.stdout % #lines_of({ diagonal(16) }))
  end)

  it("saves a sheet beside the list, or prints it alone", function()
    local folder <close> = temp.folder()
    assert.equal(cli.output("list 6"), cli.output({ "list", 6, "--svg", folder:path("six.svg") }))
    assert.matches("</svg>\n$", folder:read("six.svg"))
    assert.equal(folder:read("six.svg"), cli.output("list 6 --svg -"))
    cli.refuses("a drawing holds at most 5,000 boards; use --limit", "list 12 --draw")
    cli.refuses("a drawing holds at most 1,000,000 squares; use --limit", "list 16 --draw")
  end)
end)

describe("nqueens check", function()
  it("reads back every form that list prints", function()
    for options, count in pairs({
      [""] = 92,
      ["--json"] = 92,
      ["--draw"] = 92,
      ["--views"] = 12,
      ["--views --json"] = 12,
      ["--views --draw"] = 12,
      ["--views --draw --color always"] = 12,
    }) do
      local verdict = cli.output("check", { input = cli.output("list 8 " .. options) })
      assert.equal(("%d boards: %d solutions\n"):format(count, count), verdict)
    end
  end)

  it("reads a file, or standard input", function()
    local folder <close> = temp.folder()
    local expected = "A solution: 4 queens, no attacks\n"
    assert.equal(expected, cli.output({ "check", folder:write("board", "2 4 1 3") }))
    assert.equal(expected, cli.output("check -", { input = "2 4 1 3" }))
  end)

  it("names the attacking pairs, and exits with 1", function()
    local attacks = "3 attacking pairs\n"
      .. "  r1c2 and r4c2, in a column\n"
      .. "  r2c4 and r4c2, on a diagonal\n"
      .. "  r3c1 and r4c2, on a diagonal\n"
    local result = cli.run("check", { input = "2 4 1 2" })
    assert.same({ status = 1, stdout = "Not a solution: " .. attacks, stderr = "" }, result)
    result = cli.run("check", { input = "2 4 1 3\n2 4 1 2\n" })
    assert.equal("Board 2: " .. attacks .. "2 boards: 1 solution, 1 with attacks\n", result.stdout)
    assert.equal(1, result.status)
  end)

  it("names each pair once when it draws", function()
    local result = cli.run("check --draw", { input = "2 4 3 1" })
    assert.equal(1, select(2, result.stdout:gsub("r2c4 and r3c3", "")))
    assert.matches("\n# Not a solution\n$", result.stdout)
    assert.equal(1, result.status)
  end)

  it("reads back what it draws", function()
    for _, input in ipairs({ "2 4 1 3", "2 4 3 1", "2 4 1 3\n1 2 3 4" }) do
      for _, arguments in ipairs({ "check --draw", "check --draw --limit 1" }) do
        local drawn = cli.run(arguments, { input = input }).stdout
        assert.same(cli.run("check", { input = input }), cli.run("check", { input = drawn }))
      end
    end
  end)

  it("prints JSON", function()
    local expected = '{"n":4,"solution":true,"conflicts":[],"truncated":false,"board":[2,4,1,3]}\n'
    assert.equal(expected, cli.output("check --json", { input = "2 4 1 3" }))
    local result = cli.run("check --json", { input = "1 1 2 4 3" })
    assert.same(oracle.conflicts({ 1, 1, 2, 4, 3 }), cli.json_lines(result.stdout)[1].conflicts)
  end)

  it("caps the pairs of a huge board, and will not draw it", function()
    local options = { input = lines_of({ diagonal(50000) }) }
    local expected = "Not a solution: more than 1 attacking pair\n"
      .. "  r1c1 and r2c2, on a diagonal\n  ... (--limit shows more)\n"
    assert.equal(expected, cli.run("check --limit 1", options).stdout)
    assert.matches("^Not a solution: more than 100 ", cli.run("check", options).stdout)
    cli.refuses("one board of size 1,000", "check --draw", options)
  end)

  it("passes on the reader's notes and refusals", function()
    local result = cli.run("check", { input = "1 3 0 2" })
    assert.equal(0, result.status)
    assert.matches("^nqueens: standard input: .*0", result.stderr)
    cli.refuses("standard input: ", "check", { input = "2 4 1 9" })
    cli.refuses("standard input: ", "check", { input = "" })
  end)
end)

describe("nqueens canonical", function()
  it("agrees with turning each board square by square", function()
    local boards, expected = oracle.search(7).solutions, {}
    for index, board in ipairs(boards) do
      expected[index] =
        { board = board, canonical = oracle.canonical(board), views = oracle.views(board) }
    end
    assert.same(
      expected,
      cli.json_lines(cli.output("canonical --json", { input = lines_of(boards) }))
    )
  end)

  it("prints the canonical form, or every view", function()
    local options = { input = "3 1 4 2" }
    assert.equal("2 4 1 3  # 2 views\n", cli.output("canonical", options))
    local views = "2 4 1 3  # view 1 of 2\n3 1 4 2  # view 2 of 2\n"
    assert.equal(views, cli.output("canonical --views", options))
    for _, arguments in ipairs({ "canonical --views", "canonical --views --draw" }) do
      assert.equal(
        "2 boards: 2 solutions\n",
        cli.output("check", { input = cli.output(arguments, options) })
      )
    end
  end)

  it("refuses a repeated column before printing anything", function()
    local message = "board 2 cannot be turned, as rows 1 and 4 both use column 2"
    cli.refuses(message, "canonical", { input = "2 4 1 3\n2 4 1 2\n" })
  end)
end)
