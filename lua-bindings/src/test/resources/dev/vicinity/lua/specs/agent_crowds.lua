local land = require("support.land")
local spec = require("support.spec")
local walk = require("support.walk")

local walkers = {}

local function send(from, to, more, speed)
    walkers[#walkers + 1] = walk.spawn(tostring(#walkers + 1), from, { target = to, speed = speed }, more)
    return walkers[#walkers]
end

-- All that have a target arrive within so many seconds. None overlaps another or shakes, and then all stand still.
local function allEnd(seconds, least, dt)
    land.make({})
    walk.watch()
    walk.streaming.flush()
    local count, last, moves, reversals = 0, {}, {}, {}
    for i, walker in ipairs(walkers) do
        count = count + (walker.component.get("NavAgent").target and 1 or 0)
        last[i], moves[i], reversals[i] = walker.position, { x = 0, z = 0 }, 0
    end
    walk.untilArrived(count, seconds, function()
        for i, walker in ipairs(walkers) do
            local at = walker.position
            local move = { x = at.x - last[i].x, z = at.z - last[i].z }
            if move.x * moves[i].x + move.z * moves[i].z < -2e-4 then reversals[i] = reversals[i] + 1 end
            last[i], moves[i] = at, move
            for j = 1, i - 1 do
                local gap = walk.across(at, last[j])
                if gap < (least or 0.79) then error(("%d and %d are %.2f m apart"):format(i, j, gap)) end
            end
        end
    end, dt)
    local most = math.max(table.unpack(reversals))
    assert(most <= 12, "one has turned about " .. most .. " times")
    engine.step(15)
    for i, walker in ipairs(walkers) do last[i] = walker.position end
    engine.step(30)
    for i, walker in ipairs(walkers) do land.near(walk.across(walker.position, last[i]), 0, 0.01) end
    spec.same(#walk.arrivals, count)
end

-- A wall along z, with a way through it that is so long and one agent wide.
local function doorway(length)
    for side = -1, 1, 2 do walk.wall(0, side * 20.65, length, 40) end
end

for _, body in ipairs({ "points", "characters" }) do
    local more = body == "characters" and { Character = {} } or nil
    local least = more and 0.65 or nil

    spec.case("two " .. body .. " pass head-on", function()
        send({ x = -6 }, { x = 6 }, more)
        send({ x = 6 }, { x = -6 }, more)
        allEnd(4.3, least)
    end)

    spec.case(body .. " pass in a doorway from both sides", function()
        doorway(1)
        for i = 1, 5 do
            send({ x = -5, z = 1.5 * i - 4.5 }, { x = 9, z = 1.5 * i - 4.5 }, more)
            send({ x = 5, z = 1.5 * i - 4.5 }, { x = -9, z = 1.5 * i - 4.5 }, more)
        end
        allEnd(25, least)
    end)

    spec.case("many " .. body .. " gather at one target", function()
        for i = 1, 20 do send({ x = -10 - i % 4, z = math.floor(i / 4) - 2 }, { x = 3 }, more) end
        allEnd(14, least)
        for _, walker in ipairs(walkers) do assert(walk.across(walker.position, { x = 3 }) < 4) end
    end)
end

for _, dt in ipairs({ 1 / 30, 1 }) do
    spec.case(("a ring changes sides in frames of %.2f s"):format(dt), function()
        for i = 1, 16 do
            local x, z = 8 * math.sin(i * math.pi / 8), 8 * math.cos(i * math.pi / 8)
            send({ x = x, z = z }, { x = -x, z = -z })
        end
        allEnd(14, nil, dt)
    end)
end

spec.case("some back out of a long passage for the others", function()
    doorway(12)
    for i = 1, 3 do
        send({ x = -7 - i }, { x = 15 - 2 * i, z = 2 })
        send({ x = 7 + i }, { x = 2 * i - 15, z = -2 })
    end
    allEnd(30)
end)

spec.case("one that stands is walked round, and is only moved if it is in a doorway", function()
    doorway(1)
    local inTheOpen = send({ x = -6 })
    send({})
    send({ x = -12 }, { x = 8 })
    allEnd(10)
    spec.same(inTheOpen.position, { x = -6, y = 0, z = 0 })
end)

spec.case("a fast one overtakes a slow one", function()
    send({ x = -8 }, { x = 8 }, nil, 1)
    send({ x = -12 }, { x = 12 }, nil, 6)
    allEnd(16.2)
    assert(walk.arrivals["2"] < 4.3)
end)

spec.case("some that set out from one place come apart", function()
    land.make({})
    walk.watch()
    for _ = 1, 8 do send({}, { x = 15 }) end
    walk.untilArrived(8, 15)
    for i = 2, 8 do assert(walk.across(walkers[i].position, walkers[i - 1].position) > 0.79) end
end)

spec.case("one that cannot be moved blocks a doorway until it has gone", function()
    land.make({})
    walk.watch()
    doorway(1)
    local statue = send({}, nil, nil, 0)
    local agent = send({ x = -3 }, { x = 3 }).component.get("NavAgent")
    walk.streaming.flush()
    walk.untilState(agent, "waiting", 4)
    walk.untilState(agent, "blocked", 8)
    statue.destroy()
    walk.untilArrived(1, 3)
end)

-- Those who stand about, or have arrived, get cornered in its nooks.
for _, seed in ipairs({ 4, 13, 26, 28, 40 }) do
    spec.case("all get through maze " .. seed, function()
        land.make({})
        walk.watch(0, 0, 20)
        walk.nav.configure({})
        math.randomseed(seed)
        local function anywhere() return math.random() * 16 - 8 end
        for _ = 1, 10 do
            local wall = walk.box(anywhere(), 1.5, anywhere(), 0.3 + math.random(), 3, 1 + 8 * math.random())
            wall.rotation = { y = 180 * math.random() }
            entity.spawn(wall)
        end
        walk.streaming.flush()
        local function place()
            local corners = walk.nav.path({ x = 15 }, { x = anywhere(), z = anywhere() })
            return corners[#corners]
        end
        for i = 1, 30 do send(place(), i <= 26 and place() or nil, nil, 1 + 4 * math.random()) end
        walk.untilArrived(26, 60, nil, 0.1)
    end)
end
