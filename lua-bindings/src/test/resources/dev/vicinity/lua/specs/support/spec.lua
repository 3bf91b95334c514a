-- Named cases and their checks. With no argument a spec file lists its cases; given a name, it runs that one.
local spec = {}

local function show(value, depth)
    if type(value) == "string" then
        return string.format("%q", value)
    elseif type(value) == "number" then
        return string.format("%.17g", value)
    elseif type(value) ~= "table" or (depth or 0) > 4 then
        return tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[#items + 1] = tostring(key) .. "=" .. show(item, (depth or 0) + 1)
    end
    table.sort(items)
    return "{" .. table.concat(items, ", ") .. "}"
end

local function holds(got, wanted, tolerance)
    if type(got) == "number" and type(wanted) == "number" then
        return math.abs(got - wanted) <= tolerance
    elseif type(got) ~= "table" or type(wanted) ~= "table" then
        return got == wanted
    end
    for key, item in pairs(wanted) do
        if not holds(got[key], item, tolerance) then return false end
    end
    return true
end

local function check(passed, got, wanted)
    if not passed then error("expected " .. show(wanted) .. ", got " .. show(got), 3) end
end

-- Equal at every depth.
function spec.same(got, wanted)
    check(holds(got, wanted, 0) and holds(wanted, got, 0), got, wanted)
end

-- Has at least these keys, with numbers equal to within rounding.
function spec.has(got, wanted)
    check(holds(got, wanted, 1e-6), got, wanted)
end

local function readable(message, text)
    return message:find(text, 1, true) and not message:find("Exception") and not message:find("java%.")
        and not message:find("dev%.vicinity") and not message:find("luaj")
end

-- The function raises an error with this text in it, placed on the line of this call or one of the next two.
function spec.fails(text, fn)
    local _, here = pcall(error, "here", 3)
    local file, line = here:match("^(.-):(%d+):")
    local ok, message = pcall(fn)
    check(not ok, "no error", text)
    local gotFile, gotLine = message:match("^(.-):(%d+): ")
    local placed = gotFile == file and gotLine - line >= 0 and gotLine - line <= 2
    check(placed and readable(message, text), message, file .. ":" .. line .. ": ..." .. text)
end

local claimed = 0
local function freshLogLines()
    local log, lines = vfs.read("log.txt"), {}
    for line in log:sub(claimed + 1):gmatch("[^\n]+") do lines[#lines + 1] = line end
    claimed = #log
    return lines
end

-- Exactly these lines were logged since the last check, each given by a part of it. A case must claim every line.
function spec.logged(...)
    local wanted, lines = { ... }, freshLogLines()
    check(#lines == #wanted, lines, wanted)
    for i, text in ipairs(wanted) do check(readable(lines[i], text), lines[i], text) end
end

-- Each further body is a later run: a fresh world and Lua state, with the files that the runs before it left.
function spec.case(name, ...)
    if not engine.args[1] then
        print(name)
    elseif engine.args[1] == name then
        local run = tonumber(engine.args[2])
        select(run, ...)()
        local unclaimed = freshLogLines()
        check(#unclaimed == 0, unclaimed, "an empty log")
        print(run < select("#", ...) and "run again" or "passed")
    end
end

-- Two cases: one goes on to `after` in the same run, and one in a later run. Each run begins with `start`.
function spec.nowAndLater(name, start, before, after)
    spec.case(name .. " (same run)", function() start() before() after() end)
    spec.case(name .. " (later run)", function() start() before() end, function() start() after() end)
end

-- One case for each store, which is made the default.
function spec.stores(name, body)
    for _, store in ipairs({ "memory", "vfs" }) do
        spec.case(name .. " (" .. store .. ")", function()
            require("support.world").streaming.configure({ store = store })
            body(store)
        end)
    end
end

return spec
