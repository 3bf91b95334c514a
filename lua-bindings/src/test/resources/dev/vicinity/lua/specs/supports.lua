local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming, near = world.streaming, land.near

local function walker(position, speed)
    local hero = entity.spawn({ position = position, components = { StreamingSource = {} } })
    return hero, hero.component.add("Character", { speed = speed })
end

local function visit(x)
    world.place(x)
    engine.step(200)
end

for how, keepOut in pairs({
    minRadius = function() streaming.setLayer("far", { minRadius = 100, loadRadius = 400 }) end,
    zoom = function() streaming.setLayer("far", { zoom = { min = 500 } }) end,
    exclude = function() streaming.addSource({ position = { 220, 0, 30 }, loadRadius = 1, mode = "exclude" }) end,
}) do
    spec.case("a source walks through colliders that are kept out by " .. how, function()
        land.make({})
        keepOut()
        streaming.add({ land.slab({ 220, 1, 30 }, 20) }, { layer = "far" })
        local hero, character = walker({ 0, 0, 30 }, 30)
        streaming.flush()
        character.move({ 1, 0, 0 })
        engine.step(600)
        near(hero.position.x, 300, 5)
    end)
end

spec.case("a body stays on a floor that zooming out has released", function()
    land.make({})
    streaming.setLayer("streets", { zoom = { max = 100 } })
    streaming.add({ land.slab({ 10, 5, 10 }, { 8, 1, 8 }) }, { layer = "streets" })
    local crate = world.put(land.body("box", { 10, 6, 10 }))
    local camera = streaming.addSource({ position = { 10, 50, 10 } })
    engine.step(60)
    camera.position = { 10, 500, 10 }
    engine.step(200)
    spec.same(entity.find("slab"), nil)
    near(crate.position.y, 6, 0.02)
end)

spec.case("a body falls in a released cell, away from its colliders", function()
    land.make({})
    streaming.setLayer("near", { loadRadius = 10 })
    streaming.add({ land.slab({ 70, 0, 5 }) }, { layer = "near" })
    local crate = world.put(land.body("box", { 100, 9, 40 }))
    visit(0)
    near(crate.position.y, 0.5, 0.03)
end)

for how, prepare in pairs({
    ["as it was added"] = function() end,
    ["from a world file"] = function()
        streaming.bake("deck.world")
        streaming.clear()
        streaming.open("deck.world")
    end,
    ["from a save"] = function()
        streaming.save("deck.save")
        streaming.clear()
        streaming.restore("deck.save")
    end,
    ["after a change of cell size"] = function() streaming.configure({ cellSize = 32 }) end,
}) do
    spec.case("a body waits for a deck that reaches under it from the next cell, " .. how, function()
        streaming.add({ land.slab({ 66, 0, 32 }, { 20, 1, 20 }), land.body("box", { 60, 1, 32 }) })
        prepare()
        for _, x in ipairs({ -80, 40, -150, -1000, -80 }) do
            visit(x)
            spec.same(entity.find("slab") ~= nil, x == 40)
        end
        visit(40)
        near(entity.find("box").position.y, 1, 0.02)
    end)
end

spec.case("a deck that was moved over the border is waited for after a restore", function()
    local deck = world.put(land.slab({ 100, 0, 32 }, { 20, 1, 20 }))
    world.go(40)
    deck.position = { 66, 0, 32 }
    world.put(land.body("box", { 60, 1, 32 }))
    streaming.save("moved.save")
    streaming.clear()
    world.go(-1000)
    streaming.restore("moved.save")
    visit(-80)
    spec.same(entity.find("slab"), nil)
    near(entity.find("box").position.y, 1, 0.02)
end)

spec.case("a stack that straddles a border stays stacked while half of it is away", function()
    land.make({})
    world.put(land.body("box", { 63.9, 0.5, 5 }))
    local top = world.put(land.body("box", { 64.1, 1.5, 5 }))
    for _, x in ipairs({ 60, -150, 60, 280, 60 }) do visit(x) end
    near(top.position.y, 1.5, 0.03)
end)

spec.case("a body of a persistent layer lands on a tile's border, far from any source", function()
    land.make({})
    streaming.setLayer("always", { persistent = true })
    streaming.add({ land.body("box", { 5120, 3, 0 }) }, { layer = "always" })
    engine.step(200)
    near(entity.find("box").position.y, 0.5, 0.03)
end)

spec.case("a body in a cave stays under the terrain, and one without a floor comes up", function()
    land.make({}, { y = 50 })
    streaming.add({ land.slab({ 5, 0, 5 }, { 9, 1, 9 }), land.body("box", { 5, 3, 5 }),
        land.body("sphere", { 30, 3, 5 }) })
    visit(0)
    near(entity.find("box").position.y, 1, 0.03)
    near(entity.find("sphere").position.y, 50.5, 0.03)
end)

spec.case("no cliff can be run up, however steep", function()
    land.make({})
    for i, degrees in ipairs({ 55, 65, 70, 75, 80, 85, 88 }) do
        entity.spawn(land.slab({ 10, 0, 20 * i }, { 200, 1, 10 })).rotation = { z = degrees }
        local hero, character = walker({ 0, 0, 20 * i }, 12)
        character.move({ 1, 0, 0 })
        for _ = 1, 300 do
            engine.step()
            assert(hero.position.y < 1.5, degrees .. " degrees: " .. hero.position.y)
        end
        hero.destroy()
    end
end)

local function ring(floorWidth)
    streaming.configure({ wrap = { x = 512 } })
    streaming.setLayer("floor", { persistent = true })
    for x = floorWidth / 2, 512, floorWidth do
        streaming.add({ land.slab({ x, -0.5, 32 }, { floorWidth, 1, 64 }) }, { layer = "floor" })
    end
end

for _, width in ipairs({ 64, 512 }) do
    spec.case("a character walks laps of a map that wraps, on floors of " .. width .. " m", function()
        ring(width)
        local hero, character = walker({ 5, 0, 32 }, 60)
        streaming.flush()
        character.move({ -1, 0, 0 })
        for _ = 1, 1500 do
            engine.step()
            near(hero.position.y, 0, 0.4)
        end
        near(hero.position.x, -1495, 10)
    end)
end

spec.case("bodies and rays meet across the seam, and halfway round the map", function()
    ring(64)
    world.go(0)
    for _, x in ipairs({ 0, 256 }) do
        local struck = entity.spawn(land.body("sphere", { x + 510 + 1024, 0.5, 20 }))
        local ball = entity.spawn(land.body("sphere", { x + 3, 0.5, 40 }, { velocity = { -8, 0, 0 } }))
        engine.step(120)
        near(ball.position.y, 0.5, 0.03)
        spec.same(ball.position.x < x - 5, true)
        local hit = physics.raycast({ x + 20, 0.5, 20 }, { x - 20, 0.5, 20 })
        spec.same(hit.entity, struck)
        near(hit.position.x, x - 1.5, 0.05)
    end
    local struck = entity.spawn(land.body("sphere", { 510, 0.5, 50 }))
    entity.spawn(land.body("sphere", { 3, 0.5, 50 }, { velocity = { -8, 0, 0 } }))
    engine.step(120)
    spec.same(struck.position.x < 509, true)
end)

spec.case("a body waits for a floor that reaches under it from across the seam", function()
    streaming.configure({ wrap = { x = 1024 } })
    streaming.add({ land.slab({ 1022, 0, 32 }, { 20, 1, 20 }), land.body("box", { 4, 1, 32 }) })
    visit(150)
    spec.same(entity.find("slab"), nil)
    visit(0)
    near(entity.find("box").position.y, 1, 0.02)
end)
