local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function hero(fields)
    return entity.spawn("hero").component.add("StreamingSource", fields)
end

spec.case("a tuning sets the world, layers and sources, and a script may change them after", function()
    local source = hero({ loadRadius = 50 })
    world.at("rock", 200, { layer = "props" })
    streaming.applyTuning({ world = { budget = 7, budgetMs = 0, loadRadius = 30 },
        sources = { hero = { loadRadius = 80 } },
        layers = { props = { loadRadius = 200, unloadRadius = 260 } } })
    streaming.flush()
    spec.has(streaming.config(), { budget = 7, budgetMs = 0, loadRadius = 30, unloadRadius = 45 })
    spec.same({ source.loadRadius, world.count("rock") }, { 80, 1 })
    source.loadRadius = 90
    streaming.flush()
    spec.has(streaming.sources(), { { loadRadius = 90 } })
end)

spec.case("what a tuning passes is carried along", function()
    streaming.configure({ loadRadius = 100, unloadRadius = 150, proxyRadius = 300, proxyUnloadRadius = 400 })
    streaming.applyTuning({ world = { loadRadius = 500 } })
    spec.has(streaming.config(), { loadRadius = 500, unloadRadius = 550, proxyRadius = 605, proxyUnloadRadius = 605 })
    streaming.applyTuning({ world = { unloadRadius = 221, proxyRadius = 1000 } })
    spec.has(streaming.config(), { loadRadius = 200, unloadRadius = 221, proxyRadius = 1000, proxyUnloadRadius = 1100 })
end)

spec.case("radii are handed back", function()
    streaming.configure({ loadRadius = 10, proxyRadius = 300 })
    hero({ loadRadius = 50, unloadRadius = 60 })
    streaming.applyTuning({ world = { loadRadius = "inherit", proxyRadius = 0 },
        sources = { hero = { loadRadius = "inherit", unloadRadius = "inherit" } } })
    spec.has(streaming.sources(), { { loadRadius = 120, unloadRadius = 180, proxyRadius = 720 } })
end)

spec.case("namesakes are all tuned, later ones too", function()
    streaming.applyTuning({ sources = { truck = { loadRadius = 33 } } })
    spec.logged('sources.truck: unknown source "truck"')
    streaming.addSource({ name = "truck" })
    streaming.addSource({ name = "other" })
    streaming.addSource({ name = "truck", loadRadius = 5, unloadRadius = 6 })
    streaming.step()
    spec.has(streaming.sources(), { { loadRadius = 33 }, { loadRadius = 120 }, { loadRadius = 33, unloadRadius = 36 } })
end)

spec.case("a tuning that is refused changes nothing", function()
    streaming.setLayer("props", {})
    local before = streaming.config()
    local function refused(text, layers, sources)
        local ok, message = pcall(streaming.applyTuning, { world = { budget = 9 }, layers = layers, sources = sources })
        assert(not ok and message:find(text, 1, true), message)
    end
    refused('layers.prop: unknown layer "prop"; did you mean "props"?', { prop = { loadRadius = 1 } })
    refused("layers.props.unloadRadius: expected at least the loadRadius of 9, got 3",
        { props = { loadRadius = 9, unloadRadius = 3 } })
    refused("layers.props.loadRadius: expected a number of 0 or more, got -1", { props = { loadRadius = -1 } })
    refused('layers.props: unknown field "enabled"', { props = { enabled = false } })
    refused("sources.later.unloadRadius: expected at least", nil, { later = { loadRadius = 9, unloadRadius = 3 } })
    refused("sources: expected a name as a key, got 1", nil, { { loadRadius = 9 } })
    spec.fails("world.proxyRadius: expected more than the unloadRadius of 180",
        function() streaming.applyTuning({ world = { proxyRadius = 100 } }) end)
    spec.fails("there is no such file", function() streaming.applyTuning("none.json") end)
    spec.fails("outside the project", function() streaming.applyTuning("../other.json") end)
    spec.same({ streaming.config(), #streaming.layers() }, { before, 1 })
end)
