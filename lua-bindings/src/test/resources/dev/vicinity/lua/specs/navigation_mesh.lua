local spec, world = require("support.spec"), require("support.world")
local nav = require("@builtin::systems.navigation")
local streaming = world.streaming

local function yard()
    streaming.add({
        { position = { 16, -1, 16 }, scale = { 28, 2, 28 }, components = { Collider = {} } },
        { position = { 16, 2, 16 }, scale = { 1, 4, 12 }, components = { Collider = {} } },
    })
end

local function visit()
    streaming.addSource({ position = { 16, 0, 16 }, loadRadius = 10 })
    nav.configure()
    streaming.flush()
end

spec.case("a path is its corners and where it ends", function()
    yard()
    visit()
    local corners, result = nav:path({ 6, 0, 16 }, { x = 26, z = 16 })
    spec.has({ corners[1], corners[#corners] }, { { x = 6, y = 0, z = 16 }, { x = 26, y = 0, z = 16 } })
    spec.same({ #corners > 2, result }, { true, "complete" })
    spec.same(select(2, nav.path({ 6, 0, 16 }, { 3000, 0, 16 })), "blocked")
    spec.same({ nav.path({ 3000, 0, 16 }, { 6, 0, 16 }) }, { {}, "partial" })
    spec.has(nav.nearest({ 6, 50, 6 }), { x = 6, y = 0, z = 6 })
    spec.same({ nav.isReady({ 6, 0, 6 }), nav.isReady({ 60, 0, 6 }), nav.nearest({ 60, 0, 6 }) }, { true, false })
end)

spec.case("wrong settings are refused by name, and leave the mesh off", function()
    spec.fails('radius: expected a finite number, got "big"', function() nav.configure({ radius = "big" }) end)
    spec.fails("height: expected a finite number", function() nav.configure({ height = 0 / 0 }) end)
    spec.fails("loadRadius", function() nav.configure({ loadRadius = -1 }) end)
    spec.fails('did you mean "slope"', function() nav.configure({ slop = 1 }) end)
    spec.fails("navigation is off", function() nav.path({}, {}) end)
    spec.has(nav.stats(), { tiles = 0, made = 0 })
end)

spec.case("a bake stores tiles when it is asked to, and the mesh stays off", function()
    yard()
    streaming.addSource({})
    streaming.bake("yard.world", { navigation = true })
    streaming.flush()
    spec.same(nav.stats().tiles, 0)
end, function()
    streaming.open("yard.world")
    visit()
    spec.has(nav.stats(), { tiles = 1, made = 0, read = 1 })
end)
