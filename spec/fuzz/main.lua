-- Returns the harness's two functions for the target that NQUEENS_FUZZ names. If NQUEENS_FUZZ_SEEDS
-- names a folder, this instead writes the seeds and a dictionary there, and prints the runs.
--
-- A target has `check(input)`, which raises on a fault; `seeds()`; the `runs` of its short run; and
-- if its input ends in text, the byte that the text starts at, `text_start`.
package.path = "lua/?.lua;./?.lua;" .. package.path

local dir = require("pl.dir")
local texts = require("spec.support.texts")
local utils = require("pl.utils")

local name = assert(os.getenv("NQUEENS_FUZZ"), "NQUEENS_FUZZ must name a target")
local target = require("spec.fuzz.targets." .. name)

-- libFuzzer changes bytes, so half of the changes to a text are made to its words and lines.
local function mutate(input, seed)
  math.randomseed(seed)
  if target.text_start and math.random(2) == 1 then
    return input:sub(1, target.text_start - 1) .. texts.mutated({ input:sub(target.text_start) })
  end
end

local function escaped(character)
  return ("\\x%02X"):format(character:byte())
end

-- libFuzzer cannot see Lua compare strings, so it is told the short ones in the reader's source.
local function dictionary()
  local entries = {}
  for _, file in ipairs(target.text_start and dir.getallfiles("lua/nqueens/" .. name) or {}) do
    for literal in utils.readfile(file):gsub("%-%-[^\n]*", ""):gmatch('"([^"\n]*)"') do
      for word in literal:gmatch("[^,]+") do
        if #word <= 20 and not word:find("[%%\\]") then
          entries[#entries + 1] = ('"%s"\n'):format(word:gsub(".", escaped))
        end
      end
    end
  end
  table.sort(entries)
  return "# Words from the source\n" .. table.concat(entries)
end

local folder = os.getenv("NQUEENS_FUZZ_SEEDS")
if folder then
  assert(utils.writefile(folder .. "/dictionary", dictionary()))
  for index, seed in ipairs(target.seeds()) do
    assert(utils.writefile(("%s/seeds/%04d"):format(folder, index), seed, true))
  end
  print(target.runs)
  os.exit(true, true)
end

return target.check, mutate
