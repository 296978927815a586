local scale = 100
local sqrt, pos, vel = math.sqrt, {}, {}
local function pull(x, y, z, mass)
  local d = sqrt(x * x + y * y + z * z)
  local f = mass / (d * d * d)
  return x * f, y * f, z * f
end
for k = 1, 12 do pos[k] = { k * 1.5, 0, k / 50 }; vel[k] = { 0, 1 / sqrt(k * 1.5), 0 } end
for _ = 1, 200 * scale do
  for i = 1, 12 do
    local p, v = pos[i], vel[i]
    local ax, ay, az = pull(-p[1], -p[2], -p[3], 1)
    for j = 1, 12 do
      if j ~= i then
        local q = pos[j]
        local x, y, z = pull(q[1] - p[1], q[2] - p[2], q[3] - p[3], 0.00001)
        ax, ay, az = ax + x, ay + y, az + z
      end
    end
    v[1], v[2], v[3] = v[1] + ax * 0.01, v[2] + ay * 0.01, v[3] + az * 0.01
  end
  for i = 1, 12 do
    local p, v = pos[i], vel[i]
    p[1], p[2], p[3] = p[1] + v[1] * 0.01, p[2] + v[2] * 0.01, p[3] + v[3] * 0.01
  end
end
local p = pos[12]
print(math.floor(sqrt(p[1] ^ 2 + p[2] ^ 2 + p[3] ^ 2) * 100))
