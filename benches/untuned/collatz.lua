local scale = 100
local longest = 0
for start = 1, 1500 * scale do
  local n, steps = start, 0
  while n ~= 1 do
    if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end
    steps = steps + 1
  end
  longest = math.max(longest, steps)
end
print(longest)
