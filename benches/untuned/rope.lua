local scale = 100
local Bob, Link = {}, {}
Bob.__index, Link.__index = Bob, Link
function Bob:push(x, y) self.fx, self.fy = self.fx + x, self.fy + y end
function Bob:move()
  self.vx, self.vy = (self.vx + self.fx) * 0.98, (self.vy + self.fy) * 0.98
  self.x, self.y = self.x + self.vx, self.y + self.vy
  self.fx, self.fy = 0, 0.1
end
function Link:pull()
  local x, y = self.b.x - self.a.x, self.b.y - self.a.y
  local size = math.sqrt(x * x + y * y)
  local k = (size - 10) * 0.2 / size
  self.a:push(x * k, y * k)
  self.b:push(-x * k, -y * k)
end
local bobs, links = {}, {}
for i = 1, 50 do
  bobs[i] = setmetatable({ x = (i - 1) * 10, y = 0, vx = 0, vy = 0, fx = 0, fy = 0 }, Bob)
  if i > 1 then links[i - 1] = setmetatable({ a = bobs[i - 1], b = bobs[i] }, Link) end
end
for _ = 1, 300 * scale do
  for _, link in ipairs(links) do link:pull() end
  for i = 2, 50 do bobs[i]:move() end
end
print(math.floor(bobs[50].y + 0.25))
