-- A sum as an adder network: its weights are added in binary, and clauses compare the result's
-- bits with the bounds. The size is linear in the number of bits set in the weights.
local adders = {}

---Where the network goes. A literal is a variable, or its negative for "not".
---@class nqueens.export.Circuit
---@field clause fun(literals: integer[])
---@field adder fun(a: integer, b: integer, c?: integer): integer, integer the sum bit and the carry

---The same rule with positive weights, since -w x is w (not x) - w.
---@param sum nqueens.export.Sum
---@return integer[] literals
---@return integer[] weights
---@return integer least
---@return integer most
---@return integer total of the weights; `least` is at least 0, and `most` at most this
local function normalize(sum)
  local literals, weights, total, shift = {}, {}, 0, 0
  for place, variable in ipairs(sum.variables) do
    local weight = sum.weights[place]
    literals[place], weights[place] = weight > 0 and variable or -variable, math.abs(weight)
    total, shift = total + weights[place], shift - math.min(weight, 0)
  end
  local least = sum.at_least and math.max(sum.at_least + shift, 0) or 0
  local most = sum.at_most and math.min(sum.at_most + shift, total) or total
  if least == 0 then -- a lone bound becomes a lower one, which may turn out to be a clause
    for place, literal in ipairs(literals) do
      literals[place] = -literal
    end
    least, most = total - most, total
  end
  return literals, weights, least, most, total
end

---@param circuit nqueens.export.Circuit
---@param literals integer[]
---@param weights integer[]
---@param total integer
---@return table<integer, integer> bits the literal for each power of two; an absent one is false
---@return integer top the highest power of two
local function add_up(circuit, literals, weights, total)
  local bits, column, power = {}, {}, 1
  while power <= total do
    for place, weight in ipairs(weights) do
      if weight & power ~= 0 then
        column[#column + 1] = literals[place]
      end
    end
    -- The column is a queue, which keeps the network shallow.
    local carries, first = {}, 1
    while first < #column do
      local bit, carry = circuit.adder(column[first], column[first + 1], column[first + 2])
      first = math.min(first + 3, #column + 1)
      column[#column + 1], carries[#carries + 1] = bit, carry
    end
    bits[power], column, power = column[first], carries, power * 2
  end
  return bits, power // 2
end

---Adds clauses for sum >= `least`: for each 1 bit of `least`, the sum has that bit, or a higher bit
---that `least` lacks.
---@param circuit nqueens.export.Circuit
---@param bits table<integer, integer>
---@param power integer the highest
---@param least integer
local function require_least(circuit, bits, power, least)
  local higher = {}
  while power > 0 do
    if least & power ~= 0 then
      local literals = { table.unpack(higher) }
      literals[#literals + 1] = bits[power]
      circuit.clause(literals)
    else
      higher[#higher + 1] = bits[power]
    end
    power = power // 2
  end
end

---Adds clauses for sum <= `most`: for each 0 bit of `most`, the sum lacks that bit, or lacks a
---higher bit that `most` has.
---@param circuit nqueens.export.Circuit
---@param bits table<integer, integer>
---@param power integer the highest
---@param most integer
local function require_most(circuit, bits, power, most)
  local higher = {}
  while power > 0 do
    if most & power ~= 0 then
      if not bits[power] then
        return
      end
      higher[#higher + 1] = -bits[power]
    elseif bits[power] then
      circuit.clause({ -bits[power], table.unpack(higher) })
    end
    power = power // 2
  end
end

---@param weights integer[]
---@param least integer
---@return boolean
local function each_reaches(weights, least)
  for _, weight in ipairs(weights) do
    if weight < least then
      return false
    end
  end
  return true
end

---@param circuit nqueens.export.Circuit
---@param sum nqueens.export.Sum
function adders.encode(circuit, sum)
  local literals, weights, least, most, total = normalize(sum)
  if least > most then
    circuit.clause({})
  elseif most == total and each_reaches(weights, least) then
    if least > 0 then
      circuit.clause(literals)
    end
  else
    local bits, top = add_up(circuit, literals, weights, total)
    require_least(circuit, bits, top, least)
    if most < total then
      require_most(circuit, bits, top, most)
    end
  end
end

return adders
