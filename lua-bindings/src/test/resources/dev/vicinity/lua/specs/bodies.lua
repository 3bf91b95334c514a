local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming, near = world.streaming, land.near

spec.case("each shape fills its scaled box, and a ray says what it hit", function()
    for i, shape in ipairs({ "box", "sphere", "capsule", "mesh" }) do
        for j, scale in ipairs({ { 2, 2, 2 }, { 2, 6, 2 }, { 4, 1, 2 } }) do
            local x, z = 100 * i, 100 * j
            local e = entity.spawn({ position = { x, 0, z }, scale = scale,
                components = { Collider = { shape = shape }, Model = { model = "@builtin::meshes.cube" } } })
            local top, side = land.under(x, z), physics.raycast({ x + 50, 0, z }, { x, 0, z })
            near(top.position.y, scale[2] / 2, 0.03)
            near(side.position.x - x, scale[1] / 2, 0.03)
            spec.same({ top.entity, top.normal.y > 0.9 }, { e, true })
            spec.same(land.under(x + 0.48 * scale[1], z + 0.48 * scale[3]) ~= nil, shape == "box" or shape == "mesh")
        end
    end
end)

spec.case("a collider follows its entity at once, and collides only while it stands", function()
    local wall = world.put(land.slab({ 10, 0, 10 }, 2))
    spec.same(land.under(10, 10), nil)
    world.go(0)
    wall.rotation = { z = 30 }
    near(land.under(10, 10).normal.x, -0.5, 0.01)
    wall.position = { 90, 0, 10 }
    spec.same({ land.under(10, 10), land.under(90, 10).entity }, { nil, wall })
    world.go(world.FAR)
    spec.same(land.under(90, 10), nil)
    world.go(0)
    spec.same(land.under(90, 10).entity, wall)
    wall.component.remove("Collider")
    spec.same(land.under(90, 10), nil)
end)

spec.case("bodies come to rest on flat ground at any height, and on seams", function()
    land.make({ collisionRadius = 200 }, { y = 37.5 })
    world.go(0)
    local bodies = {}
    for i, shape in ipairs({ "box", "sphere", "capsule" }) do
        bodies[i] = entity.spawn(land.body(shape, { 128 * (i - 2), 45, 0 }))
    end
    bodies[4] = entity.spawn(land.body("box", { 20, -80, 20 }))
    engine.step(300)
    for _, body in ipairs(bodies) do near(land.clearance(body), 0.5, 0.03) end
end)

spec.case("a body keeps its velocity through a release and a save", function()
    local ball = world.put(land.body("sphere", { 5, 500, 5 }, { velocity = { 3, 0, 0 }, angularVelocity = { y = 2 } }))
    world.go(0)
    engine.step(60)
    local before = component_snapshot(ball).RigidBody
    spec.has(before, { velocity = { x = 3 }, angularVelocity = { y = 2 } })
    near(before.velocity.y, -9.81, 0.01)
    world.go(world.FAR)
    streaming.save("falling.save")
    streaming.restore("falling.save")
    world.go(0)
    spec.same(component_snapshot(ball).RigidBody, before)
    engine.step(60)
    near(ball.component.get("RigidBody").velocity.y, -19.62, 0.02)
    near(ball.position.x, 11, 0.01)
    ball.component.get("RigidBody").velocity.x = -6
    engine.step(10)
    near(ball.position.x, 10, 0.01)
end)

spec.case("a body over ground that has not come, or has gone, is held with its velocity", function()
    land.make({})
    local ball = entity.spawn(land.body("sphere", { 3000, 20, 0 }, { velocity = { y = -1 } }))
    world.place(0)
    engine.step(200)
    spec.same({ ball.position.y, ball.component.get("RigidBody").velocity.y }, { 20, -1 })
    world.place(3000)
    engine.step(30)
    world.go(0)
    local y = ball.position.y
    engine.step(200)
    spec.same({ y < 19, ball.position.y }, { true, y })
    world.place(3000)
    engine.step(200)
    near(ball.position.y, 0.5, 0.03)
end)

spec.case("a body waits for a floor that lands after it, and stays when the floor is released", function()
    streaming.configure({ budget = 1 })
    local crate = world.put(land.body("box", { 10, 1, 10 }))
    world.crowd("rock", 50, 20)
    world.put(land.slab({ 10, 0, 10 }, { 15, 1, 15 }))
    local loose = entity.spawn(land.body("box", { 13, 1.2, 10 }))
    for _ = 1, 2 do
        engine.step(60)
        world.place(0)
        engine.step(120)
        near(crate.position.y, 1, 0.02)
        near(loose.position.y, 1, 0.02)
        world.place(5000)
    end
end)

spec.case("a sleeping body falls when what it lies on is destroyed", function()
    land.make({})
    world.go(0)
    local shelf, crate = entity.spawn(land.slab({ 0, 5, 0 }, { 4, 1, 4 })), entity.spawn(land.body("box", { 0, 6, 0 }))
    engine.step(400)
    near(crate.position.y, 6, 0.02)
    shelf.destroy()
    engine.step(200)
    near(crate.position.y, 0.5, 0.03)
end)

spec.case("a fast body does not pass through a thin floor", function()
    entity.spawn(land.slab({}, { 20, 0.1, 20 }))
    local ball = entity.spawn(land.body("sphere", { 0, 30, 0 }, { velocity = { y = -100 } }))
    engine.step(120)
    near(ball.position.y, 0.55, 0.05)
end)

spec.case("the colliders of a body's children are parts of it", function()
    land.make({})
    world.go(0)
    local cart = entity.spawn({ position = { y = 5 }, components = { RigidBody = {} },
        children = { land.slab({ -2, -1, 0 }), land.slab({ 2, -1, 0 }) } })
    engine.step(200)
    near(cart.position.y, 1.5, 0.05)
    spec.same({ land.under(2, 0).entity, land.under(0, 0).entity.name }, { cart, "Ground" })
    cart.children[2].parent = nil
    spec.same(land.under(2, 0).entity.name, "slab")
end)

spec.case("a character lands, walks over hills at its speed, stands still on them, and jumps", function()
    land.make({ noise = { seed = 2, amplitude = 25, wavelength = 200 } })
    local hero = entity.spawn({ onGround = true, position = { y = 3 }, components = { StreamingSource = {} } })
    local character = hero.component.add("Character", { speed = 6, jumpSpeed = 4 })
    spec.same({ character.grounded, character.jump() }, { false, false })
    engine.step(90)
    local start = hero.position
    character:move({ x = 30, z = 40 })
    for _ = 1, 1800 do
        engine.step()
        assert(character.grounded and math.abs(land.clearance(hero)) < 0.15, land.clearance(hero))
    end
    near(hero.position.z - start.z, 30 * 6 * 0.8, 3)
    character.move({})
    engine.step(5)
    local still = hero.position
    engine.step(300)
    near(hero.position.x, still.x, 0.02)
    spec.same(character.jump(), true)
    engine.step(24)
    near(hero.position.y - still.y, 4 * 4 / 2 / 9.81, 0.05)
    spec.same(character.grounded, false)
    engine.step(40)
    spec.same(character.grounded, true)
end)

spec.case("a character is stopped by a wall, and cannot climb a cliff", function()
    land.make({})
    world.go(0)
    entity.spawn(land.slab({ 5, 0, 0 }, { 1, 10, 10 }))
    entity.spawn(land.slab({ -8, 0, 0 }, 10)).rotation = { z = 25 }
    local hero = entity.spawn({ components = { Character = {} } })
    hero.component.get("Character").move({ 1, 0, 0 })
    engine.step(200)
    near(hero.position.x, 4.15, 0.06)
    hero.component.get("Character").move({ -1, 0, 0 })
    engine.step(400)
    near(hero.position.y, 0, 0.3)
end)

spec.case("wrong fields and arguments are refused", function()
    local e = entity.spawn("e")
    spec.fails('shape: unknown shape "ball"', function() e.component.add("Collider", { shape = "ball" }) end)
    spec.fails("mass: expected 0, or a number", function() e.component.add("RigidBody", { mass = -1 }) end)
    spec.fails("velocity: expected a vector", function() e.component.add("RigidBody", { velocity = 5 }) end)
    spec.fails("Character.move: direction: expected a vector", function() e.component.add("Character").move(1) end)
    spec.fails("physics.raycast: to: expected a vector", function() physics.raycast({}) end)
    spec.same(physics.raycast({}, {}), nil)
end)
