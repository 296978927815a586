local scale = 100
local n, column, found, abs = 8, {}, 0, math.abs
local function safe(row, c)
  for p = 1, row - 1 do
    if column[p] == c or abs(column[p] - c) == row - p then return false end
  end
  return true
end
local function place(row)
  if row > n then found = found + 1; return end
  for c = 0, n - 1 do
    if safe(row, c) then column[row] = c; place(row + 1) end
  end
end
for _ = 1, scale do place(1) end
print(found)
