-- Compiles and runs seeded random programs, of which every other one is spoilt, and prints a line for each.
-- random/programs.txt is the output of
--   lua5.2 -e 'require("random_programs")(600)'
local show = require("show")

local seed = 1
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function pick(list) return list[random(#list)] end

local grammar = {
  name = { "a", "b", "c", "d", "g" },
  number = { "0", "1", "2", "3", "7", "-1", "0.5", "0x10", "1e2", "0x.8p+1", "2147483647", "1e300" },
  text = { "'x'", '"3"', "[[y]]", "'\\65\\z\n b'", "[=[\n[[]]]=]", "'\\x41\\\n'" },
  operator = { "+", "-", "*", "/", "%", "^", "==", "~=", "<", "<=", ">", ">=", "and", "or", "and", "or" },
  value = {
    "$name", "$name", "$name", "$number", "$number", "$text", "nil", "true", "false", "(...)", "o", "t.x", "t[1]",
  },
  expression = {
    "$value", "$value", "$value", "$expression $operator $expression", "$expression $operator\n$expression",
    "($expression)", "not $expression", "- $expression", "#$table", "$call", "$text .. $text", "o .. $value .. $text",
    "(function(a, ...) $block return $list end)($list)", "($table)[$number]",
  },
  list = { "$expression", "$expression, $list", "$call", "..." },
  table = { "{}", "{ $list }", "{ x = $expression; [$text] = $expression, $list }" },
  call = { "note($list)", "note $text", "o:method($list)", "select('#', $list)", "pause($list)", "o($list)" },
  block = { "$statement", "$statement\n$block", "$statement $block", "$statement --[[\n]] $block" },
  statement = {
    "$call;", "$call;", "local $name = $expression;", "local $name, $name = $list;", "local $name;",
    "$name = $expression;", "$name, t.x, $name = $list;", "t[1], t = $expression, { 1, x = 2 };",
    "if $expression then $block end", "if $expression then $block elseif $expression then $block else $block end",
    "for $name = 1, 2 do $block end", "for $name = 1, 0, -0.5 do $block if $expression then break end end",
    "for $name, $name in ipairs { $value, $value } do $block end",
    "while fuel() and ($expression) do $block end", "repeat local $name = $value; $block until not fuel() or $name;",
    "for _ = 1, 2 do if $expression then goto next end do $block end ::next:: end",
    "do ::again:: local $name = $value; keep(function() return $name end) if fuel() and $value then goto again end end",
    "keep(function(...) $name = $expression; return $name, $name end);", "do $block end",
    "local function f($name, ...) $block return $list end note(pcall(f, $list));",
    "function t:m(...) $block return self == t, $list end note(t:m($list));",
  },
}

local function expand(symbol, depth)
  local choices = grammar[symbol]
  local choice = depth > 0 and pick(choices) or choices[random(math.min(#choices, symbol == "value" and 99 or 1))]
  return (choice:gsub("%$(%a+)", function(inner) return expand(inner, depth - 1) end))
end

local junk = {
  "\\", '"', "'", "[", "]", "=", "[[", "--", ".", "0x", "1", "e", "\n", "\r", "(", ")", " end ", "::", "-", "~",
}

local function spoil(source)
  local at = random(#source)
  return source:sub(1, at) .. pick(junk) .. (random(8) > 1 and source:sub(at + random(3)) or "")
end

-- Gives all that the program noted, and then what its closures hold, as one number.
local function run(source, mayNotEnd)
  local sum, fuel, kept = 0, 20, {}
  local function note(...)
    for byte in show(...):gmatch(".") do sum = (sum * 31 + byte:byte()) % 1000000007 end
    return ...
  end
  local function second(_, ...) return note(...) end
  -- Lua 5.2.4 crashes if __le yields.
  local events = { __index = { method = second }, __le = second }
  for event in ("add sub mul div mod pow unm concat lt call"):gmatch("%a+") do
    events["__" .. event] = function(_, other) return coroutine.yield(other) end
  end
  local environment = {
    note = note, pause = coroutine.yield, select = select, ipairs = ipairs, o = setmetatable({}, events), g = 5,
    pcall = function(...) return (pcall(...)) end,
    keep = function(f) kept[#kept + 1] = f end,
    fuel = function() fuel = fuel - 1 return fuel > 0 end,
  }
  local chunk, problem = load(source, "=program", "t", environment)
  if not chunk then return "refused " .. show(problem) end
  if mayNotEnd then return "accepted" end
  local function finish(thread, ok, ...)
    if ok and coroutine.status(thread) ~= "dead" then return finish(thread, coroutine.resume(thread, note(...))) end
    return ok and show(...) or show((...):match("^program:%d+: %a+ %a+ %a+"))
  end
  local ending = finish(coroutine.create(chunk), true, 4, 5)
  for i = 1, #kept do note(finish(coroutine.create(kept[i]), true, 6)) end
  return sum .. " " .. ending
end

-- More than 200 locals in all, though not in any one function.
local crowd = "do local " .. ("x, "):rep(120) .. "f; function f() local " .. ("x, "):rep(120) .. "y end end "

return function(count)
  for i = 1, count do
    local source = (i % 4 == 1 and crowd or "") .. "local a, b, c, d, t = 1, 2, 3, 4, { 8, x = 9 }\n"
      .. expand("block", 3 + i % 7)
    local loops = source:find("fuel") or source:find("for ")
    print(i % 2 == 0 and run(spoil(source), loops) or run(source))
  end
end
