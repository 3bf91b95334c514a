local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function says(subject, reason, text, options)
    local why = streaming.explain(subject, options)
    assert(why.reason == reason and why.text:find(text, 1, true), why.reason .. ": " .. why.text)
    return why
end

local function camera(fields)
    local eye = entity.spawn({ name = "eye", position = { 32, 0, 32 } })
    eye.component.add("Camera", {})
    eye.component.add("StreamingSource", fields)
    return eye
end

spec.case("a cell is loaded, activated and deactivated", function()
    world.crowd("rock", 2, 100)
    streaming.configure({ activateRadius = 20, deactivateRadius = 30 })
    world.go(0)
    spec.has(says("1:0", "not-active", 'is loaded but not active because the source "eye" is 64 m away, 44 m beyond the'
        .. " world's activate radius of 20 m: come closer, or raise that radius to 64 m."),
        { state = "resident", active = false, sources = { { activateRadius = 20, deactivateRadius = 30 } } })
    world.place(50)
    says("1:0", "in-range", "is being activated")
    world.go(50)
    assert(says("1:0", "in-range", "stands").active)
    world.place(24)
    says("1:0", "not-active", "is being deactivated because the source \"eye\" is 40 m away, 10 m beyond the world's")
    streaming.setLayer("default", { activateRadius = 5 })
    streaming.flush()
    says("1:0", "not-active", "35 m beyond the layer's activate radius of 5 m")
end)

spec.case("a layer is held down by its own state, an ancestor's or its side", function()
    local rock = world.at("rock", 0, { layer = "wells" })
    world.go(0)
    local function after(layer, settings, reason, text)
        streaming.setLayer(layer, settings)
        streaming.flush()
        says(rock, reason, text)
    end
    after("wells", { state = "loaded" }, "layer-loaded", 'not active because its layer has the state "loaded"')
    streaming.setLayer("wells", { state = "activated", parent = "village" })
    streaming.setLayer("village", { parent = "land" })
    after("land", { state = "loaded" }, "ancestor-loaded", 'is under "land", which has the state "loaded"')
    after("land", { state = "unloaded" }, "ancestor-off", 'is under "land", which is switched off: turn that on')
    after("land", { state = "activated", side = "server" }, "wrong-side", '"land", which is for the server')
    after("wells", { parent = false, side = "server" }, "wrong-side", "is for the server while this is the client")
end)

spec.case("a persistent layer needs no source", function()
    world.at("sun", 9000)
    streaming.setLayer("default", { persistent = true })
    streaming.flush()
    assert(says("140:0", "persistent", "stands because its layer is persistent").active)
end)

spec.case("too near, and the band of that", function()
    world.at("hill", 100)
    streaming.setLayer("default", { minRadius = 60 })
    world.go(24)
    says("1:0", "too-near", "is 40 m away, 20 m inside the layer's minRadius of 60 m")
    world.go(0)
    world.go(14)
    says("1:0", "in-band", "still 10 m short of where the layer's minRadius lets it go")
end)

spec.case("below and above a zoom", function()
    world.at("rock", 0)
    streaming.setLayer("default", { zoom = { min = 100, max = 200 } })
    local eye = world.go(0)
    eye.position = { y = -5 }
    says("0:0", "out-of-zoom", "at a height of -5 m, 105 m below the layer's zoom min of 100 m")
    eye.position = { y = 230 }
    says("0:0", "out-of-zoom", "30 m above the layer's zoom max of 200 m")
end)

spec.case("in view, out of view, and within the near radius", function()
    for _, z in ipairs({ 160, -32, -96 }) do world.put({ position = { 32, 0, z } }) end
    camera({ shape = "frustum", nearRadius = 40 })
    streaming.flush()
    says("0:2", "in-range", "stands")
    says("0:-1", "near-radius", "is 32 m away, and holds all within its nearRadius of 40 m")
    says("0:-2", "out-of-view", "56 m beyond its nearRadius of 40 m: turn toward the cell, or raise that radius to 96")
end)

spec.case("sources that exclude, or hold other layers", function()
    world.at("rock", 0)
    local wall = streaming.addSource({ name = "wall", mode = "exclude", loadRadius = 50, position = { x = 500 } })
    says("0:0", "no-source", "every enabled source excludes")
    local ear = streaming.addSource({ name = "ear", layers = { "sounds" } })
    says("0:0", "other-layers", 'the source "ear" holds only "sounds"')
    ear.position = { x = 5000 }
    world.go(1000)
    spec.has(says("0:0", "too-far", '"eye"').sources, { { name = "eye" } })
    world.place(0)
    wall.position = { x = 94 }
    says("0:0", "excluded", '"wall" is 30 m away and excludes all within its own load radius of 50 m: move it more'
        .. " than 20 m further")
end)

spec.case("a cell on the way ahead", function()
    world.at("rock", 400)
    world.go(0).lookAhead = 3
    for x = 1, 4 do
        world.place(10 * x)
        engine.step(1, 0.1)
    end
    says("6:0", "look-ahead", "is 344 m away and heading for it, and its lookAhead of 3 s reaches 300 m on")
end)

spec.case("a cooldown counts down", function()
    world.at("rock", 0)
    streaming.configure({ cooldown = 5 })
    world.go(0)
    world.place(1000)
    says("0:0", "cooling-down", "another 5 s of the world's cooldown of 5 s, although the source")
    streaming.flush()
    engine.step(1, 2)
    says("0:0", "cooling-down", "another 3 s")
    engine.step(1, 3)
    says("0:0", "too-far", "is not loaded")
end)

spec.case("pauses", function()
    world.at("rock", 0)
    streaming.configure({ loading = false })
    world.go(0)
    says("0:0", "loading-paused", "would load because")
    streaming.configure({ loading = true, unloading = false })
    world.go(0)
    world.go(1000)
    says("0:0", "unloading-paused", "streaming.configure({ unloading = true })")
end)

spec.case("both sides of a swap wait for each other", function()
    world.at("house", 0, { layer = "village" })
    for _ = 1, 5 do world.at("rubble", 0, { layer = "ruin" }) end
    streaming.setLayer("ruin", { enabled = false })
    world.go(0)
    streaming.configure({ budget = 1 })
    streaming.swapLayers("village", "ruin")
    streaming.step()
    assert(says("0:0", "swapping", "is still shown", { layer = "village" }).active)
    assert(not says("0:0", "swapping", "is not shown yet", { layer = "ruin" }).active)
    streaming.flush()
    says("0:0", "layer-off", "is not loaded", { layer = "village" })
    says("0:0", "in-range", "stands", { layer = "ruin" })
end)

spec.case("a generator's cells", function()
    streaming.generate("woods", function(cell)
        if cell.key == "1:0" then error("no seeds") end
        return cell.key == "0:0" and { { position = { 1, 0, 1 } } } or {}
    end, { area = { -64, 0, 640, 64 } })
    world.place(0)
    says("0:0", "not-generated", "is waiting for its turn")
    says("5:0", "not-generated", "is not generated yet because the source \"eye\" is 320 m away, 200 m beyond")
    says("12:0", "outside-area", "128 m outside the area of its generator, x -64 m to 640 m")
    streaming.flush()
    spec.logged("no seeds")
    says("0:0", "in-range", "stands")
    says("-1:0", "empty", "its generator made nothing")
    spec.same(says("1:0", "generator-failed", "will be tried again").state, "failed")
end)

spec.case("distances are the rule's: levels, storeys, content bounds and the seam", function()
    streaming.configure({ wrap = { x = 2048 } })
    streaming.setLayer("hills", { level = 2 })
    streaming.setLayer("caves", { cellHeight = 50 })
    streaming.setLayer("towers", { bounds = "content" })
    world.at("hill", 600, { layer = "hills" })
    world.put({ position = { 1, -220, 1 } }, { layer = "caves" })
    world.put({ position = { 250.5, 0, 0.5 } }, { layer = "towers" })
    world.at("rock", 2000)
    world.go(0)
    says("2:0", "too-far", 'of layer "hills" is not loaded because the source "eye" is 512 m away')
    spec.has(says("0:-5:0", "too-far", "Cell 0:-5:0 of layer \"caves\""), { sources = { { distance = 200 } } })
    says("0:7:0", "empty", 'Cell 0:7:0 of layer "caves"')
    says("3:0", "too-far", "is 250 m away")
    spec.has(says("-1:0", "in-range", "Cell 31:0"), { key = "31:0", sources = { { distance = 0 } } })
    spec.fails("expected the key of a stacked cell", function() streaming.explain("0:0", { layer = "caves" }) end)
    spec.fails("expected a cell key", function() streaming.explain("0:0:0", { layer = "hills" }) end)
end)

spec.case("under random rules, the reason agrees with what the step has done", function()
    local holds = { ["in-range"] = "active", ["in-band"] = "active", persistent = "active", ["near-radius"] = "active",
        ["not-active"] = "loaded", ["layer-loaded"] = "loaded", ["ancestor-loaded"] = "loaded" }
    local function any(...) return (select(math.random(select("#", ...)), ...)) end
    math.randomseed(6)
    streaming.configure({ wrap = { x = 768 } })
    for _ = 1, 40 do world.put({ position = { math.random(0, 767), math.random(-80, 80), math.random(-200, 200) } }) end
    local eye, other, seen = camera({ nearRadius = 30 }), world.place(0), {}
    for _ = 1, 150 do
        streaming.setLayer("above", { state = any("activated", "activated", "activated", "loaded", "unloaded") })
        streaming.setLayer("default", { parent = "above", level = any(0, 1), cellHeight = any(0, 40),
            bounds = any("cell", "content"), minRadius = any(0, 50), activateRadius = any(0, 70),
            zoom = any(false, { min = 0 }) })
        eye.component.get("StreamingSource").shape = any("circle", "frustum")
        other.mode = any("include", "exclude")
        for _ = 1, 2 do
            eye.position = { math.random(-900, 900), math.random(-30, 90), math.random(-200, 200) }
            world.go(other.position.x + math.random(-60, 60))
        end
        for _, cell in ipairs(streaming.cells()) do
            local why = streaming.explain(cell.key, { layer = "default" })
            local is = cell.active and "active" or cell.state == "resident" and "loaded" or nil
            assert(holds[why.reason] == is and why.active == cell.active, why.text)
            seen[why.reason] = true
        end
    end
    spec.has(seen, { ["too-near"] = true, ["out-of-view"] = true, excluded = true, ["in-band"] = true,
        ["not-active"] = true, ["out-of-zoom"] = true })
end)

spec.case("a minRadius beyond the load radius is named, near and far, and is a finding", function()
    streaming.setLayer("ring", { minRadius = 400 })
    world.at("near", 70, { layer = "ring" })
    world.at("far", 450, { layer = "ring" })
    world.go(0)
    for _, key in ipairs({ "1:0", "7:0" }) do
        says(key, "too-near", "minRadius of 400 m lies beyond the world's load radius of 120 m", { layer = "ring" })
    end
    spec.has(streaming.diagnose(), { { code = "out-of-reach" } })
end)

spec.case("a cell that was loaded ahead is not said to have been in range", function()
    world.at("gate", 200)
    local runner = streaming.addSource({ position = { x = 30 }, lookAhead = 2 })
    for x = 31, 40 do
        runner.position = { x = x }
        engine.step()
    end
    says("3:0", "look-ahead", "heading for it")
end)

spec.case("a cell beyond the camera's far plane is not said to be off to the side", function()
    streaming.add({ { position = { 32, 0, 300 } } })
    camera({ shape = "frustum", loadRadius = 400 }).component.get("Camera").far = 100
    streaming.flush()
    says("0:4", "out-of-view", "sees only 100 m far")
end)
