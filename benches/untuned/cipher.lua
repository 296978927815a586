local scale = 100
local plain, found = "the quick brown fox jumps over the lazy dog", 0
for turn = 1, 600 * scale do
  local letters = {}
  for i = 1, #plain do
    local c = plain:sub(i, i)
    if c >= "a" and c <= "z" then c = string.char((c:byte() - 97 + turn) % 26 + 97) end
    letters[i] = c
  end
  if table.concat(letters):upper():find("FOX", 1, true) then found = found + 1 end
end
print(found)
