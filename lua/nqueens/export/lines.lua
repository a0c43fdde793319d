-- Collects millions of short lines without keeping a string for each.
local lines = {}

local BATCH = 4096

---@return fun(line: string) add
---@return fun(): string finish returns all the lines, each ended
function lines.collect()
  local batches, batch, count = {}, {}, 0
  local function flush()
    batch[count + 1] = ""
    batches[#batches + 1], count = table.concat(batch, "\n", 1, count + 1), 0
  end
  local function add(line)
    count = count + 1
    batch[count] = line
    if count == BATCH then
      flush()
    end
  end
  local function finish()
    flush()
    return table.concat(batches)
  end
  return add, finish
end

return lines
