local scale = 100
local Spark = {}
Spark.__index = Spark
function Spark:isdead() return self.life <= 0 end
local sparks, landed = {}, 0
for frame = 1, 40 * scale do
  for k = 1, 10 do
    local vx, vy = 2 * math.cos(frame + k), 2 * math.sin(frame + k)
    sparks[#sparks + 1] = setmetatable({ x = 0, y = 0, vx = vx, vy = vy, life = 60 }, Spark)
  end
  for i = #sparks, 1, -1 do
    local s = sparks[i]
    s.vy = s.vy + 0.05
    s.x, s.y = s.x + s.vx, s.y + s.vy
    s.life = s.life - 1
    if s:isdead() then
      if s.y > 50 then landed = landed + 1 end
      table.remove(sparks, i)
    end
  end
end
print(landed)
