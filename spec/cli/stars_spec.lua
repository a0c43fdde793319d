-- nqueens puzzle, with several stars.
local cli = require("spec.support.cli")
local temp = require("spec.support.temp")

local puzzle, json = cli.puzzle, cli.puzzle_json

-- Each row is a region. Two stars to a line fit an 8 by 8 board in just two ways.
local STRIPES = ("ABCDEFGH"):gsub(".", function(letter)
  return letter:rep(8) .. "\n"
end)

describe("nqueens puzzle --stars", function()
  local GENERATE, battle = "puzzle generate 10 --stars 2 --seed 1 ", nil

  setup(function()
    battle = cli.output(GENERATE)
  end)

  it("takes an address in place of a file", function()
    local address = "https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou"
    assert.equal(address .. "\n", cli.output({ "puzzle", "link", address }))
  end)

  it("takes the stars from the flag or the file, but not two numbers", function()
    local expected = { n = 8, stars = 2, total = "2", complete = true }
    assert.same(expected, json("count --stars 2", STRIPES))
    assert.same(expected, json("count", "8 8 2\n" .. STRIPES))
    assert.same(expected, json("count --stars 2", "8 8 2\n" .. STRIPES))
    cli.refuses(
      "is 3, but standard input says 2 stars",
      "puzzle solve --stars 3",
      { input = battle }
    )
    cli.refuses("from 1 to 16", "puzzle solve --example --stars 0")
  end)

  it("prints puzzles that read back with their stars, in every form", function()
    local expected = json("solve", battle)
    assert.same({ 2, "unique", 20 }, { expected.stars, expected.status, #expected.solutions[1] })
    assert.same(expected.solutions, json("solve", puzzle("link", battle).stdout).solutions)
    assert.same(expected.solutions, json("solve", puzzle("link --json", battle).stdout).solutions)
    local pair = cli.output(GENERATE .. "--count 2")
    local forms = { "--json", "--link", "--draw", "--link --json", "--draw --style walls" }
    for _, form in ipairs(forms) do
      local batch = cli.output(GENERATE .. "--count 2 " .. form)
      assert.same(puzzle("solve --each", pair), puzzle("solve --each", batch), form)
    end
  end)

  it("speaks of stars, never of queens", function()
    local folder <close> = temp.folder()
    local path = folder:write("battle.txt", battle)
    for arguments, input in pairs({
      ["solve --queen r1c1,r1c3,r1c5"] = "",
      ["explain"] = "",
      ["trace"] = "",
      ["hint"] = "",
      ["check"] = "r1c1 r1c2 r1c4",
      ["play"] = "r1c1 r1c2 r1c4\nboard\ncheck\nsolve\nreset\nhint\napply\ntrace\nnext 5\n",
    }) do
      local said = puzzle(arguments .. " " .. path, input).stdout:lower()
      assert.matches("star", said)
      assert.not_matches("queen", said)
    end
    assert.matches("30 sums of exactly 2,", puzzle("solve", battle).stdout)
  end)

  it("can be won by hints, and accepts its own answer", function()
    local folder <close> = temp.folder()
    local path = folder:write("battle.txt", battle)
    assert.matches("Solved!", puzzle("play " .. path, ("apply\n"):rep(150)).stdout)
    assert.equal(0, puzzle("check " .. path, puzzle("solve", battle).stdout).status)
  end)

  it("checks an answer that has a header, and an x for each star", function()
    local folder <close> = temp.folder()
    local rows = "-x-x----/-----x-x/-x-x----/-----x-x/x-x-----/----x-x-/x-x-----/----x-x-"
    local answer = "8 8 2\n" .. rows:gsub("[^/]", "%0 "):gsub("/", "\n")
    local path = folder:write("stripes.txt", STRIPES)
    assert.matches("^A solution", puzzle("check --stars 2 " .. path, answer).stdout)
  end)

  it("exports a model that Z3 finds unique too", function()
    local script = "nqueens puzzle export %s | z3 -in"
    assert.matches("^sat", cli.shell(script:format(""), { input = battle }).stdout)
    assert.matches("^unsat", cli.shell(script:format("--another"), { input = battle }).stdout)
  end)

  it("says why a link cannot hold a puzzle", function()
    local result = puzzle("link", "AAB/CCB/CCA")
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("\nnqueens: ", result.stderr) -- after the note on its pieces
  end)

  it("takes the default style by name", function()
    local drawn = cli.output(GENERATE .. "--draw")
    assert.equal(drawn, cli.output(GENERATE .. "--draw --style regions"))
  end)

  it("saves a booklet, or prints it alone", function()
    local folder <close> = temp.folder()
    local arguments = GENERATE .. "--style walls --booklet "
    assert.equal(battle, cli.output(arguments .. folder:path("a.html")))
    assert.equal(folder:read("a.html"), cli.output(arguments .. "-"))
    assert.equal(2, select(2, folder:read("a.html"):gsub("<svg", ""))) -- the puzzle and its answer
    assert.not_equal(folder:read("a.html"), cli.output(GENERATE .. "--booklet -"))
  end)
end)
