local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function listen()
    local heard = {}
    for _, kind in ipairs({ "loaded", "released", "failed" }) do
        streaming.on(kind, function(event) heard[#heard + 1] = event.kind .. " " .. world.count("e*") end)
    end
    return heard
end

spec.case("an event names its cell", function()
    local got
    world.put({ position = { -1, 0, 70 } }, { layer = "decor" })
    streaming.on("loaded", function(event) got = event end)
    world.go(0)
    spec.same(got,
        { kind = "loaded", key = "-1:1", layer = "decor", bounds = { minX = -64, minZ = 64, maxX = 0, maxZ = 128 } })
end)

spec.stores("loaded and released alternate, and come when the cell is done", function()
    streaming.configure({ budget = 2 })
    world.crowd("e", 5, 0)
    local heard = listen()
    world.place(0)
    streaming.step()
    world.go(world.FAR)
    world.go(0)
    world.place(world.FAR)
    streaming.step()
    world.go(0)
    world.at("e6", 0)
    streaming.flush()
    world.go(world.FAR)
    spec.same(heard, { "loaded 5", "released 0" })
end)

spec.case("a captured cell is loaded before it is released", function()
    local heard = listen()
    streaming.capture(entity.spawn("e"))
    world.go(0)
    world.go(world.FAR)
    spec.same(heard, { "loaded 1", "released 0" })
end)

for how, empty in pairs({ cleared = streaming.clear, emptied = function() entity.find("e").destroy() end }) do
    spec.case("events still alternate when a cell is " .. how .. " and filled again", function()
        local heard = listen()
        world.at("e", 0)
        world.go(0)
        empty()
        streaming.flush()
        world.at("e", 0)
        streaming.flush()
        world.go(world.FAR)
        for i, event in ipairs(heard) do spec.same(event:match("%a+"), i % 2 == 1 and "loaded" or "released") end
        spec.same(heard[#heard], "released 0")
    end)
end

spec.case("a listener can cancel itself and the next", function()
    local calls, cancelFirst, cancelSecond = 0
    cancelFirst = streaming.on("loaded", function()
        calls = calls + 1
        cancelFirst()
        cancelSecond()
    end)
    cancelSecond = streaming.on("loaded", function() calls = calls + 100 end)
    world.at("e", 0)
    world.at("e", 70)
    world.go(0)
    cancelFirst()
    spec.same(calls, 1)
end)

spec.case("flush gives up on listeners that keep making work", function()
    world.at("e", 0)
    streaming.on("loaded", function() world.place(world.FAR) end)
    streaming.on("released", function() world.place(0) end)
    world.place(0)
    spec.fails("streaming.flush: streaming does not settle", function() streaming.flush() end)
end)

spec.case("flush follows a long chain of work that ends", function()
    for i = 0, 300 do world.at("e", i * 1000) end
    streaming.on("loaded", function(event) world.place(event.bounds.minX + 1000) end)
    world.go(0)
    spec.same(streaming.stats().spawned >= 300, true)
end)

spec.case("a frame is scripts and then a step", function()
    local e, story = world.at("e", 0), {}
    engine.onUpdate(function(dt)
        world.place(0)
        story[#story + 1] = { dt, e.exists }
    end)
    engine.step()
    spec.same(e.exists, true)
    engine.step(2, 0.25)
    engine.step(0)
    spec.same(story, { { 1 / 60, false }, { 0.25, true }, { 0.25, true } })
    spec.has(engine.time(), 0.5 + 1 / 60)
end)

spec.case("an update callback added in a frame starts in the next", function()
    local calls, cancel = 0
    cancel = engine.onUpdate(function()
        cancel()
        engine.onUpdate(function() calls = calls + 1 end)
    end)
    engine.step(3)
    spec.same(calls, 2)
end)

spec.case("a script can step from a coroutine, and a callback can resume one", function()
    local ticks = 0
    engine.onUpdate(coroutine.wrap(function()
        while true do
            ticks = ticks + 1
            coroutine.yield()
        end
    end))
    coroutine.wrap(function() engine.step(3) end)()
    spec.same(ticks, 3)
end)

spec.case("a callback cannot yield out of the frame", function()
    engine.onUpdate(function() coroutine.yield() end)
    local finished = coroutine.wrap(function()
        engine.step()
        return true
    end)()
    spec.logged("attempt to yield")
    spec.same(finished, true)
end)

spec.case("the log has three levels and takes any values", function()
    log.info("a", 1, nil, true)
    log.warn("é")
    log.error(setmetatable({}, { __tostring = function() return "custom" end }))
    spec.logged("INFO: a 1 nil true", "WARNING: é", "SEVERE: custom")
end)
