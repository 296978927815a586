local scale = 100
local n, total, moves = 300, 0, { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
for _ = 1, scale // 10 do
  local steps = {}
  for x = 1, n do steps[x] = {}; for y = 1, n do steps[x][y] = -1 end end
  steps[1][1] = 0
  local queue, first, last = { { 1, 1 } }, 1, 1
  while first <= last do
    local here = queue[first]
    queue[first], first = nil, first + 1
    for _, move in ipairs(moves) do
      local x, y = here[1] + move[1], here[2] + move[2]
      if x >= 1 and y >= 1 and x <= n and y <= n and steps[x][y] < 0 then
        steps[x][y] = steps[here[1]][here[2]] + 1
        last = last + 1
        queue[last] = { x, y }
      end
    end
  end
  total = total + steps[n][n]
end
print(total)
