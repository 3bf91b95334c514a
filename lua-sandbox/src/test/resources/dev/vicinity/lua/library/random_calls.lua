-- Prints seeded random calls of one area of the library, with their results. Each file in random/ is the output of
--   TZ=UTC lua5.2 -e 'require("random_calls")("AREA", 300)'
local show = require("show")

local state = 1
local function int(low, high)
  state = state * 16807 % 2147483647
  return low + math.floor(state / 2147483647 * (high - low + 1))
end

local function pick(list) return list[int(1, #list)] end

local function text(parts, most)
  local chosen = {}
  for i = 1, int(0, most) do chosen[i] = pick(parts) end
  return table.concat(chosen)
end

local function real()
  local kind = int(1, 6)
  if kind == 1 then return int(-1000, 1000) end
  if kind == 2 then return int(-100000, 100000) / pick { 2, 8, 10, 1000, 3, 7 } end
  if kind == 3 then return math.ldexp(int(1, 2e9) * 1048576 + int(0, 1048575), int(-1100, 960)) * pick { 1, -1 } end
  if kind == 4 then return tonumber(int(1, 99999) .. "e" .. int(-25, 25)) end
  if kind == 5 then return int(-2e9, 2e9) / 1000 end
  return pick { 0, 0.5, 2.5, 9.9999995, 999999.5, 1e-5, 0.0001, 2 ^ 31, 2 ^ 53, 2 ^ 63, 1 / 0, -1 / 0, 5e-324, 1e100 }
end

-- The position and the name of the function are left out of a message, as they depend on how it was called.
local function outcome(ok, ...)
  return ok and show(...) or "error " .. show(((...):gsub("^.-:%d+: ", ""):gsub(" to '[%w_.?]+' %(", " (")))
end

local function try(name, call, ...)
  print(name .. "(" .. show(...) .. ") -> " .. outcome(pcall(call, ...)))
end

local areas = {}

function areas.format()
  local letter = pick { "d", "i", "u", "o", "x", "X", "e", "E", "f", "g", "G", "a", "A", "c", "s", "q", "y" }
  local spec = text({ "-", "+", " ", "#", "0" }, 3) .. pick { "", "", int(1, 25) }
    .. pick { "", "", ".", "." .. int(0, 20) }
  local value = real()
  if letter == "s" or letter == "q" then value = text({ "a", "é", "\n", "\r", "1", '"', "\\", "\127" }, 6) end
  if letter == "c" then value = int(0, 255) end
  try("format", string.format, "<%" .. spec .. letter .. "%%>", value)
end

local subjectParts = { "a", "a", "b", "c", "1", " ", "(", ")", ",", "A", "\0", "é", "]", "-", "^", "%" }
local patternParts = { "a", "a", "b", ".", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%x", "%c", "%G", "[ab]", "[^,]",
  "[a-c1]", "[%d-]", "[]a]", "[^]]", "*", "*", "+", "-", "?", "(", ")", "(.)", "(%a*)", "()", "%1", "%2", "%b()",
  "%f[%w]", "%f[%z]", "^", "$", "%", "[", "]", "%b", "%f", "\0", "é" }

local function allMatches(subject, pattern)
  local found = {}
  for first, second in subject:gmatch(pattern) do found[#found + 1] = show(first, second) end
  return table.concat(found, "; ")
end

function areas.patterns()
  local subject, pattern, kind = text(subjectParts, 10), text(patternParts, 4), int(1, 5)
  if kind == 1 then try("find", string.find, subject, pattern, int(-6, 6), int(1, 5) == 1) end
  if kind == 2 then try("match", string.match, subject, pattern, int(-12, 4)) end
  if kind == 3 then try("gmatch", allMatches, subject, pattern) end
  if kind == 4 then
    local template = text({ "x", "x", "%0", "%1", "%1", "%2", "%%", "%" }, 2)
    try("gsub", string.gsub, subject, pattern, template, pick { 99, 99, 0, 1, 2, -1 })
  end
  if kind == 5 then
    try("gsub", string.gsub, subject, pattern, pick { show, { a = 0.1, b = false, c = true, [2] = "two" } })
  end
end

function areas.strings()
  local subject, name = text(subjectParts, 8), pick { "sub", "byte", "rep", "upper", "lower", "reverse", "len", "<" }
  if name == "<" then
    try(name, function(a, b) return a < b, a <= b, a > b end, subject, text(subjectParts, 2))
  else
    try(name, string[name], subject, int(-6, 6), int(-10, 10))
  end
end

local numeralParts = { "0", "1", "7", "9", "12", ".", ".", "e", "E", "-", "+", " ", "\t", "\n", "0x", "f", "p", "d",
  "inf", "nan", "\0", "z" }

function areas.numbers()
  local kind, number = int(1, 4), real()
  -- Whole numbers of 15 and 16 digits print in full here, on purpose.
  if kind == 1 and (math.abs(number) < 1e14 or math.abs(number) > 2 ^ 53) then
    try("text", function(x) return tostring(x), x .. "", "<" .. x .. ">", table.concat { x } end, number)
  end
  if kind == 2 then try("tonumber", tonumber, text(numeralParts, 5)) end
  if kind == 3 then try("tonumber", tonumber, text(numeralParts, 3), int(1, 37)) end
  if kind == 4 then try("add", function(x) return x + 1, -x, 2 * x end, text(numeralParts, 3)) end
end

function areas.math()
  local name = pick { "abs", "ceil", "floor", "sqrt", "fmod", "modf", "frexp", "ldexp", "min", "max", "deg", "rad", "%",
    "/", "^", "log", "log10", "exp", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh" }
  local operators = { ["%"] = function(x, y) return x % y end, ["/"] = function(x, y) return x / y end,
    ["^"] = function(x, y) return x ^ y end }
  local call = operators[name] or math[name]
  -- The last bit of a transcendental function differs between C libraries.
  local function rounded(...)
    local first, second = call(...)
    return tonumber(string.format("%.10g", first)) or first, second
  end
  try(name, rounded, real(), name == "ldexp" and int(-1100, 1100) or real())
end

function areas.bit32()
  local name = pick { "band", "bor", "bxor", "btest", "bnot", "lshift", "rshift", "arshift", "lrotate", "rrotate",
    "extract", "replace" }
  local function bits() return int(-2e9, 2e9) * pick { 1, 1, 2, 1000, 0.5, 1e-9 } end
  if name == "replace" then
    try(name, bit32.replace, bits(), bits(), int(-1, 32), int(0, 20))
  else
    try(name, bit32[name], bits(), name:find("^b") and bits() or int(-40, 40), int(0, 20))
  end
end

-- Fills a list out of order, which spreads it over a table's array and hash parts.
local function scattered(...)
  local items, list, places = { ... }, {}, {}
  for i = 1, #items do table.insert(places, int(1, i), i) end
  for _, place in ipairs(places) do list[place] = items[place] end
  return list
end

function areas.tables()
  local items, i, j = {}, int(-1, 9), int(-1, 9)
  for n = 1, int(0, 12) do items[n] = int(0, 40) / 4 end
  local name = pick { "sort", "insert", "remove", "concat", "unpack" }
  local arguments = { sort = { pick { function(a, b) return a > b end, false } or nil }, insert = { i, "x" },
    remove = { math.min(math.max(i, 1), #items + 1) }, concat = { "-", i, j }, unpack = { i, j } }
  try(name .. " " .. i .. " " .. j, function(...)
    local list = scattered(...)
    return show(table[name](list, table.unpack(arguments[name]))), table.unpack(list)
  end, table.unpack(items))
end

local store = {}
function areas.storage()
  local key = pick { int(1, 40), int(-5, 300), "k" .. int(1, 20), int(1, 9) / 4, string.rep("long", 10) .. int(1, 9) }
  store[key] = ({ int(1, 9), tostring(int(1, 9)), "-", false })[int(1, 6)]
  local count, strings = 0, 0
  for other, value in pairs(store) do
    count, strings = count + 1, strings + (type(value) == "string" and 1 or 0)
    if value == 9 then store[other] = nil end
  end
  print(show(key, store[key], count, strings))
end

-- Tables with holes, made in each way, and then added to.
function areas.borders()
  local items = {}
  for i = 1, int(0, pick { 6, 20, 120 }) do items[i] = pick { "1", "1", "1", "nil" } end
  local source = pick { "return { %s }", "return { n = 0, %s }", "return table.pack(%s)",
    "return (function(...) return { ... } end)(%s)", "return (function(...) return { 1, ... } end)(%s)" }
  local list = load(source:format(table.concat(items, ", ")))()
  local lengths = { #list }
  for i = 2, int(1, 12) do
    list[pick { "k" .. i, int(1, #items + 12), #list + 1 }] = true
    lengths[i] = #list
  end
  print(table.concat(lengths, " "))
end

-- Each key is met once, whichever keys are cleared or changed on the way.
function areas.traversals()
  local all, fates = {}, {}
  for _ = 1, int(0, pick { 10, 100, 400 }) do
    local key = pick { int(1, 50), int(-300, 300), "k" .. int(1, 99), int(1, 99) / 8, 2 ^ 53 - int(0, 9), {}, true }
    all[key], fates[key] = 1, int(1, 4)
  end
  local met, sum = 0, 0
  for key in pairs(all) do
    met = met + 1
    if fates[key] < 4 then all[key] = nil end
    if fates[key] > 2 then all[key] = fates[key] end
  end
  for _, value in pairs(all) do sum = sum + value end
  print(met .. " " .. sum)
end

function areas.dates()
  local letters, time = "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%", int(-2e9, 2e9) * 2
  local at = int(1, #letters)
  try("date", function(format)
    local fields = os.date("!*t", time)
    return os.date(format, time), fields.year, fields.month, fields.day, fields.wday, fields.yday, fields.isdst
  end, "!%" .. pick { "", "", "", "", "E", "O" } .. letters:sub(at, at), time)
  try("time", function(year, month, day, hour)
    return os.date("%F", os.time { year = year, month = month, day = day, hour = hour, min = 61 })
  end, int(2015, 2030), int(-20, 30), int(-50, 400), 12 + 24 * int(-2, 2))
end

return function(area, count)
  state = 20240229
  for _ = 1, count do areas[area]() end
end
