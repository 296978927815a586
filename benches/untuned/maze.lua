local scale = 100
local n, total = 80, 0
local moves = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
for turn = 1, scale do
  local steps = {}
  for x = 0, n - 1 do
    steps[x] = {}
    for y = 0, n - 1 do steps[x][y] = -1 end
  end
  steps[0][0] = 0
  local waiting, first = { { 0, 0 } }, 1
  while first <= #waiting do
    local here = waiting[first]
    first = first + 1
    for _, move in ipairs(moves) do
      local x, y = here[1] + move[1], here[2] + move[2]
      if x >= 0 and x < n and y >= 0 and y < n and steps[x][y] < 0 and (x * 7 + y * 13 + turn) % 11 ~= 0 then
        steps[x][y] = steps[here[1]][here[2]] + 1
        waiting[#waiting + 1] = { x, y }
      end
    end
  end
  total = total + steps[n - 1][n - 1]
end
print(total)
