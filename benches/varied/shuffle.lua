local scale = 100
local state, cards, total = 1, {}, 0
local function roll(sides) state = (state * 75 + 74) % 65537; return state % sides end
local function arrange(a)
  for i = 2, #a do
    local card, j = a[i], i
    repeat
      if a[j - 1] <= card then break end
      a[j] = a[j - 1]
      j = j - 1
    until j == 1
    a[j] = card
  end
end
for _ = 1, 3 * scale do
  for i = 1, 400 do cards[i] = roll(1000) end
  arrange(cards)
  total = total + cards[201]
end
print(total)
