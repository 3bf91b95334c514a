local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming, terrain = world.streaming, land.terrain

spec.case("a landscape is centred on its entity, and ends at its size", function()
    spec.same({ terrain.heightAt(0, 0), terrain.isReady({}), terrain.stats().tiles }, { nil, true, 0 })
    local ground = land.make({ size = 1000 }, { 5000, 12, -300 })
    spec.same({ terrain.heightAt(4500, 200), terrain.heightAt(5500, -800), terrain.heightAt(5500.01, 0) }, { 12, 12 })
    spec.same({ terrain.normalAt(5000, 0), terrain.normalAt(0, 0) }, { { x = 0, y = 1, z = 0 } })
    world.go(5490, 190)
    land.near(land.under(5500, 200).position.y, 12, 0.001)
    spec.same(land.under(5499, 199).entity, ground.entity)
    spec.same(land.under(5500.1, 190), nil)
    ground.entity.position = { y = -4 }
    spec.same(terrain.heightAt(0, 0), -4)
    ground.entity.destroy()
    spec.same({ terrain.heightAt(0, 0), land.under(5490, 190), terrain.stats().bytes }, { nil, nil, 0 })
    spec.same(require("@builtin::systems.terrainSystem.package") == terrain, true)
end)

spec.case("rays meet the surface that heightAt and normalAt give, at seams too", function()
    land.make({ size = 777, tileSize = 50, resolution = 12, noise = { seed = 3, amplitude = 60, wavelength = 90 } })
    streaming.configure({ loadRadius = 600 })
    world.go(0)
    for i = 0, 400 do
        local x, z = -388 + (i * 37.13) % 776, i % 2 == 0 and -388.5 + 777 / 171 * 11 * (i % 15 + 1) or i * 0.9
        local hit, normal = land.under(x, z), terrain.normalAt(x, z)
        assert(math.abs(hit.position.y - terrain.heightAt(x, z)) < 0.005, x .. ", " .. z)
        assert(i % 2 == 0 or math.abs(hit.normal.x - normal.x) + math.abs(hit.normal.z - normal.z) < 0.002)
    end
end)

spec.case("noise keeps to its amplitude, follows its seed, and may be endless", function()
    local ground = land.make({ size = 0, noise = { seed = 7, amplitude = 30, wavelength = 500 } })
    local low, high = 0, 0
    for i = 1, 2000 do
        local height = terrain.heightAt(-9e9 + i * 311, i * 97)
        low, high = math.min(low, height), math.max(high, height)
    end
    assert(low >= -30 and low < -10 and high > 10 and high <= 30)
    local before = terrain.heightAt(100, 100)
    ground.noise.seed = 8
    assert(terrain.heightAt(100, 100) ~= before)
    ground.noise = { seed = 7, amplitude = 30, wavelength = 500 }
    spec.same(terrain.heightAt(100, 100), before)
end)

spec.case("tiles follow the rule around every source, and go when none is left", function()
    land.make({ collisionRadius = 100 })
    local far = streaming.addSource({ position = { 6064, 0, 64 } })
    world.go(64, 64)
    spec.same({ terrain.isReady({ 6000, 0, 0 }), terrain.isReady({ 3000, 0, 0 }), terrain.stats().pending },
        { true, false, 0 })
    far.remove()
    world.go(140, 64)
    spec.same({ terrain.isReady({ -1, 0, 64 }), terrain.isReady({ 6000, 0, 0 }) }, { true, false })
    world.go(160, 64)
    spec.same(terrain.isReady({ -1, 0, 64 }), false)
    world.go(160, 64).remove()
    streaming.flush()
    spec.same(terrain.stats(), { tiles = 0, tilesSolid = 0, pending = 0, bytes = 0 })
end)

spec.case("a cell waits for its ground, which is solid wherever content stands", function()
    land.make({ collisionRadius = 1, budget = 1 })
    streaming.setLayer("default", { loadRadius = 2000 })
    local rock = world.at("rock", 1500)
    world.place(0)
    streaming.step()
    spec.has(streaming.explain(rock), { state = "loading", reason = "waiting-for-ground" })
    spec.same({ rock.exists, streaming.isReady({}, 10) }, { false, false })
    streaming.flush()
    spec.same({ rock.exists, terrain.isReady(rock.position), terrain.isReady({ 700 }), streaming.isReady({}) },
        { true, true, false, true })
end)

spec.case("onGround measures a root, a child, a proxy and a spawned entity from the ground", function()
    local id = streaming.add({ { name = "farm", onGround = true, position = { 500, 2, 9 },
        rotation = { y = 90 }, scale = 2,
        children = { { name = "shed", onGround = true, position = { 20, 1, 0 } }, { name = "vane",
            position = { y = 3 } } },
    } }).ids[1]
    streaming.setProxy("-9:0", { { name = "far", onGround = true, position = { -550, 4, 0 } } })
    land.hills()
    spec.has(streaming.locate(id).position, { y = terrain.heightAt(500, 9) + 2 })
    world.go(0)
    spec.has({ land.clearance(entity.find("far")), land.clearance(entity.spawn({ onGround = true,
        position = { 7, 5, 7 } })) },
        { 4, 5 })
    for _ = 1, 2 do
        world.go(500)
        spec.has({ land.clearance(entity.find("farm")), land.clearance(entity.find("shed")),
            land.clearance(entity.find("vane")) },
            { 2, 1, 8 })
        spec.same(entity.find("farm").component.list(), {})
        entity.find("farm").attribute.set("changed", true)
        world.go(5000)
    end
end)

spec.case("what stood before the ground came, or changed, is put on it", function()
    local tree = world.put({ onGround = true, position = { 30, 1, 30 } })
    local loose = entity.spawn({ onGround = true, position = { 30, 2, 30 } })
    world.go(0)
    spec.same(tree.position.y, 1)
    local ground = land.hills()
    streaming.flush()
    spec.has({ land.clearance(tree), land.clearance(loose) }, { 1, 2 })
    ground.entity.position = { y = 500 }
    streaming.flush()
    spec.has({ land.clearance(tree), streaming.stats().groupsResident }, { 1, 1 })
end)

spec.case("a world baked with no terrain stands on the one that it is opened on, proxies too", function()
    world.put({ name = "tree", onGround = true, position = { 400, 1, 30 } })
    streaming.deriveProxies({ granularity = "group" })
    streaming.bake("trees.world")
end, function()
    land.hills()
    streaming.open("trees.world")
    local bytes = streaming.stats().bytesProxy
    world.go(0)
    spec.has({ land.clearance(world.boxes()[1]), streaming.stats().bytesProxy }, { 1, bytes })
    world.go(400)
    spec.has({ land.clearance(entity.find("tree")) }, { 1 })
end)

local function mergeATree()
    world.put({
        name = "tree", onGround = true, position = { 2100, 6, 30 }, scale = 12,
        components = { Model = { model = "@builtin::meshes.tree" } },
    })
    streaming.deriveProxies({ granularity = "merged", levels = 3 })
end

local function seeTheTreeAtEachLevel()
    for level, x in ipairs({ 1700, 1000, 0 }) do
        world.go(x)
        spec.has(streaming.proxies()[level], { level = level - 1, entities = 1 })
        land.near(land.clearance(entity.find("proxy")), 6, 0.2)
    end
end

spec.case("merged levels follow the ground, and are baked as they stand on it", function()
    mergeATree()
    streaming.bake("bare.world")
    spec.logged("content there is onGround, and the bake has no terrain")
    land.hills()
    seeTheTreeAtEachLevel()
    streaming.bake("hills.world")
end, function()
    land.hills()
    streaming.open("bare.world")
    world.go(0)
    land.near(land.clearance(entity.find("proxy")), 6, 0.2)
    seeTheTreeAtEachLevel()
end, function()
    local ground = land.hills()
    local height = terrain.heightAt(2100, 30)
    ground.entity.destroy()
    streaming.open("hills.world")
    world.go(0)
    land.near(entity.find("proxy").position.y, height + 6, 0.2)
end)

spec.case("a terrain that is captured is never released", function()
    streaming.capture(land.hills().entity)
    world.go(5000)
    spec.same(terrain.isReady({ 5000 }), true)
end)

spec.case("wrong fields are refused, and leave the terrain as it was", function()
    local ground = land.make({})
    spec.fails('a world has one terrain, and the entity "Ground" has it',
        function() entity.spawn("second").component.add("TerrainStream") end)
    spec.fails('noise: unknown field "sead"; did you mean "seed"?', function() ground.noise = { sead = 1 } end)
    spec.fails("resolution: expected a whole number from 2 to 1025, got 1", function() ground.resolution = 1 end)
    spec.fails('heightmap.file: "no.png": expected a .png or .r16 file, but there is no such file',
        function() ground.heightmap = { file = "no.png" } end)
    spec.fails("outside the project", function() ground.heightmap = { file = "../up.png" } end)
    spec.fails("terrain.heightAt: z: expected a finite number, got nil", function() terrain.heightAt(1) end)
    spec.same({ terrain.heightAt(0, 0), ground.heightmap }, { 0 })
end)

spec.case("a game may go on giving the built-in names to types of its own", function()
    for _, name in ipairs({ "TerrainStream", "Collider", "RigidBody", "Character" }) do
        component.define(name, { fields = { move = 3 } })
    end
    local own = world.put({ position = { y = 9 }, components = { TerrainStream = {}, Collider = {},
        RigidBody = {}, Character = {} } })
    world.go(0)
    engine.step(30)
    spec.same({ own.position.y, own.component.get("Character").move, land.under(0, 0), terrain.heightAt(0,
        0) }, { 9, 3 })
    world.leaveAndReturn()
end)
