local scale = 100
local function isprime(n)
  for d = 2, math.sqrt(n) do
    if math.floor(n / d) == n / d then return false end
  end
  return true
end
local found = 0
for n = 2, 3000 * scale do
  if isprime(n) then found = found + 1 end
end
print(found)
