local land = require("support.land")
local spec = require("support.spec")
local walk = require("support.walk")

local streaming, near = walk.streaming, land.near

local DT, SPEED = 0.1, 8
local FROM, TO = { x = 5, z = 7 }, { x = 185, z = 82 }
local SECONDS = 195 / SPEED

local function onTheLine(seconds)
    local share = math.min(1, seconds / SECONDS)
    return { x = FROM.x + share * (TO.x - FROM.x), z = FROM.z + share * (TO.z - FROM.z) }
end

-- Each makes its sources, and may return what to do after each frame.
local WATCHERS = {
    unwatched = function() end,
    watched = function()
        local source = walk.watch(FROM.x, FROM.z, 20)
        return function() source.position = onTheLine(engine.time()) end
    end,
    ["watched as it leaves and as it comes"] = function()
        walk.watch(FROM.x, FROM.z, 20)
        walk.watch(TO.x, TO.z, 5)
    end,
    ["watched in glimpses"] = function()
        local source = walk.watch(FROM.x, FROM.z, 5)
        return function(frame) source.position = frame % 30 < 10 and onTheLine(engine.time()) or { x = -900 } end
    end,
    ["saved and restored"] = function()
        local source = walk.watch(FROM.x, FROM.z, 20)
        return function(frame)
            source.position = onTheLine(math.min(10, engine.time()))
            if frame % 40 == 0 then
                streaming.save("slot.save")
                streaming.restore("slot.save")
            end
        end
    end,
}

for name, watch in pairs(WATCHERS) do
    for _, body in ipairs({ "alone", "with a Character" }) do
        spec.case(("over the hills %s, it is on time %s"):format(body, name), function()
            land.hills()
            local each = watch() or function() end
            local more = { Character = body ~= "alone" and {} or nil }
            local record = walk.record("a", FROM, { target = TO, speed = SPEED }, more)
            record.onGround = true
            local id, frame = streaming.add({ record }).ids[1], 0
            walk.untilArrived(1, 30, function()
                local at = streaming.locate(id).position
                near(walk.across(at, onTheLine(engine.time())), 0, body == "alone" and 1e-6 or SPEED * DT + 0.05)
                near(at.y, land.terrain.heightAt(at.x, at.z), 0.2)
                frame = frame + 1
                each(frame)
            end, DT)
            near(walk.arrivals.a, SECONDS + DT / 2, DT / 2)
            walk.watch(TO.x, TO.z, 5)
            engine.step(20, DT)
            near(walk.across(entity.find("a").position, TO), 0, 0.1)
            spec.same({ #walk.arrivals, entity.find("a").component.get("NavAgent").state }, { 1, "idle" })
        end)
    end
end

spec.case("it reaches an entity at the same time, watched or not", function()
    land.make({})
    walk.watch()
    for _, z in ipairs({ 0, 900 }) do
        local inn = streaming.add({ { position = { x = 21.05, z = z } } }).ids[1]
        walk.add("at " .. z, { z = z }, { target = entity.byId(inn), speed = 2 })
    end
    walk.untilArrived(2, 11, nil, DT)
    spec.same(walk.arrivals["at 0"], walk.arrivals["at 900"])
    near(walk.arrivals["at 0"], 10.1, 0.11)
end)

spec.case("a character in no group walks on beyond the solid ground and the tiles", function()
    land.hills()
    walk.watch(0, 0, 10)
    local walker = walk.spawn("a", { y = land.terrain.heightAt(0, 0) }, { target = { x = 200 }, speed = 10 },
        { Character = {} })
    near(walk.untilArrived(1, 21, function()
        near(walker.position.x, 10 * engine.time(), 1.05)
        near(land.clearance(walker), 0, 0.2)
    end, DT), 20, 0.01)
end)

spec.case("it is released in the frame in which it walks into a cell that is not wanted", function()
    land.make({})
    streaming.addSource({ position = { 32, 0, 32 }, loadRadius = 10, unloadRadius = 11 })
    local walker = entity.byId(walk.add("a", { x = 60.5, z = 32 }, { target = { x = 500, z = 32 }, speed = 10 }))
    streaming.flush()
    engine.step(3, DT)
    spec.same(walker.exists, true)
    engine.step(1, DT)
    spec.same(walker.exists, false)
end)

spec.case("one that hills have taken to another storey is met there", function()
    land.make({ noise = { seed = 7, amplitude = 400, wavelength = 2000 } })
    streaming.setLayer("people", { cellHeight = 8 })
    local from, there = land.terrain.heightAt(0, 0), land.terrain.heightAt(700, 0)
    assert(math.abs(from - there) > 30, "the hills are too low")
    local record = walk.record("a", { y = from }, { target = { x = 900 }, speed = 100 })
    local walker = entity.byId(streaming.add({ record }, { layer = "people" }).ids[1])
    engine.step(7, 1)
    streaming.addSource({ position = { 700, there, 0 }, loadRadius = 5 })
    streaming.flush()
    spec.same(walker.exists, true)
end)

for _, house in ipairs({ "solid", "hollow" }) do
    spec.case("one that is met in a " .. house .. " house lands outside it", function()
        land.make({})
        if house == "solid" then walk.wall(500, 0, 12, 12) else walk.pen(500, 0, 11) end
        local walker = entity.byId(walk.add("a", {}, { target = { x = 530 }, speed = 10 }))
        engine.step(50, 1)
        walk.watch(500, 0)
        streaming.flush()
        local at = walker.position
        assert(math.max(math.abs(at.x - 500), math.abs(at.z)) > 6.3 and math.abs(at.y) < 0.01, "it is in the house")
        walk.untilArrived(1, 6)
    end)
end

spec.case("one that has arrived in the air or in a house lands on the ground outside", function()
    land.make({})
    walk.wall(500, 0, 4, 4)
    local high = entity.byId(walk.add("high", { z = 9 }, { target = { 500, 40, 9 }, speed = 100 }))
    local inside = entity.byId(walk.add("inside", {}, { target = { x = 499 }, speed = 100 }))
    engine.step(3, 1)
    spec.same(streaming.locate(high.id).position.y, 0)
    engine.step(3, 1)
    walk.watch(500, 0)
    streaming.flush()
    spec.has(high.position, { x = 500, y = 0, z = 9 })
    near(inside.position.x, 497.55, 0.15)
end)

spec.case("one that is shut in stays so through a restore and a release, until it is sent elsewhere", function()
    land.make({})
    walk.pen(0, 0, 10)
    local source = walk.watch()
    local walker = entity.byId(walk.add("a", {}, { target = { x = 20 } }))
    streaming.flush()
    engine.step(5, DT)
    streaming.save("slot.save")
    streaming.restore("slot.save")
    engine.step(5, DT)
    source.position = { x = -900 }
    engine.step(20, 1)
    source.position = {}
    engine.step(30, DT)
    spec.same(walker.component.get("NavAgent").state, "blocked")
    near(walker.position.x, 4.55, 0.15)
    source.position = { x = -900 }
    engine.step(1)
    streaming.edit(walker.id, function(away)
        local agent = away.component.get("NavAgent")
        agent.target = { x = 20 }
        spec.same(agent.state, "walking")
    end)
    walk.untilArrived(1, 6)
end)

spec.case("a wall that is longer than the tiles reach does not stop it for good", function()
    land.make({})
    walk.watch(16, 16, 10)
    walk.wall(20, 0, 1, 2000)
    walk.spawn("a", { x = 10, z = 16 }, { target = { x = 200, z = 16 }, speed = 10 })
    streaming.flush()
    walk.untilArrived(1, 25, nil, DT)
end)
