local cli = require("spec.support.cli")
local nqueens = require("nqueens")
local parts = require("nqueens.parts")
local path = require("pl.path")
local stringx = require("pl.stringx")
local temp = require("spec.support.temp")

local THIRTEEN = "73712 solutions, 9233 distinct\n"

describe("nqueens count #threads", function()
  it("prints the total and the distinct solutions", function()
    assert.equal("92 solutions, 12 distinct\n", cli.output("count 8"))
    assert.equal("1 solution, 1 distinct\n", cli.output("count 1"))
    assert.equal(THIRTEEN, cli.output("count 13 --threads 2 --kernel portable"))
    assert.equal('{"n":8,"total":"92","distinct":"12"}\n', cli.output("count 8 --json"))
  end)

  it("exits with 1 for no solutions, and 3 on a timeout", function()
    assert.same(
      { status = 1, stdout = "0 solutions, 0 distinct\n", stderr = "" },
      cli.run("count 3")
    )
    local expected = { status = 3, stdout = "", stderr = "nqueens: timed out\n" }
    assert.same(expected, cli.run("count 27 --timeout 0.05"))
  end)

  it("exits with 0 for an empty part, which is a success", function()
    assert.equal("0", cli.json_lines(cli.output("count 8 --part 1/1000000"))[1].total)
  end)

  it("refuses a part that does not exist", function()
    cli.refuses("--part must look like 3/64, not '3'", "count 8 --part 3")
    cli.refuses("the I of --part I/K must be a whole number from 1 to 4", "count 8 --part 0/4")
    cli.refuses("the K of --part I/K", "count 8 --part 1/0")
    cli.refuses('scheme must be "halves-1"', "count 8 --part 1/2 --scheme old")
  end)
end)

describe("nqueens count, of a position in parts #threads", function()
  local COUNT = "nqueens count 12 --queen r1c2 --block r2c4"

  it("merges and resumes to the whole count", function()
    local whole = cli.shell(COUNT)
    assert.same(
      whole,
      cli.shell(("(%s --part 1/2; %s --part 2/2) | nqueens merge"):format(COUNT, COUNT))
    )
    local folder <close> = temp.folder()
    local file = folder:path("12.jsonl")
    local resume = COUNT .. " --resume " .. file
    assert.same(whole, cli.shell(resume))
    assert.same(whole, cli.shell(("sed -i 3,9d %s; %s"):format(file, resume)))
    for _, other in ipairs({ "count 12", "count 12 --queen r1c2" }) do
      cli.refuses("is from another count: it has position = 2/", other .. " --resume " .. file)
    end
  end)
end)

describe("nqueens merge #threads", function()
  local STORED = "spec/fixtures/records/version-1-n17.jsonl"

  it("adds up parts from files and from standard input", function()
    local script = "for i in 3 1 2 1; do nqueens count 13 --part $i/3; done | nqueens merge"
    assert.same({ status = 0, stdout = THIRTEEN, stderr = "" }, cli.shell(script))
    assert.equal("95815104 solutions, 11977939 distinct\n", cli.output({ "merge", STORED, STORED }))
  end)

  it("names missing parts, damaged lines and other files", function()
    local line = cli.output("count 10 --part 2/4")
    cli.refuses("3 of 4 parts are missing: 1, 3-4", "merge", { input = line })
    local damaged = line:gsub('"total":"', "%01")
    cli.refuses(
      "line 2 is left out: its checksum does not match",
      "merge",
      { input = line .. damaged }
    )
    cli.refuses("from different counts", { "merge", STORED, "-" }, { input = line })
    cli.refuses("README.md: line 1 is not a count record", "merge README.md")
  end)

  it("gets the published total from GNU parallel, killed and resumed", function()
    local folder <close> = temp.folder()
    -- Part 7 kills parallel the first time that it runs.
    local result = cli.shell(
      [[
        export PARALLEL_HOME=$PWD
        job='if [ {} = 7 ] && mkdir killed 2>/dev/null; then kill -KILL $PARALLEL_PID; exit 1; fi
             nqueens count 14 --part {}/12 --threads 1'
        run() { seq 12 | parallel -j2 --joblog log --resume-failed "$job" >> parts.jsonl; }
        run 2>/dev/null
        nqueens merge parts.jsonl && exit 99
        run && nqueens merge parts.jsonl
      ]],
      { cwd = folder.root }
    )
    assert.matches("of 12 parts are missing", result.stderr)
    assert.same({ 0, "365596 solutions, 45752 distinct\n" }, { result.status, result.stdout })
  end)
end)

describe("nqueens count --resume #threads", function()
  local function resume(folder, n)
    return cli.run({ "count", n or 13, "--resume", folder:path("record") })
  end

  local function whole_record()
    local folder <close> = temp.folder()
    assert.same({ status = 0, stdout = THIRTEEN, stderr = "" }, resume(folder))
    return folder:read("record")
  end

  it("writes the lines that --part prints, and adds nothing to a finished file", function()
    local record = whole_record()
    assert.equal(cli.output("count 13 --part 5/16"), stringx.splitlines(record, true)[5])
    local folder <close> = temp.folder()
    folder:write("record", record)
    assert.equal(THIRTEEN, resume(folder).stdout)
    assert.equal(record, folder:read("record"))
  end)

  it("goes on from a file cut off anywhere, and only adds to it", function()
    local record = whole_record()
    local line_end = record:find("\n", 400, true)
    for _, length in ipairs({ 0, 1, 30, line_end - 2, line_end - 1, line_end, line_end + 70 }) do
      local folder <close> = temp.folder()
      folder:write("record", record:sub(1, length))
      assert.equal(THIRTEEN, resume(folder).stdout)
      assert.equal(record:sub(1, length), folder:read("record"):sub(1, length))
      assert.equal(16, stringx.count(folder:read("record"), "}"))
      assert.equal(THIRTEEN, cli.run({ "merge", folder:path("record") }).stdout)
    end
  end)

  it("goes on after a real kill", function()
    local folder <close> = temp.folder()
    local result = cli.shell(
      [[
        nqueens count 17 --resume record --threads 1 --kernel portable &
        until [ -s record ]; do sleep 0.01; done
        kill -KILL $!; wait
        nqueens count 17 --resume record
      ]],
      { cwd = folder.root }
    )
    assert.equal("95815104 solutions, 11977939 distinct\n", result.stdout)
  end)

  it("says after a timeout how much is saved", function()
    local folder <close> = temp.folder()
    local part = nqueens.count(8, { part = 1, parts = 1024 })
    part.n = 23 -- too large for another part to finish
    local line = parts.encode(part) .. "\n"
    folder:write("record", line)
    local result = cli.run("count 23 --resume record --timeout 0", { cwd = folder.root })
    assert.same({ 3, "", line }, { result.status, result.stdout, folder:read("record") })
    assert.matches("timed out; record holds 1 of 1024 parts", result.stderr)
  end)

  it("counts a damaged part again", function()
    local folder <close> = temp.folder()
    folder:write("record", (whole_record():gsub('"total":"', "%09", 1)))
    local result = resume(folder)
    assert.equal(THIRTEEN, result.stdout)
    assert.matches("line 1 is left out: its checksum does not match its values", result.stderr)
  end)

  it("leaves any other file as it is", function()
    for contents, message in pairs({
      ["shopping\n"] = "line 1 is not a count record",
      ["\0\0\0\0"] = "is not a count record",
      ['{\n  "name": "mine"\n}\n'] = "line 1 is not a count record",
      [whole_record() .. "a note\n"] = "line 17 is not a count record",
      [cli.output("count 12 --part 1/16")] = "it has n = 12, and this one n = 13",
      [cli.output("count 13 --part 1/5")] = "it has parts = 5, and this one parts = 16",
      ["\xFF\xFE" .. whole_record():gsub(".", "%0\0")] = "is UTF-16",
    }) do
      local folder <close> = temp.folder()
      cli.refuses(message, { "count", 13, "--resume", folder:write("record", contents) })
      assert.equal(contents, folder:read("record"))
    end
  end)

  it("leaves no file behind when it refuses an option", function()
    local folder <close> = temp.folder()
    local record = folder:write("other", "") .. ".jsonl"
    cli.refuses("scheme must be", { "count", 13, "--resume", record, "--scheme", "bad" })
    assert.is_falsy(path.exists(record))
  end)

  it("fails before counting if it cannot write", function()
    cli.refuses("cannot write /no/such/folder", "count 27 --resume /no/such/folder/record")
    assert.is_falsy(path.exists("/no/such/folder"))
  end)
end)
