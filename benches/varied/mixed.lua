local scale = 100
local bounces = 0
for _ = 1, 200 * scale do
  local x, y, vx, vy = 0, 100, 2, 0
  for _ = 1, 400 do
    vy = vy - 0.25
    x = x + vx
    y = y + vy
    if y < 0 then y = 0; vy = -vy * 0.75; bounces = bounces + 1 end
    if x > 300 then x = 300; vx = -vx / 2 end
  end
end
print(bounces)
