local scale = 100
local n = 60
local plate, before = {}, {}
for r = 1, n do
  plate[r], before[r] = {}, {}
  for c = 1, n do plate[r][c] = r == 1 and 100 or 0 end
end
for _ = 1, 15 * scale do
  for r = 1, n do table.move(plate[r], 1, n, 1, before[r]) end
  for r = 2, n - 1 do
    for c = 2, n - 1 do
      plate[r][c] = (before[r - 1][c] + before[r + 1][c] + before[r][c - 1] + before[r][c + 1]) / 4
    end
  end
end
print(math.floor(plate[11][31] * 1000))
