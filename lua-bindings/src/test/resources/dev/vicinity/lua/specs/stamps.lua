local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming, terrain = world.streaming, land.terrain

local function flat() return land.make({ resolution = 33, tileSize = 64 }) end
local function pad(x, height) return terrain.flatten({ position = { x, 0, 0 }, radius = 10, height = height }) end

-- The heights at x = 0, 100, 200 and 300, and how many stamps there are.
local function ground()
    return { terrain.heightAt(0, 0), terrain.heightAt(100, 0), terrain.heightAt(200, 0), terrain.heightAt(300, 0),
        #terrain.stamps() }
end

spec.case("a handle's fields are read and set, and it keeps its place in the order", function()
    flat()
    local under, over = pad(0, 1), terrain.flatten({ position = { 0, 7 }, size = { 8, 30 }, color = { r = 1 } })
    spec.same({ over.position, over.size, over.radius, over.height, over.falloff, over.color, over.kind },
        { { x = 0, y = 0, z = 7 }, { x = 8, y = 0, z = 30 }, nil, 1, 8, "#ff0000", "flatten" })
    under.height = 2
    spec.same({ over.height, terrain.heightAt(0, 20) }, { 2, 2 })
    over.height = 5
    under.radius = 60
    spec.same({ terrain.heightAt(0, 0), terrain.heightAt(20, 7) }, { 5, 2 })
    over.rotation = 90
    over.position.x = 10
    spec.same({ terrain.heightAt(24, 7), terrain.heightAt(10, 25) }, { 5, 2 })
    over.radius = 3
    spec.same({ over.size, terrain.stamps()[2] == over }, { nil, true })
    spec.same({ over.remove(), over:remove(), over.exists, terrain.heightAt(10, 7) }, { true, false, false, 2 })
    spec.fails("stamp.height: the stamp has been removed", function() over.height = 1 end)

    local road = terrain.road({ points = { { 200, 4, 0 }, { x = 300 } }, width = 8 })
    spec.same({ terrain.heightAt(250, 3), road.points[2] }, { 2, { x = 300, z = 0 } })
    road.points[2].y = 6
    table.insert(road.points, { 400, 8, 0 })
    spec.has({ terrain.heightAt(250, 3), terrain.heightAt(350, -3) }, { 5, 7 })
end)

spec.case("a wrong field is refused by name, and changes nothing", function()
    local at = { 0, 0, 0 }
    spec.fails("terrain.flatten: radius: expected a number above 0", function()
        terrain.flatten({ position = at, radius = 0 }) end)
    spec.fails("radius: give it, or a size", function() terrain.hole({ position = at }) end)
    spec.fails("radius: cannot go with a size", function() terrain.hole({ position = at, radius = 1, size = 1 }) end)
    spec.fails("position: expected a vector", function() terrain.hole({ radius = 1 }) end)
    spec.fails("position.x: expected", function() terrain.hole({ position = { x = 1e11 }, radius = 1 }) end)
    spec.fails("size: expected sides above 0", function() terrain.hole({ position = at, size = { x = 4 } }) end)
    spec.fails('unknown field "height"', function() terrain.hole({ position = at, size = 4, height = 1 }) end)
    spec.fails("height: expected", function() terrain.flatten({ position = at, size = 4, height = 2e6 }) end)
    spec.fails("expected a table", function() terrain.road() end)
    spec.fails("points: expected from 2", function() terrain.road({ points = { at } }) end)
    spec.fails("points[2].z: expected", function() terrain.road({ points = { at, { z = "far" } } }) end)
    spec.fails("width: expected", function() terrain.road({ points = { at, at }, width = -1 }) end)
    local square = pad(0, 1)
    spec.fails("stamp.falloff: expected", function() square.falloff = -1 end)
    spec.fails("stamp.color: expected a colour", function() square.color = "red" end)
    spec.fails("stamp.id: cannot be set", function() square.id = "a" end)
    spec.same({ #terrain.stamps(), square.falloff, square.color }, { 1, 8 })
end)

spec.case("stamps come before a terrain and outlast it", function()
    local square = pad(0)
    spec.same({ square.height, terrain.heightAt(0, 0) }, {})
    local hills = land.hills()
    for seed = 1, 2 do
        hills.noise = { seed = seed, wavelength = 100 }
        spec.same({ terrain.heightAt(9, 0), terrain.normalAt(-5, 5).y }, { square.height, 1 })
    end
    hills.entity.destroy()
    streaming.configure({ wrap = { x = 1024 } })
    spec.same({ square.exists, terrain.heightAt(0, 0) }, { true })
end)

spec.case("bodies ride ground that rises, follow it down, and fall through a hole into a cave", function()
    flat()
    world.go(0)
    local crate, ball = entity.spawn(land.body("box", { 0, 0.5, 0 })), entity.spawn(land.body("sphere", { 30, 0.5, 0 }))
    local bystander = entity.spawn(land.body("box", { 50, 0.5, 50 }))
    engine.step(200)
    local square = pad(0, 6)
    engine.step(60)
    land.near(crate.position.y, 6.5, 0.05)
    square.height = -2
    engine.step(200)
    land.near(crate.position.y, -1.5, 0.05)

    entity.spawn(land.slab({ 30, -6, 0 }, { 8, 1, 8 }))
    terrain.hole({ position = { 30, 0 }, radius = 2 })
    engine.step(120)
    land.near(ball.position.y, -5, 0.05)
    spec.same({ terrain.heightAt(30, 0), terrain.normalAt(30, 0), land.under(31, 0).entity.name }, { nil, nil, "slab" })
    ball.component.get("RigidBody").velocity = { x = 9 }
    engine.step(120)
    assert(ball.position.x > 35 and ball.position.y < -8, "it rolls off the cave's floor, under the ground")
    spec.same(bystander.position, { x = 50, y = 0.5, z = 50 })
end)

spec.case("what is on the ground follows a stamp as no change, and nothing else is touched", function()
    flat()
    local starts = 0
    component.define("Door", { start = function() starts = starts + 1 end })
    streaming.add({
        { name = "house", onGround = true, position = { 2, 1, 2 }, components = { Door = {} } },
        { name = "tree", onGround = true, position = { 4, 0, 4 } },
        { name = "fence", position = { 70, 0, 0 },
            children = { { name = "post", onGround = true, position = { -70 } } } },
        { name = "balloon", position = { 0, 9, 0 } },
    })
    streaming.bake("a.world")
    streaming.clear()
    streaming.open("a.world")
    world.go(0)
    local function heights()
        streaming.flush()
        local all = {}
        for i, name in ipairs({ "house", "tree", "post", "balloon" }) do all[i] = entity.find(name).worldPosition.y end
        return all
    end
    local square = pad(0, 5)
    spec.same({ heights(), starts }, { { 6, 5, 5, 9 }, 1 })
    world.leaveAndReturn()
    entity.find("tree").attribute.set("felled", true)
    square.height = 7
    terrain.hole({ position = { 2, 2 }, radius = 1 })
    spec.same(heights(), { 8, 5, 7, 9 })
end)

for _, mesh in ipairs({ false, true }) do
    spec.case("a world file's proxies follow a stamp, " .. (mesh and "merged" or "as boxes"), function()
        flat()
        streaming.add({ { onGround = true, position = { 1000, 0, 10 },
            components = { Model = { model = "@builtin::meshes.house" } } } })
        streaming.deriveProxies(mesh and { granularity = "merged", levels = 3 } or {})
        streaming.bake("a.world")
        streaming.clear()
        streaming.open("a.world")
        streaming.configure({ proxyRadius = 3000 })
        local function height()
            world.go(0)
            local hit = entity.pick({ 1000, 99, 10 }, { 1000, -99, 10 })
            assert(hit.entity.proxy)
            return hit.position.y
        end
        local before = height()
        local square = terrain.flatten({ position = { 1000, 10 }, radius = 20, height = 30 })
        land.near(height(), before + 30, 0.5)
        square.remove()
        land.near(height(), before, 0.01)
    end)
end

spec.case("only the generated cells near a stamp are made again", function()
    flat()
    local made = 0
    streaming.generate("flags", function(cell)
        made = made + 1
        local x, z = cell.minX + 32, cell.minZ + 32
        return { { name = cell.key, position = { x, terrain.heightAt(x, z), z } } }
    end)
    world.go(0)
    made = 0
    terrain.flatten({ position = { 32, 32 }, radius = 4, height = 3 })
    streaming.flush()
    spec.same({ made, entity.find("0:0").position.y }, { 9, 3 })
end)

local square, garden
local function level()
    flat()
    square, garden = pad(0, 1), pad(100, 2)
    engine.step(1)
end

spec.nowAndLater("a restore gives the stamps as they were saved, and doubles none of the level's", level, function()
    square.height = 5
    garden.remove()
    pad(200, 3)
    streaming.save("a.save")
    square.remove()
end, function()
    pad(300, 4)
    streaming.restore("a.save")
    spec.same({ ground(), square.height, garden.exists }, { { 5, 0, 3, 0, 2 }, 5, false })
    engine.step(1)
    pad(200, 3)
    spec.same(#terrain.stamps(), 3)
end)

spec.case("a level that restores first finds its stamps in the save", function()
    level()
    square.height = 5
    streaming.save("a.save")
end, function()
    streaming.restore("a.save")
    level()
    spec.same({ ground(), square.height }, { { 5, 2, 0, 0, 2 }, 5 })
end)

spec.case("a later level's stamps take the place of those that the save's level made", function()
    level()
    pad(300, 4)
    streaming.save("a.save")
end, function()
    flat()
    pad(0, 1)
    pad(200, 2)
    streaming.restore("a.save")
    spec.same(ground(), { 1, 0, 2, 4, 3 })
end)

local function bakeLevel()
    level()
    streaming.bake("a.world")
end

spec.case("a world that was baked from the script has each stamp once, whichever comes first", bakeLevel, function()
    streaming.open("a.world")
    flat()
    spec.same(ground(), { 1, 2, 0, 0, 2 })
    streaming.close()
    spec.same(ground(), { 0, 0, 0, 0, 0 })
end, function()
    streaming.open("a.world")
    level()
    spec.same({ ground(), streaming.bake("b.world").contentHash }, { { 1, 2, 0, 0, 2 }, streaming.contentHash() })
end, function()
    pad(0, 9)
    level()
    streaming.open("a.world")
    spec.same(ground(), { 9, 2, 0, 0, 3 })
    garden.remove()
    spec.same(ground(), { 9, 0, 0, 0, 2 })
end)

spec.case("a save goes over a patch of the stamps, and what it holds on its own stamp stays there", function()
    level()
    streaming.add({ { name = "chest", key = "chest", onGround = true, position = { 200, 0, 0 } } })
    streaming.bake("a.world")
end, function()
    flat()
    streaming.open("a.world")
    engine.step(1)
    terrain.stamps()[1].height = 5
    pad(200, 3)
    world.go(200)
    entity.find("chest").attribute.set("open", true)
    streaming.save("a.save")
end, function()
    level()
    garden.height = 8
    pad(300, 4)
    streaming.add({ { name = "chest", key = "chest", onGround = true, position = { 200, 0, 0 },
        attributes = { gold = 1 } } })
    streaming.bake("b.world", { previous = "a.world" })
end, function()
    flat()
    streaming.open("b.world")
    streaming.restore("a.save")
    world.go(200)
    local chest = entity.find("chest")
    spec.same({ ground(), chest.position.y, chest.attribute.get("gold") }, { { 5, 8, 3, 4, 4 }, 3, 1 })
end)
