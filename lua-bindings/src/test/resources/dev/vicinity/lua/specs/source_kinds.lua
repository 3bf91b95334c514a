local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.case("a source holds, or keeps out, only the layers that it names", function()
    local rock, tree = world.at("rock", 0), world.at("tree", 0, { layer = "trees" })
    local eye = world.place(0)
    eye.layers = { "trees" }
    streaming.flush()
    spec.same({ rock.exists, tree.exists, eye.layers }, { false, true, { "trees" } })
    eye.layers = nil
    streaming.addSource({ mode = "exclude", loadRadius = 0, layers = { "trees" } })
    streaming.flush()
    spec.same({ rock.exists, tree.exists, streaming.isReady({}) }, { true, false, true })
end)

spec.case("the cells of a source with a higher priority load first", function()
    local near, far = world.at("near", 0), world.at("far", 5100)
    streaming.configure({ budget = 1 })
    world.place(0)
    streaming.addSource({ position = { 5000 }, priority = 1 })
    streaming.step()
    spec.same({ near.exists, far.exists }, { false, true })
end)

spec.case("lookAhead loads along the way, and a teleport is no velocity", function()
    local ahead, aside, behind = world.at("a", 400), world.put({ position = { 400, 0, 300 } }), world.at("b", -300)
    world.go(0).lookAhead = 3
    engine.step()
    world.place(10)
    engine.step(2)
    spec.same(ahead.exists, false)
    for frame = 1, 3 do
        world.place(10 + frame * 100 / 60)
        engine.step()
    end
    spec.same({ ahead.exists, aside.exists, behind.exists }, { true, false, false })
    engine.step(2)
    spec.same(ahead.exists, false)
end)

spec.case("a frustum holds what is in view and what is near, and follows a turn", function()
    local function at(x, z) return world.put({ position = { x, 0, z } }) end
    local front, side, back, close = at(1, 300), at(300, 1), at(1, -300), at(1, -30)
    local eye = entity.spawn({ position = { 1, 2, 1 }, components = { Camera = {} } })
    eye.component.add("StreamingSource", { shape = "frustum", loadRadius = 400, nearRadius = 20 })
    streaming.flush()
    spec.same({ front.exists, side.exists, back.exists, close.exists }, { true, false, false, true })
    eye.rotation = { y = 90 }
    streaming.flush()
    spec.same({ front.exists, side.exists }, { false, true })
    eye.position, eye.rotation = { 1, 100, 1 }, { x = 90 }
    streaming.flush()
    spec.same({ front.exists, side.exists, back.exists }, { false, false, false })
    eye.position = { 1, 900, 1 }
    streaming.flush()
    spec.same({ front.exists, side.exists, back.exists }, { true, true, true })
end)

spec.case("a provider is asked in each step, keeps its sources when it fails, and can be cancelled", function()
    local near, far = world.at("near", 0), world.at("far", 5000)
    local given, asked = { { name = "cutscene", position = { 5000 } } }, 0
    local cancel = streaming.addSourceProvider(function()
        asked = asked + 1
        return given
    end)
    engine.step(3)
    spec.same({ asked, far.exists, streaming.sources()[1].name }, { 3, true, "cutscene" })
    given = { {}, { loadRadius = -1 } }
    engine.step()
    spec.logged("sources[2].loadRadius: expected a number of 0 or more")
    spec.same({ near.exists, far.exists }, { false, true })
    given = { {} }
    streaming.flush()
    spec.same({ near.exists, far.exists }, { true, false })
    cancel()
    streaming.flush()
    spec.same({ near.exists, streaming.sources() }, { false, {} })
end)

spec.case("a source that cannot be is refused", function()
    spec.fails("must be an entity that has a Camera", function() streaming.addSource({ shape = "frustum" }) end)
    spec.fails("must be an entity that has a Camera",
        function() entity.spawn("e").component.add("StreamingSource", { shape = "frustum" }) end)
    spec.fails("so it cannot look ahead", function() streaming.addSource({ mode = "exclude", lookAhead = 1 }) end)
    spec.fails("layers: expected an array of layers' names", function() streaming.addSource({ layers = "trees" }) end)
    spec.same(streaming.sources(), {})
end)
