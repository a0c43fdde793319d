-- Reads a linear expression, which both formats write in nearly the same way.
local terms = {}

---Terms as the file has them, and the bounds on their sum.
---@class nqueens.modelfile.Row
---@field line integer
---@field name? string
---@field variables (integer|false)[] false for a constant
---@field weights integer[] the digits of each term's number
---@field places table<integer, integer> its decimal places, where it has any
---@field has_constant? boolean
---@field lower? nqueens.modelfile.Number
---@field upper? nqueens.modelfile.Number

local STARTS_A_TERM = { sign = true, number = true, name = true, ["~"] = true }

---Reads terms for as long as they come. There may be none.
---@param scanner nqueens.modelfile.Scanner
---@param problem nqueens.modelfile.Problem
---@param is_opb? boolean whether `2*x`, `~x` and `2 x 3 y` are terms
---@return nqueens.modelfile.Row
function terms.read(scanner, problem, is_opb)
  local variables, weights, places, count = {}, {}, {}, 0
  local row = { line = scanner.line, variables = variables, weights = weights, places = places }
  local token, advance, numbers = scanner.token, scanner.advance, problem.numbers
  while token.sign or count == 0 and STARTS_A_TERM[token.kind] or is_opb and token.digits do
    local weight, has_number = 1, false
    count = count + 1
    while token.kind == "sign" do
      weight, token = weight * token.sign, advance()
    end
    if token.digits then
      if token.places > 0 then
        places[count] = token.places
      end
      weight, has_number, token = weight * token.digits, true, advance()
    end
    if is_opb and token.kind ~= "name" then
      if has_number and token.kind == "*" then
        has_number, token = false, advance()
      end
      if token.kind == "~" then -- w ~x is w - w x
        variables[count], weights[count], row.has_constant = false, weight, true
        count, places[count + 1] = count + 1, places[count]
        weight, has_number, token = -weight, false, advance()
      end
    end
    weights[count] = weight
    if token.kind == "name" then
      variables[count] = numbers[token.text] or problem:add_variable(token.text, scanner.line)
      token = advance()
    elseif has_number and (token.sign or not token.digits) then
      variables[count], row.has_constant = false, true
    else
      scanner:unexpected("a variable")
    end
  end
  return row
end

---Applies `subject RELATION value`, or if it is mirrored, `value RELATION subject`.
---@param subject { lower?: nqueens.modelfile.Number, upper?: nqueens.modelfile.Number }
---@param relation nqueens.modelfile.Token
---@param value nqueens.modelfile.Number
---@param is_mirrored? boolean
function terms.bound(subject, relation, value, is_mirrored)
  if relation.is_lower then
    subject[is_mirrored and "upper" or "lower"] = value
  end
  if relation.is_upper then
    subject[is_mirrored and "lower" or "upper"] = value
  end
end

return terms
