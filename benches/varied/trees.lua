local scale = 100
local Tree = {}
Tree.__index = Tree
function Tree:count()
  if self.first == 0 then return 1 end
  return 1 + self.first:count() + self.second:count()
end
local function grow(depth)
  if depth == 0 then return setmetatable({ first = 0, second = 0 }, Tree) end
  return setmetatable({ first = grow(depth - 1), second = grow(depth - 1) }, Tree)
end
local total = 0
for _ = 1, scale do total = total + grow(13):count() end
print(total)
