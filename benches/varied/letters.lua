local scale = 100
local alphabet, pieces, state = {}, {}, 1
for _, code in utf8.codes("aéñøπжz ") do alphabet[#alphabet + 1] = utf8.char(code) end
for i = 1, 15000 * scale do
  state = (state * 75 + 74) % 65537
  pieces[i] = alphabet[state % 8 + 1]
end
local s, letters, same = table.concat(pieces), {}, 0
for _, code in utf8.codes(s) do letters[#letters + 1] = utf8.char(code) end
local n = #letters
for i = 1, n do
  if letters[i] == letters[n + 1 - i] then same = same + 1 end
end
print(same)
