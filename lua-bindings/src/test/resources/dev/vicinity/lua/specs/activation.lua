local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function recorder()
    local calls = {}
    local definition = {}
    for _, hook in ipairs({ "start", "activate", "update", "deactivate", "stop" }) do
        definition[hook] = function() calls[#calls + 1] = hook end
    end
    component.define("Busy", definition)
    return function(wanted)
        spec.same(table.concat(calls, " "), wanted)
        calls = {}
    end
end

spec.case("content is loaded, activated, deactivated and released, each with its band", function()
    local heard, events = recorder(), {}
    for _, kind in ipairs({ "loaded", "activated", "deactivated", "released" }) do
        streaming.on(kind, function(cell) events[#events + 1] = cell.kind end)
    end
    spec.has(streaming.configure({ activateRadius = 40 }), { activateRadius = 40, deactivateRadius = 60 })
    local baker = world.crowd("baker", 1, 0, { Busy = {} })[1]
    for _, stop in ipairs({ { -100, "start", false }, { -41, "", false }, { -40, "activate update", true },
        { -60, "update", true }, { -61, "deactivate", false }, { 0, "activate update", true } }) do
        world.go(stop[1])
        engine.step()
        heard(stop[2])
        spec.same({ baker.active, streaming.cells()[1].active, streaming.stats().entitiesActive },
            { stop[3], stop[3], stop[3] and 1 or 0 })
    end
    world.go(-500)
    heard("deactivate stop")
    spec.same(table.concat(events, " "), "loaded activated deactivated activated deactivated released")
end)

spec.case("the radii are the layer's, else the source's, else the world's", function()
    local near, far = world.at("near", 100), world.at("far", 100, { layer = "signs" })
    streaming.configure({ activateRadius = 10 })
    local eye = world.go(0)
    spec.same({ near.active, far.active }, { false, false })
    eye.activateRadius = 64
    streaming.setLayer("signs", { activateRadius = 5 })
    streaming.flush()
    spec.same({ near.active, far.active, streaming.sources()[1].deactivateRadius }, { true, false, 96 })
    streaming.setLayer("signs", { activateRadius = 0 })
    streaming.flush()
    spec.same(far.active, true)
    spec.fails("deactivateRadius: expected at least the activateRadius of 64", function() eye.deactivateRadius = 9 end)
end)

spec.case("a proxy stays until its cell is activated, and is up before it is deactivated", function()
    world.crowd("rock", 6, 0)
    streaming.configure({ activateRadius = 40, budget = 1 })
    streaming.deriveProxies()
    world.go(-100)
    spec.same({ world.count("rock*"), #world.boxes() }, { 6, 1 })
    for _, x in ipairs({ 0, -100 }) do
        world.place(x)
        for _ = 1, 9 do
            streaming.step()
            assert(streaming.stats().entitiesActive == 6 or #world.boxes() == 1)
        end
        spec.same({ streaming.stats().entitiesActive, #world.boxes() }, x == 0 and { 6, 0 } or { 0, 1 })
    end
end)

spec.case("what is only loaded does not collide, and a body over it waits", function()
    local land = require("support.land")
    streaming.configure({ activateRadius = 40 })
    local slab = world.put(land.slab({ 10, 0, 10 }, { 9, 1, 9 }))
    world.go(-100)
    local crate = entity.spawn(land.body("box", { 12, 3, 12 }))
    engine.step(60)
    spec.same({ slab.exists, land.under(10, 10), crate.position.y }, { true, nil, 3 })
    world.go(0)
    engine.step(90)
    land.near(crate.position.y, 1, 0.02)
end)

spec.case("a walker that has come near is not deactivated with the cell that it left", function()
    local heard = recorder()
    streaming.configure({ activateRadius = 40 })
    local dog = world.crowd("dog", 1, 0, { Busy = {} })[1]
    world.go(0)
    dog.position = { 150, 0, 0 }
    world.go(150)
    heard("start activate")
    spec.same({ dog.active, streaming.locate(dog).key }, { true, "2:0" })
end)

spec.case("an entity is as active as the group that it joins, and active in none", function()
    streaming.setLayer("default", { state = "loaded" })
    local cart = world.at("cart", 0)
    world.go(0)
    local born, given = entity.spawn({ parent = cart }), entity.spawn("given")
    given.parent = cart
    spec.same({ born.active, given.active }, { false, false })
    given.parent = nil
    streaming.detach(cart)
    spec.same({ cart.active, born.active, given.active }, { true, true, true })
end)

spec.case("a cooldown starts again whenever the cell is wanted, and a layer may have its own", function()
    streaming.configure({ cooldown = 2 })
    streaming.setLayer("brief", { cooldown = 0 })
    local rock, mist = world.at("rock", 0), world.at("mist", 0, { layer = "brief" })
    for _ = 1, 2 do
        world.go(0)
        world.go(1000)
        engine.step(19, 0.1)
        spec.same({ rock.exists, mist.exists }, { true, false })
    end
    engine.step(1, 0.1)
    spec.same(rock.exists, false)
end)

spec.case("each direction pauses where it is, and a flush still ends", function()
    world.crowd("rock", 5, 0)
    streaming.configure({ budget = 2 })
    world.place(0)
    streaming.step()
    spec.has(streaming.configure({ loading = false }), { loading = false, unloading = true })
    streaming.flush()
    spec.same({ world.count("rock*"), streaming.stats().pending }, { 2, 1 })
    streaming.configure({ loading = true, unloading = false })
    streaming.flush()
    world.go(1000)
    spec.same(world.count("rock*"), 5)
    streaming.configure(streaming.configure({ unloading = true }))
    streaming.flush()
    spec.same(world.count("rock*"), 0)
end)
