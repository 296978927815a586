local scale = 100
local n, x, y, dx, dy = 100, {}, {}, {}, {}
for i = 0, n - 1 do
  x[i + 1], y[i + 1], dx[i + 1], dy[i + 1] = i * 37 % 300, i * 91 % 300, (i % 7 - 3) / 2, (i % 5 - 2) / 4
end
local touches = 0
for _ = 1, 10 * scale do
  for i = 1, n do
    x[i], y[i] = x[i] + dx[i], y[i] + dy[i]
    if x[i] < 0 or x[i] > 300 then dx[i] = -dx[i] end
    if y[i] < 0 or y[i] > 300 then dy[i] = -dy[i] end
    for j = 1, i - 1 do
      if math.sqrt((x[i] - x[j]) ^ 2 + (y[i] - y[j]) ^ 2) < 10.1 then touches = touches + 1 end
    end
  end
end
print(touches)
