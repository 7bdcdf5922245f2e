-- Checks everything, then writes: a script that failed midway would keep its writes.
-- ARGV: the number of guards; (key index, field, expected value) for each; then commands, each as
-- (name, key index, number of arguments, arguments...). batch.py says what each command does.
local at = 2
for _ = 1, tonumber(ARGV[1]) do
  if (redis.call('HGET', KEYS[tonumber(ARGV[at])], ARGV[at + 1]) or '') ~= ARGV[at + 2] then
    return 0
  end
  at = at + 3
end
local first = at

local NEEDS = {
  HSET = 'hash', HSETNX = 'hash', HINCRBY = 'hash', METER = 'hash', RELEASE = 'hash',
  RPUSH = 'list', SADD = 'set', SREM = 'set', ZADD = 'zset', ZREM = 'zset',
}
local kinds = {}
while at <= #ARGV do
  local name, key = ARGV[at], KEYS[tonumber(ARGV[at + 1])]
  local kind, needs = kinds[key] or redis.call('TYPE', key).ok, NEEDS[name]
  if (needs and kind ~= needs and kind ~= 'none') or (name == 'RENAME' and kind == 'none') then
    return redis.error_reply('WRONGTYPE ' .. key .. ' holds ' .. kind .. '; nothing was written')
  end
  if name == 'RENAME' then
    kinds[ARGV[at + 3]], kinds[key] = kind, 'none'
  else
    kinds[key] = needs or (name == 'SET' and 'string') or (name == 'UNLINK' and 'none') or kind
  end
  at = at + 3 + tonumber(ARGV[at + 2])
end

local function count(key, field, more)
  local held = tonumber(string.match(redis.call('HGET', key, field) or '', '^%d+$') or 0)
  local sum = math.max(0, math.min(held + more, 2 ^ 53))
  redis.call('HSET', key, field, string.format('%.0f', sum))
  return sum
end

local added = 0
at = first
while at <= #ARGV do
  local name, key = ARGV[at], KEYS[tonumber(ARGV[at + 1])]
  local last = at + 2 + tonumber(ARGV[at + 2])
  if name == 'HINCRBY' then
    count(key, ARGV[at + 3], tonumber(ARGV[last]))
  elseif name == 'METER' then
    count(key, ARGV[last], added)
  elseif name == 'RELEASE' then
    if count(key, ARGV[last], -1) == 0 then redis.call('UNLINK', key) end
  else
    local result = redis.call(name, key, unpack(ARGV, at + 3, last))
    if name == 'RENAME' then
      redis.call('PERSIST', ARGV[last])
    elseif name == 'RPUSH' or (name == 'HSETNX' and result == 1) then
      for place = at + 3, last do added = added + #ARGV[place] end
    end
  end
  at = last + 1
end
return 1
