local nqueens = require("nqueens")
local parts = require("nqueens.parts")
local published = require("spec.support.published")

local function split(n, count, options)
  local list = {}
  options = options or {}
  for part = 1, count do
    options.part, options.parts = part, count
    list[part] = nqueens.count(n, options)
  end
  return list
end

local function lines_of(list)
  local lines = {}
  for i, part in ipairs(list) do
    lines[i] = parts.encode(part) .. "\n"
  end
  return table.concat(lines)
end

local function with(part, changes)
  for field, value in pairs(part) do
    changes[field] = changes[field] or value
  end
  return changes
end

local function refusal(result, message)
  assert.is_nil(result)
  return message
end

describe("count in parts #threads", function()
  it("adds up to the published counts, however it is divided", function()
    for n = 1, 14 do
      for _, count in ipairs({ 1, 2, 7, 64, 1000 }) do
        local expected = { total = published.total[n], distinct = published.distinct[n] }
        assert.same(expected, parts.merge(split(n, count)))
      end
    end
  end)

  it("gives the same parts on every kernel and thread count", function()
    local expected = split(13, 5)
    for threads, kernel in ipairs(nqueens.kernels()) do
      assert.same(expected, split(13, 5, { kernel = kernel, threads = threads }))
    end
  end)

  it("shares out the symmetric solutions too", function()
    for _, part in ipairs(split(14, 4)) do
      assert.is_true(part.half_turn > 0 and part.half_turn < 210) -- of 420
    end
  end)

  it("has empty parts when there are more parts than tasks", function()
    local part = nqueens.count(8, { part = 1, parts = 1000000000 })
    assert.same({ 0, 0, 0 }, { part.total, part.half_turn, part.quarter_turn })
  end)

  it("refuses a part that does not exist, and an unknown scheme", function()
    local function fails(options, text)
      assert.error_matches(function()
        nqueens.count(8, options)
      end, text, 1, true)
    end
    fails({ part = 1 }, "parts must be an integer from 1 to 1000000000, got nil")
    fails({ parts = 4 }, "part must be an integer from 1 to 4, got nil")
    fails({ part = 5, parts = 4 }, "part must be an integer from 1 to 4, got 5")
    fails({ scheme = "rows" }, 'scheme must be "halves-1", "halves-2" or "rows-1", got "rows"')
  end)
end)

describe("a position in parts #threads", function()
  local POSITION = { queens = { { 2, 5 } }, blocked = { { 7, 7 }, { 1, 1 } } }

  it("adds up to its completions under every scheme", function()
    local listed = 0
    for _ in nqueens.solutions(13, POSITION) do
      listed = listed + 1
    end
    for _, scheme in ipairs({ "halves-1", "halves-2", "rows-1" }) do
      for _, count in ipairs({ 1, 7, 64 }) do
        local list = split(13, count, with(POSITION, { scheme = scheme }))
        assert.same({ total = listed }, parts.merge(assert(parts.read(lines_of(list)))))
      end
    end
  end)

  it("is joined when it is open, and backtracked when it is tight", function()
    local function scheme(n, options)
      return nqueens.count(n, with(options, { part = 1, parts = 1000000000 })).scheme
    end
    assert.equal("halves-2", scheme(16, { blocked = { { 1, 2 } } }))
    assert.equal("halves-2", scheme(16, { queens = { { 16, 3 } } }))
    local queens = {}
    for row, column in ipairs(nqueens.solve(28, { seed = 1 })) do
      queens[#queens + 1] = row % 2 == 0 and { row, column } or nil
    end
    assert.equal("rows-1", scheme(28, { queens = queens }))
  end)

  it("has a record of version 2 that names its open squares", function()
    local part = nqueens.count(4, { queens = { { 1, 2 } }, part = 1, parts = 1 })
    local line = '{"format":"nqueens-part","version":2,"n":4,"part":1,"parts":1,"scheme":"rows-1",'
      .. '"position":"2/8/5/d","total":"1","checksum":"%s"}'
    assert.equal(line:format("a9566cb6"), parts.encode(part))
    assert.same(part, parts.decode(parts.encode(part)))
    for _, position in ipairs({ "2/8/5", "2/8//d", '2/8/5/"', 7, false }) do
      assert.error_matches(function()
        parts.encode({ n = 4, part = 1, parts = 1, scheme = "rows-1", position = position })
      end, "position must be 4 rows of hex digits")
    end
  end)

  it("merges only with parts that have the same open squares", function()
    local function half(part, options)
      return nqueens.count(4, with(options, { part = part, parts = 2, scheme = "rows-1" }))
    end
    local first = half(1, { queens = { { 1, 2 } } })
    local same = half(2, { queens = { { 1, 2 } }, blocked = { { 2, 2 } } })
    assert.same({ total = 1 }, parts.merge({ first, same }))
    for _, other in ipairs({ half(2, {}), half(2, { queens = { { 1, 3 } } }) }) do
      assert.matches("one has position = 2/8/5/d", refusal(parts.merge({ first, other })))
    end
  end)
end)

-- These files were written by earlier releases. Never change them: add new ones beside them.
describe("records stored by earlier releases #threads", function()
  local function stored(name)
    local file <close> = assert(io.open("spec/fixtures/records/" .. name))
    local text = file:read("a")
    local list, notes = parts.read(text)
    assert.same({}, notes)
    return list
  end

  it("merge to the published count", function()
    local expected = { total = 95815104, distinct = 11977939 }
    assert.same(expected, parts.merge(stored("version-1-n17.jsonl")))
  end)

  for _, name in ipairs({ "version-1-samples.jsonl", "version-2-samples.jsonl" }) do
    it("hold what their scheme still gives, in " .. name, function()
      local list = stored(name)
      assert.is_true(#list > 10)
      for _, part in ipairs(list) do
        local options = { part = part.part, parts = part.parts, scheme = part.scheme, blocked = {} }
        local row = 0
        for digits in (part.position or ""):gmatch("%x+") do
          row = row + 1
          for column = 1, part.n do
            local is_blocked = tonumber(digits, 16) >> column - 1 & 1 == 0
            options.blocked[#options.blocked + 1] = is_blocked and { row, column } or nil
          end
        end
        assert.same(part, nqueens.count(part.n, options))
      end
    end)
  end
end)

describe("a record", function()
  local part = {
    n = 28,
    part = 3,
    parts = 64,
    scheme = "halves-1",
    total = math.maxinteger,
    half_turn = 40,
    quarter_turn = 2,
  }
  local line = parts.encode(part)

  it("is JSON with counts as strings, under the checksum that zlib gives", function()
    assert.equal(
      '{"format":"nqueens-part","version":1,"n":28,"part":3,"parts":64,"scheme":"halves-1",'
        .. '"total":"9223372036854775807",'
        .. '"half_turn":"40","quarter_turn":"2","checksum":"4a23d04f"}',
      line
    )
    assert.same(part, parts.decode(line))
  end)

  it("survives a JSON tool", function()
    local json = require("dkjson")
    local indented = json.encode(json.decode(line), { indent = true })
    assert.same(part, parts.decode(indented))
    assert.same({ part, part }, (parts.read("\u{feff}" .. indented .. "\r\n\r\n" .. line)))
  end)

  it("is never read as something else after any one byte is changed or lost", function()
    for at = 1, #line do
      for _, byte in ipairs({ "", "0", "7", "a", " ", '"', "}", "\0", "\255" }) do
        local damaged = line:sub(1, at - 1) .. byte .. line:sub(at + 1)
        if damaged ~= line then
          assert.is_string(refusal(parts.decode(damaged)))
        end
      end
    end
  end)

  it("is left out with a note wherever it is cut short", function()
    for length = 1, #line - 1 do
      for _, gap in ipairs({ "", "\n", "\0\0\0" }) do
        local list, notes = parts.read("\n" .. line:sub(1, length) .. gap .. line)
        assert.same({ part }, list)
        assert.same({ "line 2 is left out: it is not a whole count record" }, notes)
      end
    end
  end)

  it("says when it is from a later release", function()
    local later = line:gsub('"version":1', '"version":3')
    assert.equal(
      "it has version 3, and this release reads only up to version 2",
      refusal(parts.decode(later))
    )
  end)

  it("is told apart from other text", function()
    assert.equal(
      "line 2 is not a count record: remove it, as the file may hold only records",
      refusal(parts.read(line .. "\nmilk\neggs\n"))
    )
    assert.equal("line 1 is not a count record", refusal(parts.read('{"n":8,"total":92}')))
  end)

  it("is made only of a part", function()
    assert.error_matches(function()
      parts.encode(nqueens.count(8))
    end, "nqueens.parts.encode: part.scheme must be")
    assert.error_matches(function()
      parts.encode(with(part, { total = 1.5 }))
    end, "total must be an integer, 0 or more")
  end)
end)

describe("merge", function()
  local function changed(changes)
    local list = split(10, 8)
    list[#list + 1] = with(list[3], changes)
    return list
  end

  it("takes parts in any order, and repeats", function()
    local list = changed({})
    list[1], list[8] = list[8], list[1]
    assert.same({ total = 724, distinct = 92 }, parts.merge(assert(parts.read(lines_of(list)))))
  end)

  it("names the missing parts", function()
    local list = split(10, 8)
    assert.equal(
      "5 of 8 parts are missing: 1, 4-6, 8",
      refusal(parts.merge({ list[7], list[2], list[3] }))
    )
    assert.equal(
      "999999999 of 1000000000 parts are missing: 2-1000000000",
      refusal(parts.merge({ with(list[1], { parts = 1000000000 }) }))
    )
    assert.equal("there are no parts to merge", refusal(parts.merge({})))
  end)

  it("refuses parts that disagree, or are from another count", function()
    assert.matches(
      "two copies of part 3 disagree: total is",
      refusal(parts.merge(changed({ total = 9999 })))
    )
    assert.matches("one has n = 10, and another n = 9", refusal(parts.merge(changed({ n = 9 }))))
    assert.matches("parts = 8, and another parts = 9", refusal(parts.merge(changed({ parts = 9 }))))
    assert.matches("another scheme = other", refusal(parts.merge(changed({ scheme = "other" }))))
  end)

  it("refuses sums that are impossible or too large", function()
    local list = split(10, 2)
    list[1].total = list[1].total + 1
    assert.matches("cannot all be right", refusal(parts.merge(list)))
    list[1].total = math.maxinteger
    assert.matches("more than a Lua integer can hold", refusal(parts.merge(list)))
  end)
end)

describe("parts.read, on records that something has changed", function()
  local part = require("nqueens").count(8, { part = 1, parts = 2 })
  local line = parts.encode(part)

  it("refuses a later version, but notes a damaged version number", function()
    local damaged = line:gsub('"version":1', '"version":3')
    local found, notes = parts.read(damaged)
    assert.same({ 0, 1 }, { #found, #notes })
    local refused, message = parts.read((damaged:gsub('%x+"}', '00000000"}')))
    assert.is_nil(refused)
    assert.matches("line 1 is from a later release", message)
  end)

  it("leaves out a line with a stray brace, in one note", function()
    for at = #'{"format":"nqueens-part",', #line - 2 do
      for _, brace in ipairs({ "{", "}" }) do
        local found, notes =
          parts.read(line:sub(1, at) .. brace .. line:sub(at + 1) .. "\n" .. line)
        assert.is_table(found, notes)
        assert.equal(1, #notes)
        assert.same(part, found[#found])
      end
    end
    assert.is_nil((parts.read("{{1,2},{3,4}}")))
  end)

  it("reads whole numbers written with a point", function()
    assert.same({ { part }, {} }, { parts.read((line:gsub(":(%d+)", ":%1.0"))) })
    assert.same({}, (parts.read((line:gsub('"n":8', '"n":8.05')))))
  end)

  it("says how to mend an array or a comment", function()
    assert.matches("JSON array", select(2, parts.read("[" .. line .. "]")))
    assert.matches("line 1 .* remove it", select(2, parts.read("# n = 8\n" .. line)))
  end)
end)
