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

spec.case("persistent layers need no source, but the others do", function()
    world.at("sun", 9000, { layer = "sky" })
    streaming.setLayer("sky", { persistent = true })
    finds("")
    world.go(0)
    finds("")
    world.place(0).enabled = false
    world.at("rock", 0)
    finds("no-source", "Only persistent layers load")
end)

spec.case("a generator is content, within its area, and its failure is found", function()
    streaming.generate("woods", function(cell)
        if cell.key == "1:0" then error("no seeds") end
    end, { area = { 0, 0, 640, 64 } })
    world.place(500)
    finds("")
    streaming.flush()
    finds("")
    world.go(1000)
    finds("out-of-reach", "360 m away, 240 m beyond")
    world.go(0)
    spec.logged("no seeds")
    finds("generator-failed", 'layer "woods" has failed for cell 1:0')
    finds("generator-failed", "no seeds")
end)

spec.case("an excluding source is no source, nor one of other layers, and an exclusion is no fault", function()
    world.at("rock", 0)
    streaming.addSource({ mode = "exclude" })
    finds("no-source", "every enabled source excludes")
    streaming.addSource({ layers = { "sounds" } })
    finds("no-source", 'add "default" to the layers')
    world.go(0)
    finds("")
end)

spec.case("ancestors and sides count as off", function()
    world.go(0)
    world.at("well", 0, { layer = "wells" })
    world.at("spawner", 0, { layer = "spawners" })
    streaming.setLayer("spawners", { side = "server" })
    streaming.setLayer("wells", { parent = "village" })
    finds("")
    streaming.setLayer("village", { enabled = false })
    finds("all-layers-off", '"spawners" is for the server while this is the client; "wells" is under "village"')
end)

spec.case("reach is measured round the seam, and between storeys", function()
    streaming.configure({ wrap = { x = 6400 }, loading = false })
    world.at("rock", 6390)
    world.place(10)
    finds("")
    streaming.setLayer("default", { cellHeight = 50 })
    world.place(0).position = { y = 450 }
    finds("out-of-reach", "cell 99:0:0 of layer \"default\", from which the source \"eye\" is 400 m away")
end)

spec.case("zooming in and out, or pacing while loading is paused, is no thrashing", function()
    world.at("rock", 0)
    streaming.setLayer("default", { zoom = { max = 100 } })
    for i = 1, 11 do
        world.place(0).position = { y = i % 2 * 200 }
        streaming.flush()
    end
    finds("")
    streaming.configure({ loading = false })
    for _ = 1, 5 do world.leaveAndReturn() end
    finds("")
end)

spec.case("a camera that turns about neither thrashes nor outruns its budget", function()
    for x = -96, 96, 64 do
        for z = -96, 96, 64 do
            for _ = 1, 20 do world.put({ position = { x, 0, z } }) end
        end
    end
    streaming.configure({ budget = 4 })
    local eye = entity.spawn("eye")
    eye.component.add("Camera", {})
    eye.component.add("StreamingSource", { shape = "frustum" })
    for frame = 1, 120 do
        eye.rotation = { x = 0, y = math.sin(frame / 6), z = 0, w = math.cos(frame / 6) }
        engine.step()
    end
    assert(streaming.stats().released > 50)
    finds("")
end)

spec.case("what piles up in a pause, or in a persistent layer, is not blamed on the budget", function()
    road(30)
    streaming.configure({ budget = 2, loading = false })
    drive(10)
    streaming.configure({ loading = true })
    for frame = 1, 20 do
        world.place(900 + frame / 10)
        engine.step()
    end
    finds("")
    streaming.setLayer("default", { persistent = true })
    for frame = 1, 90 do
        world.place(3000 + frame * 10)
        engine.step()
    end
    assert(streaming.stats().pending > 0)
    finds("")
end)

spec.case("each piece of advice on a wide group works", function()
    world.go(0)
    world.put({ name = "bridge", children = { { position = { x = 500 } } } })
    finds("wide-group", 'with bounds = "content", or with level = 3')
    streaming.setLayer("default", { level = 2 })
    streaming.flush()
    finds("wide-group")
    for _, settings in ipairs({ { level = 3 }, { level = 0, bounds = "content" },
        { bounds = "cell", persistent = true } }) do
        streaming.setLayer("default", settings)
        streaming.flush()
        finds("")
    end
end)

spec.case("a source with a misspelt layer is found, though another holds the world", function()
    world.at("rock", 0, { layer = "rocks" })
    world.go(0)
    streaming.addSource({ name = "scout", layers = { "rocs" } })
    finds("unknown-layer", '"rocks"')
end)

spec.case("a generator that forgets where its cell is", function()
    streaming.generate("woods", function(cell)
        return { { name = "oak", position = { cell.size * cell.random(), 0, cell.minZ } } }
    end)
    streaming.generate("jittery", function(cell) return { { position = { cell.minX - 3, 0, cell.minZ } } } end)
    world.go(0)
    finds("generator-outside-cell", 'layer "woods" put "oak" at x = ')
    finds("generator-outside-cell", "cell.minX")
    streaming.clear({ layer = "woods" })
    finds("")
end)

spec.case("even if its area drops all that it misplaces", function()
    streaming.generate("woods", function() return { { position = { 1, 0, 1 } } } end, { area = { 640, 0, 704, 64 } })
    world.go(640)
    finds("generator-outside-cell", "639 m outside cell 10:0")
end)

local visits = 0
for name, chance in pairs({
    ["math.random"] = function() return math.random() end,
    ["a counter"] = function() visits = visits + 1 return 1 / (visits + 1) end,
}) do
    spec.case("a generator that goes by " .. name, function()
        streaming.generate("woods", function(cell)
            return { { position = { cell.minX + chance(), 0, cell.minZ } } }
        end)
        world.go(0)
        local before = entity.findAll("*")[1].position
        finds("generator-not-repeatable", "math.random")
        spec.same(entity.findAll("*")[1].position, before)
    end)
end

spec.case("a repeatable generator is asked again only once, and new ground is no fault of its own", function()
    local terrain, calls = require("@builtin::systems.terrainSystem"), 0
    streaming.generate("woods", function(cell)
        calls = calls + 1
        return { { position = { cell.minX + cell.random(), terrain.heightAt(cell.minX, cell.minZ) or 0, cell.minZ } } }
    end)
    world.go(0)
    local made = calls
    finds("")
    finds("")
    spec.same(calls - made, 8)
    world.go(world.FAR)
    world.go(0)
    local ground = entity.spawn({ position = { y = 9 }, components = { TerrainStream = { drawRadius = 100 } } })
    finds("")
    streaming.flush()
    finds("")
    ground.position = { y = 20 }
    finds("")
end)

spec.case("a key that is nearly a field's name", function()
    component.define("Guard", { fields = { health = 100, posX = 0, hp = 1 } })
    local e = world.put({ components = { Guard = {} } })
    world.go(0)
    local guard = e.component.get("Guard")
    guard.scratch, guard._health, guard.health0, guard.oldHealth, guard.posY, guard.mp = 1, 1, 1, 1, 1, 1
    for i = 1, 1500 do guard["seen" .. i] = true end
    finds("")
    guard.helth = 50
    finds("misspelt-field", '"helth" on a "Guard" component')
    world.leaveAndReturn()
    guard.helth, guard.HP = 40, 2
    finds("misspelt-field misspelt-field", 'write "health"')
end)
