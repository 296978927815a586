local scale = 100
local seen, state, repeats = {}, 1, 0
for _ = 1, 30000 * scale do
  state = (state * 1103 + 12345) % 1000003
  local bucket = state % 5000
  if seen[bucket] then seen[bucket] = seen[bucket] + 1; repeats = repeats + 1 else seen[bucket] = 1 end
end
print(repeats + seen[42])
