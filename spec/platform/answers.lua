-- Prints the answer to every sample call, for comparing one platform with another.
local calls = require("spec.support.calls")
local hostile = require("spec.support.hostile")

for _, sample in ipairs(calls) do
  local answer = { assert(hostile.try(sample, sample.arguments())) }
  -- The list of kernels is the one answer that depends on the processor.
  print(sample.name, sample.name == "kernels" or hostile.show(answer))
end
