local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function shown(key)
    for _, proxy in ipairs(streaming.proxies()) do
        if proxy.key == key then return proxy.entities > 0 end
    end
    return false
end

spec.stores("an authored proxy stands in world space, in a cell with no content, and is priced apart", function()
    streaming.setProxy("6:0", { { name = "ridge", position = { 400, 8, 30 }, children = { {}, {} } } })
    spec.same(streaming.proxies(),
        { { key = "6:0", layer = "default", level = 0, records = 3, entities = 0, derived = false } })
    world.go(0)
    spec.same({ entity.find("ridge").worldPosition, streaming.proxies()[1].entities },
        { { x = 400, y = 8, z = 30 }, 3 })
    spec.has(streaming.stats(), { proxies = 1, proxiesResident = 1, entitiesProxy = 3, cells = 0, entitiesTotal = 0,
        entitiesResident = 0, bytesStored = 0, spawned = 0 })
    spec.same(streaming.stats().bytesProxy > 0, true)
    world.go(400)
    spec.same(world.count("*"), 0)
end)

spec.case("a proxy has its own band", function()
    streaming.setProxy("0:0", { {} })
    local stops = { { -720.01, false }, { -720, true }, { -864, true }, { -864.01, false }, { -721, false } }
    for _, stop in ipairs(stops) do
        world.go(stop[1])
        spec.same({ stop[1], shown("0:0") }, stop)
    end
end)

spec.case("the far field follows a layer's radii, and a layer that is off shows none", function()
    streaming.setLayer("grass", { loadRadius = 10, unloadRadius = 20 })
    streaming.setProxy("0:0", { {} }, { layer = "grass" })
    world.go(-81)
    spec.same(shown("0:0"), false)
    world.go(-80)
    spec.same(shown("0:0"), true)
    streaming.setLayer("grass", { enabled = false })
    streaming.flush()
    spec.same(shown("0:0"), false)
end)

spec.case("a source whose radius reaches the pin has a far field that follows", function()
    streaming.configure({ proxyRadius = 300 })
    streaming.setProxy("0:0", { {} })
    streaming.addSource({ position = { -1200 }, loadRadius = 200, unloadRadius = 300 })
    streaming.flush()
    spec.same(shown("0:0"), true)
end)

for _, kind in ipairs({ "authored", "derived" }) do
    spec.stores("a cell with its " .. kind .. " proxy is never a hole, and never covered when whole", function()
        streaming.configure({ budget = 2 })
        world.crowd("e", 7, 0)
        if kind == "derived" then
            streaming.deriveProxies({ granularity = "group" })
        else
            streaming.setProxy("0:0", { {}, {}, {} })
        end
        world.go(0)
        for leg, steps in ipairs({ 12, 12, 3, 1, 9, 2, 1, 9 }) do
            local x = leg % 2 * 400
            world.place(x)
            for _ = 1, steps do
                streaming.step()
                local standing = world.count("e?")
                if standing < 7 or x == 0 then spec.same(shown("0:0"), standing < 7) end
            end
        end
        spec.same(world.count("*"), 7)
    end)
end

spec.case("a cell reached by a teleport just loads", function()
    streaming.configure({ budget = 1 })
    world.crowd("e", 3, 0)
    streaming.deriveProxies()
    world.go(world.FAR)
    world.place(0)
    for landed = 1, 3 do
        streaming.step()
        spec.same(world.count("*"), landed)
    end
end)

spec.stores("a damaged proxy is raised again whole, and what hangs under one outlives it", function()
    streaming.setProxy("5:0", { { name = "a", position = { 330 } }, { name = "b" } })
    world.go(0)
    local bird = entity.spawn({ name = "bird", parent = entity.find("a"), position = { 0, 5 } })
    entity.find("b").destroy()
    streaming.flush()
    spec.same({ world.count("a"), world.count("b") }, { 1, 1 })
    world.go(world.FAR)
    spec.same({ entity.findAll("*"), bird.worldPosition }, { { bird }, { x = 330, y = 5, z = 0 } })
end)

spec.case("setProxy replaces a standing proxy in one step, and nil takes it away", function()
    streaming.setProxy("5:0", { { name = "old" } })
    world.go(0)
    streaming.setProxy("5:0", { { name = "new" } })
    spec.same(world.count("*"), 1)
    streaming.step()
    spec.same(world.names(entity.findAll("*")), "new")
    streaming.setProxy("5:0", nil)
    streaming.step()
    spec.same({ world.count("*"), streaming.proxies() }, { 0, {} })
end)

spec.stores("a derived box encloses each record where it is drawn, plus padding", function()
    world.put({ position = { 330, 0, 10 }, rotation = { y = 90 }, scale = 2,
        children = { { position = { 0, 0, 5 }, scale = { 3, 1, 1 } } } })
    spec.same(streaming.deriveProxies({ padding = 0.5, material = "@builtin::materials.default" }),
        { cells = 1, records = 1 })
    world.go(0)
    local box = world.boxes()[1]
    spec.has({ box.worldPosition, box.scale }, { { x = 335, y = 0, z = 10 }, { x = 13, y = 3, z = 7 } })
    spec.same(box.component.get("Model").material, "@builtin::materials.default")
end)

spec.case("mesh bounds measure the real mesh", function()
    world.put({ position = { 330 }, scale = 10, components = { Model = { model = "@builtin::meshes.plane" } } })
    streaming.deriveProxies({ bounds = "mesh" })
    world.go(0)
    local scale = world.boxes()[1].scale
    spec.has({ scale.x, scale.y < 1 }, { 10, true })
end)

spec.stores("deriving takes every layer unless one is named, and spares authored proxies", function()
    world.crowd("e", 3, 330)
    world.at("decor", 330, { layer = "decor" })
    streaming.setProxy("5:0", { {} })
    spec.same(streaming.deriveProxies({ layer = "default" }), { cells = 0, records = 0 })
    spec.same(streaming.deriveProxies(), { cells = 1, records = 1 })
    spec.same(streaming.deriveProxies({ overwrite = true, granularity = "group" }), { cells = 2, records = 4 })
    spec.has(streaming.proxies(), { { derived = true }, { derived = true } })
end)

spec.stores("a derivation stays true as groups come, move and go", function()
    local first = world.at("first", 330)
    streaming.deriveProxies({ granularity = "group" })
    world.go(0)
    local second = world.at("second", 400)
    streaming.edit(first, function() first.position = { 340 } end)
    streaming.step()
    spec.same(shown("5:0"), true)
    streaming.flush()
    local places = {}
    for _, box in ipairs(world.boxes()) do places[box.worldPosition.x] = true end
    spec.same(places, { [340] = true, [400] = true })
    streaming.remove(second.id)
    world.go(340)
    first.position = { 500 }
    world.go(0)
    spec.has({ #world.boxes(), world.boxes()[1].worldPosition.x, #streaming.proxies() }, { 1, 500, 1 })
end)

spec.case("nil suppresses a derived proxy until the next derivation", function()
    world.at("e", 330)
    streaming.deriveProxies()
    streaming.setProxy("5:0", nil)
    world.at("more", 330)
    world.go(0)
    spec.same(shown("5:0"), false)
    streaming.deriveProxies()
    streaming.flush()
    spec.same(shown("5:0"), true)
end)
