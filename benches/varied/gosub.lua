local scale = 100
local best, n, steps = 0, 0, 0
local function advance() if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end end
local function chain()
  steps = 0
  while n ~= 1 do advance(); steps = steps + 1 end
end
for start = 1, 1000 * scale do
  n = start
  chain()
  if steps > best then best = steps end
end
print(best)
