local scale = 100
local a = ("the quick brown fox jumps over the lazy dog"):rep(3)
local b = ("a quack brawn fix jumped over my hazy frog"):rep(3)
local sub, total = string.sub, 0
local function least(p, q) if p < q then return p else return q end end
for _ = 1, scale do
  local cost = {}
  for i = 0, #a do
    cost[i] = {}
    for j = 0, #b do
      if i == 0 or j == 0 then cost[i][j] = i + j
      elseif sub(a, i, i) == sub(b, j, j) then cost[i][j] = cost[i - 1][j - 1]
      else cost[i][j] = 1 + least(cost[i - 1][j - 1], least(cost[i - 1][j], cost[i][j - 1])) end
    end
  end
  total = total + cost[#a][#b]
end
print(total)
