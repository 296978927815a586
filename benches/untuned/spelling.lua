local scale = 100
local function distance(a, b)
  local d = {}
  for i = 0, #a do d[i] = { [0] = i } end
  for j = 0, #b do d[0][j] = j end
  for i = 1, #a do
    for j = 1, #b do
      local cost = 1
      if a:sub(i, i) == b:sub(j, j) then cost = 0 end
      d[i][j] = math.min(d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + cost)
    end
  end
  return d[#a][#b]
end
local words = { "acceleration", "velocity", "displacement", "momentum", "gravitational", "oscillation", "friction" }
local total = 0
for k = 1, 200 * scale do total = total + distance(words[k % 7 + 1], words[(k // 7) % 7 + 1]) end
print(total)
