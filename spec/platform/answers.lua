-- Prints the answer to every sample call, for comparing one platform with another.
local bad_values = require("spec.support.bad_values")
local calls = require("spec.support.calls")

for _, sample in ipairs(calls) do
  local answer = { assert(bad_values.try(sample, sample.arguments())) }
  -- The list of kernels is the one answer that depends on the processor.
  print(sample.name, sample.name == "kernels" or bad_values.show(answer))
end
