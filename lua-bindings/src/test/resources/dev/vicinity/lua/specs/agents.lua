local land = require("support.land")
local spec = require("support.spec")
local walk = require("support.walk")

local streaming, near = walk.streaming, land.near

local function flat()
    land.make({})
    return walk.watch()
end

local function explains(walker, reason, text)
    local why = streaming.explain(walker.id)
    spec.same({ why.reason, why.text:find(text, 1, true) and text or why.text }, { reason, text })
end

for _, body in ipairs({ "nothing", "Character", "Collider" }) do
    for _, dt in ipairs({ 1 / 30, 0.4, 5 }) do
        spec.case(("one with %s walks round a wall in frames of %.2f s"):format(body, dt), function()
            flat()
            walk.wall(0, 0, 1, 12)
            local more = { [body] = ({ Character = { speed = 1 }, Collider = {} })[body] }
            local walker, agent = walk.spawn("a", { x = -8, y = body == "Collider" and 0.5 or 0 }, {}, more)
            spec.same({ agent.state, agent.speed }, { "idle", 3 })
            agent.target = { x = 8 }
            streaming.flush()
            spec.same(agent.state, "walking")
            local seconds = walk.untilArrived(1, 15, function()
                local at = walker.position
                assert(math.abs(at.x) > 0.8 or math.abs(at.z) > 6.2, "it is in the wall")
                near(at.y, body == "Collider" and 0.5 or 0, 0.05)
            end, dt)
            near(seconds - dt / 2, 7, 0.2 + dt / 2)
            engine.step(20)
            spec.same({ #walk.arrivals, agent.state, agent.target }, { 1, "idle" })
            near(walk.across(walker.position, { x = 8 }), 0, 0.05)
        end)
    end
end

spec.case("it faces where it goes, and stops when its target is taken away", function()
    flat()
    local walker, agent = walk.spawn("a", {}, { target = { x = -20 } }, { Character = {} })
    local nose = entity.spawn({ position = { z = 1 } })
    nose.parent = walker
    engine.step(60)
    near(nose.worldPosition.x - walker.position.x, -1, 1e-3)
    near(walker.component.get("Character").velocity.x, -3, 0.05)
    agent.target = nil
    spec.same(agent.state, "idle")
    engine.step(60)
    near(walker.position.x, -3, 0.05)
    spec.same(#walk.arrivals, 0)
end)

spec.case("a target far above or below the hills is on them", function()
    land.hills()
    walk.watch()
    for i, y in ipairs({ -500, 500, 0 }) do walk.spawn(tostring(i), { z = 4 * i }, { target = { 12, y, 4 * i } }) end
    walk.untilArrived(3, 6)
    for i = 1, 3 do near(land.clearance(entity.find(tostring(i))), 0, 0.01) end
end)

spec.case("it finds a new way when the old one closes, and tries again when a way opens", function()
    flat()
    local gate = walk.pen(10, 0, 6)
    gate.destroy()
    local walker, agent = walk.spawn("a", { x = -15 }, { target = { x = 10 } })
    engine.step(30)
    walk.wall(-5, 0, 1, 8)
    gate = walk.wall(6.75, 0, 0.5, 6)
    walk.untilState(agent, "blocked", 20, function()
        assert(math.abs(walker.position.x + 5) > 0.8 or math.abs(walker.position.z) > 4, "it is in the wall")
    end)
    near(walk.across(walker.position, { x = 10 }), 4, 0.2)
    explains(walker, "agent-blocked", "no way leads to its target")
    local at = walker.position
    walk.wall(-20, 20, 1, 1)
    for _ = 1, 60 do
        engine.step(1, 0.1)
        spec.same({ agent.state, walker.position }, { "blocked", at })
    end
    gate.destroy()
    walk.untilArrived(1, 8)
    near(walker.position.x, 10, 1e-6)
end)

spec.case("a target inside a solid or beyond the landscape is blocked, and one beside a wall is reached", function()
    land.make({ size = 40 })
    walk.watch()
    walk.wall(10, 0, 6, 6)
    local _, inside = walk.spawn("inside", {}, { target = { x = 10 } })
    local _, beyond = walk.spawn("beyond", { z = -10 }, { target = { x = -5000, z = -10 } })
    walk.spawn("beside", { z = 2 }, { target = { x = 6.9, z = 2 } })
    streaming.flush()
    engine.step(100, 0.1)
    spec.same({ inside.state, beyond.state, #walk.arrivals, walk.arrivals[1] }, { "blocked", "blocked", 1, "beside" })
    inside.target = { z = 10 }
    spec.same(inside.state, "walking")
    walk.untilArrived(2, 6)
end)

spec.case("it catches an entity that moves, reaches a wide one, and is blocked by one that is gone", function()
    flat()
    local hare, well = entity.spawn({ position = { x = 5 } }), walk.wall(-10, 0, 4, 4)
    local hound, agent = walk.spawn("hound", {}, { target = hare })
    walk.untilArrived(1, 8, function() hare.position = { x = 5, z = 2 * engine.time() } end)
    near(walk.across(hound.position, hare.position), 1, 0.2)
    agent.target = well
    walk.untilArrived(2, 8)
    agent.target = hare
    engine.step(5)
    hare.destroy()
    engine.step(1)
    spec.same(agent.state, "blocked")
    explains(hound, "agent-blocked", "its target exists no more")
end)

spec.case("it sets out for an entity that is away", function()
    flat()
    local inn = streaming.add({ { position = { x = 300 } } }).ids[1]
    local walker = walk.spawn("a", {}, { target = entity.byId(inn), speed = 20 })
    near(walk.untilArrived(1, 20, nil, 0.1), 15, 0.06)
    near(walker.position.x, 299, 1e-6)
end)

spec.case("it goes over a bridge or under it, as the height of its target says", function()
    flat()
    entity.spawn(walk.box(0, 2.9, 0, 12, 0.2, 4))
    for step = 1, 9 do entity.spawn(walk.box(-5.7 - 0.6 * step, 1.5 - 0.15 * step, 0, 0.6, 3 - 0.3 * step, 4)) end
    local over = walk.spawn("over", { 4, 0, 6 }, { target = { 4, 3, 0 } }, { Character = {} })
    local under = walk.spawn("under", { 4, 3, 0 }, { target = { x = 4, z = 0 } })
    streaming.flush()
    walk.untilArrived(2, 30)
    near(over.position.y, 3, 0.15)
    near(walk.across(over.position, { x = 4 }), 0, 0.3)
    spec.has(under.position, { x = 4, y = 0, z = 0 })
end)

spec.case("it takes the short way over the seam of a map that wraps, and makes way there", function()
    streaming.configure({ wrap = { x = 256 } })
    for x = -1, 1, 2 do entity.spawn(walk.box(20 * x, -0.5, 0, 40, 1, 40)) end
    walk.wall(5, 0, 1, 4)
    walk.watch()
    local east = walk.spawn("east", { x = 246 }, { target = { x = 10 } })
    local west = walk.spawn("west", { x = 12 }, { target = { x = 244 } })
    streaming.flush()
    walk.untilArrived(2, 12, function()
        assert(walk.across(east.position, { x = west.position.x + 256, z = west.position.z }) > 0.79, "they overlap")
    end)
    near(east.position.x, 266, 1e-6)
    near(west.position.x, -12, 1e-6)
end)

spec.case("one with a source walks on through jumps of an origin that is far off", function()
    land.make({ size = 0 })
    walk.wall(4e6 + 40, 0, 1, 8)
    local walker = walk.spawn("a", { x = 4e6 }, { target = { x = 4e6 + 600 }, speed = 30 },
        { Character = {}, StreamingSource = { loadRadius = 20 } })
    streaming.flush()
    near(walk.untilArrived(1, 22, function() near(walker.position.y, 0, 0.1) end, 0.05), 20.1, 0.2)
    near(walker.position.x, 4e6 + 600, 0.05)
    spec.logged("over 100 km from the physics origin")
end)

spec.case("a child walks in the world's directions, whatever its parent's", function()
    flat()
    local parent = entity.spawn({ position = { 3, 1, 3 }, rotation = { y = 70 }, scale = 2 })
    local walker = walk.spawn("a", {}, { target = { x = 9 } })
    walker.parent = parent
    near(walk.untilArrived(1, 4), 3, 0.04)
    spec.has(walker.worldPosition, { x = 9, y = 0, z = 0 })
    spec.has(walker.scale, { x = 0.5 })
end)

spec.case("it walks while it is culled or inactive, and on from where the game puts it", function()
    land.make({})
    streaming.addSource({ loadRadius = 100, activateRadius = 10 })
    walk.nav.configure({ loadRadius = 10 })
    entity.spawn({ components = { Camera = {} } })
    walk.add("inactive", { x = 70 }, { target = { x = 79 } }, { Character = {} })
    local culled = walk.spawn("culled", { z = -20 }, { target = { z = -29 } }, { Cullable = {} })
    streaming.flush()
    engine.step(10, 0.1)
    spec.same({ entity.find("inactive").active, culled.visible }, { false, false })
    culled.position = { z = -26 }
    walk.untilArrived(2, 3, nil, 0.1)
    near(walk.arrivals.culled, 2, 1e-6)
    near(walk.arrivals.inactive, 3, 1e-6)
end)

spec.case("a script may destroy it, or another, as it arrives, or send it where it is for ever", function()
    flat()
    local one = walk.spawn("one", {}, { target = { x = 3 } }, { Character = {} })
    local other = walk.spawn("other", { z = 5 }, { target = { x = 3, z = 5 } })
    function walk.onArrival()
        one.destroy()
        other.destroy()
    end
    engine.step(90)
    spec.same(#walk.arrivals, 1)
    function walk.onArrival(walker) walker.component.get("NavAgent").target = walker.position end
    walk.spawn("restless", {}, { target = {} })
    engine.step(5)
    streaming.flush()
    spec.same(#walk.arrivals, 6)
end)

spec.case("one whose speed is 0 waits, and one that loses its component stands", function()
    flat()
    local walker, agent = walk.spawn("a", {}, { target = { x = 9 }, speed = 0 }, { Character = {} })
    engine.step(10, 0.1)
    spec.same(agent.state, "waiting")
    explains(walker, "agent-waiting", "its speed is 0")
    agent.speed = 2
    engine.step(10, 0.1)
    walker.component.remove("NavAgent")
    engine.step(10, 0.1)
    near(walker.position.x, 2, 0.05)
end)

spec.case("a character gets round a body that the mesh does not have", function()
    flat()
    entity.spawn(walk.box(4, 1, 0, 2, 2, 2)).component.add("RigidBody", { mass = 1e6 })
    walk.spawn("a", {}, { target = { x = 9 } }, { Character = {} })
    walk.untilArrived(1, 15)
end)

spec.case("it walks straight where there is no ground at all", function()
    walk.watch()
    walk.wall(5, 3, 4, 4)
    local walker = walk.spawn("a", {}, { target = { x = 12 } })
    near(walk.untilArrived(1, 5), 4, 0.04)
    spec.has(walker.position, { x = 12, y = 0, z = 0 })
end)

spec.case("searches take turns", function()
    flat()
    walk.wall(0, 0, 1, 44)
    walk.nav.configure({})
    streaming.flush()
    local agents = {}
    for i = 1, 40 do
        agents[i] = select(2, walk.spawn("a", { x = -5, z = i - 20 }, { target = { x = 5, z = i - 20 } }))
    end
    engine.step(1)
    spec.same({ agents[16].state, agents[17].state }, { "walking", "waiting" })
    explains(agents[40].entity, "agent-waiting", "other agents' ways")
    engine.step(2)
    spec.same(agents[40].state, "walking")
end)

spec.case("a game's own NavAgent wins, even once one is walking", function()
    flat()
    local walker = walk.spawn("a", {}, { target = { x = 9 } })
    engine.step(10, 0.1)
    component.define("NavAgent", { fields = { target = false, state = false, mood = "calm" } })
    engine.step(30, 0.1)
    near(walker.position.x, 3, 1e-6)
    spec.same({ walker.component.get("NavAgent").mood, #walk.arrivals }, { "calm", 0 })
end)

spec.case("wrong fields are refused", function()
    local _, agent = walk.spawn("a", {}, {})
    spec.fails("an entity, or a position", function() agent.target = "home" end)
    spec.fails("a number between", function() agent.target = { x = 1e11 } end)
    spec.fails("speed", function() agent.speed = -1 end)
    spec.fails("state", function() agent.state = "running" end)
    agent.state = "blocked"
    spec.same(agent.state, "idle")
end)

for _, how in ipairs({ "spawn", "add" }) do
    for name, heights in pairs({ above = { 0, 3 }, below = { 3, 0 } }) do
        spec.case(("after %s, it takes the stairs to a target straight %s it"):format(how, name), function()
            land.make({})
            walk.watch(0, 0, 12)
            for i = 1, 10 do entity.spawn(walk.box(i * 0.4, i * 0.15, 0, 0.4, i * 0.3, 2)) end
            entity.spawn(walk.box(7.2, 2.9, 0, 6, 0.2, 6))
            walk[how]("a", { 8, heights[1], 0 }, { target = { 8, heights[2], 0 } })
            near(walk.untilArrived(1, 10), 6, 1)
            near(entity.find("a").position.y, heights[2], 0.1)
        end)
    end
end
