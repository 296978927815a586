local scale = 100
local sin, cos, exp, abs, floor, sqrt, total = math.sin, math.cos, math.exp, math.abs, math.floor, math.sqrt, 0
for x = 0, 10 * scale, 0.000244140625 do
  local height = sin(x) * exp(-x / 500) + cos(x * 3) ^ 2
  if abs(height) > 1 then total = total + floor(height * 10) else total = total + floor(sqrt(x)) end
end
print(total // 1000)
