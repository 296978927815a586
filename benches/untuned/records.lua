local scale = 100
local total = 0
for i = 1, 4000 * scale do
  local row = "pupil" .. i .. "," .. (i % 7 + 11) .. "," .. (i * 37 % 101)
  local parts = {}
  for part in row:gmatch("[^,]+") do parts[#parts + 1] = part end
  if parts[1]:sub(-1) ~= "3" then total = total + tonumber(parts[2]) * tonumber(parts[3]) end
end
print(total)
