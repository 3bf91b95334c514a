local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function awkwardValues(handle)
    local bytes = {}
    for byte = 0, 255 do bytes[#bytes + 1] = string.char(byte) end
    return {
        tenth = 0.1, large = 2 ^ 53, below = -2 ^ 53 + 1, tiny = 5e-324, huge = 1.7976931348623157e308,
        int = 2 ^ 31, long = 2 ^ 63, empty = "", none = {}, no = false, numeral = "12", hex = "0x10",
        bytes = table.concat(bytes), scripts = "日本語 é 🌲", broken = "\237\160\128 \192\128 \240\159",
        sparse = { [1] = "a", [3] = "c", [1000000] = "z", [0] = false, [-1] = true },
        mixed = { "one", ["1"] = "text", [1.5] = "half", [true] = 1, [false] = 0, [""] = {}, [handle] = handle },
        numerals = { "1", "2", a = "3e2" }, text = ("long "):rep(20000), handle = handle, ["\255 odd key"] = 1,
    }
end

spec.stores("attributes come back exactly", function()
    local other = entity.spawn("other")
    local e = world.put({ attributes = awkwardValues(other) })
    world.go(0)
    e.attribute.set("whole", awkwardValues(other))
    world.leaveAndReturn()
    for key, value in pairs(awkwardValues(other)) do spec.same(e.attribute.get(key), value) end
    spec.same(e.attribute.get("whole"), awkwardValues(other))
end)

spec.stores("fields come back exactly, over any default", function()
    local other, defaults = entity.spawn("other"), {}
    for key in pairs(awkwardValues(other)) do defaults[key] = "default" end
    component.define("Bag", { fields = defaults })
    local e = world.put({ components = { Bag = awkwardValues(other) } })
    world.go(0)
    for key, value in pairs(awkwardValues(other)) do spec.same(e.component.get("Bag")[key], value) end
    world.leaveAndReturn()
    spec.same(component_snapshot(e), { Bag = awkwardValues(other) })
end)

spec.stores("names and transforms come back exactly", function()
    local e = world.put({ name = "\0\255é", position = { 0.1, 1e10, 1 / 3 }, rotation = { 12, 34, 56 },
        scale = { -0.1, 0, 1e-9 } })
    world.go(0)
    local rotation = e.rotation
    for _ = 1, 3 do world.leaveAndReturn() end
    spec.same({ e.name, e.position, e.scale, e.rotation },
        { "\0\255é", { x = 0.1, y = 1e10, z = 1 / 3 }, { x = -0.1, y = 0, z = 1e-9 }, rotation })
end)

spec.stores("a place at the edge of the world keeps its fraction", function()
    local e = world.put({ position = { 1e10 - 0.125, 0, -1e10 }, children = { { position = { 0.001 } } } })
    world.go(1e10, -1e10)
    spec.same(e.children[1].worldPosition, { x = 1e10 - 0.125 + 0.001, y = 0, z = -1e10 })
end)

spec.stores("a stored handle names an entity in another cell", function()
    local door = world.at("door", 5000)
    local switch = world.put({ attributes = { opens = door } })
    world.go(0)
    local opens = switch.attribute.get("opens")
    spec.same(opens.exists, false)
    world.go(5000)
    spec.same(opens.name, "door")
end)

spec.case("an attribute is copied in and out, and nil removes it", function()
    local e, given = entity.spawn("e"), { list = { 1 } }
    e.attribute.set("a", given)
    e.attribute.set("b", false)
    given.list[1] = 2
    local copy = e.attribute.get("a")
    copy.list[1] = 3
    spec.same({ e.attribute.get("a"), e.attribute.list() }, { { list = { 1 } }, { "a", "b" } })
    e.attribute.set("a", nil)
    e.attribute.remove("b")
    e.attribute.remove("never")
    spec.same(e.attribute.list(), {})
end)

spec.case("what cannot be stored is refused where it is set", function()
    local e, loop = entity.spawn({ attributes = { k = 1 } }), {}
    loop.again = { loop }
    spec.fails("attribute.set: k.f: expected a boolean, number, string, entity or table of these, got a function",
        function() e.attribute.set("k", { f = print }) end)
    spec.fails("k.again[1]: a table that contains itself", function() e.attribute.set("k", loop) end)
    spec.fails("k[2]: expected a finite number, got nan", function() e.attribute.set("k", { 1, 0 / 0 }) end)
    spec.fails("got -inf", function() e.attribute.set("k", -math.huge) end)
    spec.fails("got a thread", function() e.attribute.set("k", coroutine.create(print)) end)
    spec.fails("expected a key that is", function() e.attribute.set("k", { [{}] = 1 }) end)
    spec.fails("got a source", function() e.attribute.set("k", streaming.addSource({})) end)
    spec.fails("got a component", function() e.attribute.set("k", e.component.add("Light")) end)
    spec.fails("attribute.set: key: expected a string, got 1", function() e.attribute.set(1, 1) end)
    spec.same(e.attribute.get("k"), 1)
end)

spec.stores("a value may be 128 tables deep", function()
    local e = world.put({ attributes = { deep = world.nested(128) } })
    world.leaveAndReturn()
    spec.same(e.attribute.get("deep"), world.nested(128))
    spec.fails("nested more than 128 levels deep", function() e.attribute.set("deep", world.nested(129)) end)
    spec.fails("nested more than 128 levels deep", function() e.attribute.set("deep", world.nested(50000)) end)
end)

spec.case("a table used twice is no cycle, and cannot get round the limits", function()
    local e, shared, tall = entity.spawn("e"), { 1 }, world.nested(100)
    e.attribute.set("k", { shared, shared })
    spec.same(e.attribute.get("k"), { { 1 }, { 1 } })
    local taller = tall
    for _ = 1, 100 do taller = { taller } end
    spec.fails("nested more than 128", function() e.attribute.set("k", { tall, taller }) end)
    for _ = 1, 60 do shared = { shared, shared } end
    spec.fails("attribute.set: k", function() e.attribute.set("k", shared) end)
end)
