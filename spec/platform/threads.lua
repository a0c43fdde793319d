-- Checks what each system does in its own way: threads, the clock, vector code and unloading.
local nqueens = require("nqueens")

for _, kernel in ipairs(nqueens.kernels()) do
  local count = nqueens.count(14, { kernel = kernel, threads = 3 })
  assert(count.total == 365596 and count.distinct == 45752, kernel)
end
assert(select(2, nqueens.count(27, { threads = 2, timeout = 0.1 })) == "timeout")

-- Closing the state unloads the module while its workers run.
nqueens.count(27, {
  threads = 2,
  progress = function()
    os.exit(true, true)
  end,
})
