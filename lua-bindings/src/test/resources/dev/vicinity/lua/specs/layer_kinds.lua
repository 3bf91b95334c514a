local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function layer(name)
    for _, each in ipairs(streaming.layers()) do
        if each.name == name then return each end
    end
end

spec.case("a layer is never more than its ancestors, and shows no proxy below activated", function()
    streaming.setLayer("folk", { parent = "town" })
    streaming.setLayer("town", { parent = "realm" })
    world.at("far", 400, { layer = "folk" })
    streaming.deriveProxies()
    world.go(0)
    spec.same(#world.boxes(), 1)
    streaming.setLayer("realm", { state = "loaded" })
    streaming.flush()
    spec.has({ #world.boxes(), layer("folk") }, { 0, { state = "activated", effectiveState = "loaded",
        enabled = true } })
    spec.fails('parent: that would make a cycle: "realm" under "folk" under "town" under "realm"',
        function() streaming.setLayer("realm", { parent = "folk" }) end)
    streaming.setLayer("town", { parent = false })
    spec.same(layer("folk").effectiveState, "activated")
end)

spec.case("a layer of the other side is unloaded", function()
    streaming.setLayer("spawners", { side = "server" })
    streaming.setLayer("grass", { side = "client" })
    local spawner, grass = world.at("s", 0, { layer = "spawners" }), world.at("g", 0, { layer = "grass" })
    world.go(0)
    spec.same({ engine.side, spawner.exists, grass.exists }, { "client", false, true })
end)

spec.case("a persistent layer stands with no source, from a file too, as far as its state allows", function()
    streaming.setLayer("always", { persistent = true })
    world.at("beacon", 9e6, { layer = "always" })
    streaming.bake("beacon.world")
end, function()
    streaming.open("beacon.world")
    streaming.addSource({ position = { 9e6 }, mode = "exclude" })
    spec.same(streaming.isReady({}), false)
    streaming.flush()
    spec.same({ entity.find("beacon").active, streaming.isReady({}) }, { true, true })
    streaming.setLayer("always", { enabled = false })
    streaming.flush()
    spec.same(world.count("beacon"), 0)
end)

spec.case("minRadius has a band of its own, and zoom follows a source that only rises", function()
    streaming.setLayer("shell", { minRadius = 90, loadRadius = 500 })
    streaming.setLayer("labels", { zoom = { min = 100, max = 200 } })
    local shell, label = world.at("shell", 0, { layer = "shell" }), world.at("label", 0, { layer = "labels" })
    for _, stop in ipairs({ { -89, false }, { -90, true }, { -60, true }, { -59, false } }) do
        world.go(stop[1])
        spec.same(shell.exists, stop[2])
    end
    for _, stop in ipairs({ { 99, false }, { 100, true }, { 200, true }, { 201, false } }) do
        world.place(0).position = { y = stop[1] }
        streaming.flush()
        spec.same(label.exists, stop[2])
    end
end)

spec.stores("a change of level or cellHeight files every group again, and keys follow", function()
    local bat, mouse = world.put({ position = { 300, -400, 5 } }), world.at("mouse", 5)
    world.go(0)
    streaming.setLayer("default", { level = 2, cellHeight = 100 })
    spec.same({ streaming.locate(bat).key, streaming.locate(mouse).key, streaming.cellAt({ -1, -1, 256 }),
        mouse.exists },
        { "1:-4:0", "0:0:0", "-1:-1:1", true })
    streaming.setProxy("1:-4:0", { { name = "hint" } })
    spec.fails('expected the key of a stacked cell', function() streaming.setProxy("1:0", {}) end)
    streaming.flush()
    spec.same({ bat.exists, world.count("hint"), #streaming.cells({ near = { 300, -350, 0 }, radius = 9 }) },
        { false, 1, 1 })
    world.place(0).position = { 300, -200, 0 }
    streaming.flush()
    spec.same({ bat.exists, mouse.exists, #streaming.layers() }, { true, false, 1 })
end)

spec.case("content bounds bring a wide thing in by its edge, and keep a small one out", function()
    streaming.setLayer("default", { bounds = "content" })
    local bridge = world.put({ position = { 600, 0, 1 }, scale = { 1000, 1, 1 } })
    local pebble = world.at("pebble", -127)
    world.go(0)
    spec.same({ bridge.exists, pebble.exists, streaming.isReady({}) }, { true, false, true })
    world.go(-200)
    spec.same({ bridge.exists, pebble.exists }, { false, true })
end)

spec.nowAndLater("a swap is kept in a save", function()
    streaming.setLayer("ruin", { enabled = false })
end, function()
    world.at("inn", 0, { layer = "village" })
    world.at("ash", 0, { layer = "ruin" })
    world.go(0)
    streaming.swapLayers("village", "ruin")
    streaming.save("burnt.save")
    streaming.swapLayers("ruin", "village")
end, function()
    streaming.restore("burnt.save")
    world.go(0)
    spec.same({ world.count("inn"), entity.find("ash").active, layer("village").state }, { 0, true, "unloaded" })
end)

spec.case("a swap takes the layers under each along", function()
    streaming.setLayer("folk", { parent = "village" })
    streaming.setLayer("crows", { parent = "ruin" })
    streaming.setLayer("ruin", { enabled = false })
    streaming.configure({ budget = 1 })
    local baker, crow = world.at("baker", 0, { layer = "folk" }), world.at("crow", 0, { layer = "crows" })
    for _ = 1, 4 do world.at("ash", 0, { layer = "ruin" }) end
    world.go(0)
    streaming.swapLayers("village", "ruin")
    for _ = 1, 12 do
        streaming.step()
        assert((baker.exists and baker.active) ~= (crow.exists and crow.active))
    end
    spec.same({ baker.exists, streaming.stats().entitiesActive }, { false, 5 })
end)

spec.case("a capture files each entity by the first rule that fits", function()
    local all = {
        entity.spawn({ name = "tree_big", scale = 30 }), entity.spawn({ name = "keep",
            children = { { position = { 19 } } } }),
        entity.spawn({ name = "lamp", components = { Light = {} } }), entity.spawn({ attributes = { quest = 1 } }),
        entity.spawn({ name = "pebble", scale = 0.2 }), entity.spawn("other"),
    }
    spec.has(streaming.capture(all, { layer = "rest", rules = {
        { match = "tree_*", layer = "trees" }, { minSize = 20, layer = "landmarks" },
            { component = "Light", layer = "lights" },
        { attribute = "quest", ignore = true }, { maxSize = 0.2, layer = "clutter" },
    } }), { groups = 5, skipped = 1 })
    local layers = {}
    for i, each in ipairs(all) do layers[i] = (streaming.locate(each) or {}).layer or "-" end
    spec.same(table.concat(layers, " "), "trees landmarks lights - clutter rest")
    spec.fails("rules[1]: expected either a layer or ignore = true",
        function() streaming.capture(all, { rules = { {} } }) end)
    spec.fails('rules[1]: unknown component type "Lite"',
        function() streaming.capture(all, { rules = { { component = "Lite", layer = "x" } } }) end)
end)

spec.case("what cannot go together is refused with the reason, and changes nothing", function()
    world.put({ onGround = true })
    streaming.setLayer("caves", { cellHeight = 10 })
    local before = streaming.layers()
    local function refused(text, name, settings)
        local ok, message = pcall(streaming.setLayer, name, settings)
        assert(not ok and message:find(text, 1, true), message)
    end
    refused("no regard to sources", "default", { persistent = true, minRadius = 5 })
    refused("none can be onGround", "default", { cellHeight = 10 })
    refused('enabled: contradicts the state "loaded"', "new", { state = "loaded", enabled = false })
    refused('state: unknown state "active"; did you mean "activated"?', "new", { state = "active" })
    refused("zoom.max: expected at least the min of 5", "new", { zoom = { min = 5, max = 1 } })
    refused("level: expected a whole number", "new", { level = 0.5 })
    spec.fails("none can be onGround", function() streaming.add({ { onGround = true } }, { layer = "caves" }) end)
    spec.fails("the same level and cellHeight", function() streaming.swapLayers("default", "caves") end)
    spec.fails('unknown layer "cave"', function() streaming.swapLayers("default", "cave") end)
    spec.same(streaming.layers(), before)
end)
