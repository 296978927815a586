local scale = 100
local balls, abs = {}, math.abs
for k = 1, 500 do balls[k] = { x = k % 400, y = k % 300, vx = 3 * math.cos(k), vy = 3 * math.sin(k), hits = 0 } end
for _ = 1, 60 * scale do
  for i = 1, #balls do
    local b = balls[i]
    b.vy = b.vy + 0.125
    b.x, b.y = b.x + b.vx, b.y + b.vy
    if b.y > 300 then b.vy = -abs(b.vy); b.hits = b.hits + 1 end
    if b.x < 0 or b.x > 400 then b.vx = -b.vx end
  end
end
local total = 0
for _, ball in ipairs(balls) do total = total + ball.hits end
print(total // 100)
