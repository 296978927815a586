local scale = 100
local function product(p, q)
  local size, result = #p, {}
  for i = 1, size do
    result[i] = {}
    for j = 1, size do
      local sum = 0
      for k = 1, size do sum = sum + p[i][k] * q[k][j] end
      result[i][j] = sum
    end
  end
  return result
end
local n, a, total = 60, {}, 0
for r = 0, n - 1 do
  a[r + 1] = {}
  for c = 0, n - 1 do a[r + 1][c + 1] = ((r * 7 + c * 3) % 11) / 300 end
end
for pass = 1, scale do total = total + product(a, a)[pass % n + 1][6] end
print(math.floor(total * 1000))
