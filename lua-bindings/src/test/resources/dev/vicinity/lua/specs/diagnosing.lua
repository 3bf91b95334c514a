local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function finds(codes, text)
    local found, texts = {}, {}
    for i, finding in ipairs(streaming.diagnose()) do found[i], texts[i] = finding.code, finding.text end
    spec.same(table.concat(found, " "), codes)
    assert(table.concat(texts, " "):find(text or "", 1, true), table.concat(texts, " "))
end

local function road(perCell)
    for x = 0, 6400, 64 do world.crowd("rock", perCell, x) end
end

local function drive(metresPerFrame)
    world.go(0)
    for frame = 1, 90 do
        world.place(frame * metresPerFrame)
        engine.step()
    end
end

spec.case("a world is set up step by step", function()
    finds("no-source no-content")
    world.at("rock", 1000)
    finds("no-source", "StreamingSource")
    world.place(0).enabled = false
    finds("no-source", "no source is enabled")
    world.place(0).enabled = true
    finds("out-of-reach", "960 m away, 840 m beyond")
    world.place(-50000)
    finds("out-of-reach", "x = -50000")
    world.place(900)
    finds("")
    streaming.flush()
    finds("")
    streaming.setLayer("default", { enabled = false })
    finds("all-layers-off", '"default"')
end)

spec.case("pacing across a narrow band thrashes, until the band is widened", function()
    world.at("near", 0)
    world.at("edge", 200)
    streaming.configure({ loadRadius = 120, unloadRadius = 121 })
    local function pace()
        for _ = 1, 4 do
            world.go(80)
            world.go(60)
        end
    end
    pace()
    finds("thrashing", 'cell 3:0 of layer "default" 4 times in a row: raise the world\'s unload radius of 121 m')
    streaming.configure({ unloadRadius = 180 })
    pace()
    finds("")
end)

spec.case("laps that are far apart in time are no thrashing, and a finding passes", function()
    world.at("rock", 0)
    for _ = 1, 6 do
        world.go(world.FAR)
        engine.step(1, 11)
        world.go(0)
    end
    finds("")
    for _ = 1, 3 do world.leaveAndReturn() end
    finds("thrashing")
    engine.step(1, 11)
    finds("")
end)

spec.case("a budget that falls behind is found, and the one that it suggests keeps up", function()
    road(60)
    streaming.configure({ budget = 2 })
    drive(10)
    finds("budget-too-small", "budget of 2 entities a step")
    streaming.configure({ budget = tonumber(streaming.diagnose()[1].text:match("about (%d+)")) })
    assert(streaming.config().budget < 50)
    engine.step(1, 11)
    drive(10)
    finds("")
end)

spec.case("a backlog after a teleport is not blamed on the budget", function()
    road(60)
    streaming.configure({ budget = 8 })
    world.go(0)
    for frame = 1, 30 do
        world.place(3000 + frame / 10)
        engine.step()
    end
    assert(streaming.stats().pending > 0)
    finds("")
end)

spec.case("a wide group is found when it is added, captured or landed from a file", function()
    world.go(0)
    world.at("rock", 0)
    local bridge = world.put({ name = "bridge", children = { { position = { x = 500 } } } })
    finds("wide-group", '"bridge" in cell 0:0')
    streaming.bake("wide.world")
    streaming.remove(bridge)
    finds("")
    streaming.capture(entity.spawn({ name = "lake", scale = { 900, 1, 900 } }), { layer = "water" })
    finds("wide-group", "450 m from its root")
    streaming.setLayer("water", { loadRadius = 900 })
    finds("")
    streaming.clear()
    streaming.open("wide.world")
    streaming.flush()
    finds("wide-group", '"bridge"')
end)
