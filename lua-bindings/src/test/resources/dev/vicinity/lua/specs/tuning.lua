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
    spec.has(streaming.config(), { loadRadius = 500, unloadRadius = 550, proxyRadius = 605, proxyUnloadRadius = 666 })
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

spec.case("activation, cooldowns, zoom and looking ahead are tuned, and handed back", function()
    local source = hero({})
    streaming.setLayer("props", { zoom = { min = 5 } })
    streaming.applyTuning({ world = { activateRadius = 40, cooldown = 2 },
        layers = { props = { deactivateRadius = 70, cooldown = 0, minRadius = 10, zoomMin = -20, zoomMax = 0 } },
        sources = { hero = { activateRadius = 30, lookAhead = 1.5, nearRadius = 25 } } })
    spec.has(streaming.config(), { activateRadius = 40, deactivateRadius = 60, cooldown = 2 })
    spec.has(streaming.layers(),
        { { deactivateRadius = 70, cooldown = 0, minRadius = 10, zoom = { min = -20, max = 0 } } })
    spec.same({ source.activateRadius, source.lookAhead, source.nearRadius }, { 30, 1.5, 25 })
    streaming.applyTuning({ world = { cooldown = "inherit" }, sources = { hero = { lookAhead = "inherit" } },
        layers = { props = { cooldown = "inherit", zoomMin = "inherit", zoomMax = "inherit" } } })
    local props = streaming.layers()[1]
    spec.same({ streaming.config().cooldown, props.minRadius, props.cooldown, props.zoom, source.lookAhead }, { 0, 10 })
end)

spec.case("the further numbers are carried along too", function()
    streaming.configure({ activateRadius = 20, deactivateRadius = 30 })
    streaming.setLayer("hills", { minRadius = 50, loadRadius = 100, unloadRadius = 120, zoom = { min = 0, max = 80 } })
    streaming.applyTuning({ world = { activateRadius = 50 }, layers = { hills = { minRadius = 200, zoomMin = 100 } } })
    spec.has(streaming.config(), { deactivateRadius = 55 })
    spec.has(streaming.layers(), { { loadRadius = 220, unloadRadius = 242, zoom = { min = 100, max = 110 } } })
    streaming.applyTuning({ layers = { hills = { unloadRadius = 122 } } })
    spec.has(streaming.layers(), { { minRadius = 99, loadRadius = 110 } })
end)

spec.case("numbers that a layer or a source cannot take refuse the whole tuning", function()
    hero({})
    streaming.setLayer("sky", { persistent = true })
    spec.fails("layers.sky: a persistent layer has no regard to sources", function()
        streaming.applyTuning({ world = { cooldown = 9 }, layers = { sky = { minRadius = 5 } } })
    end)
    spec.fails("sources.hero.lookAhead: expected", function()
        streaming.applyTuning({ world = { cooldown = 9 }, sources = { hero = { lookAhead = 601 } } })
    end)
    spec.same(streaming.config().cooldown, 0)
end)

spec.case("a provider's source stays tuned until the provider changes its fields", function()
    local radius = 10
    streaming.addSourceProvider(function() return { { name = "unit", loadRadius = radius } } end)
    streaming.step()
    streaming.applyTuning({ sources = { unit = { loadRadius = 33 } } })
    streaming.step()
    spec.has(streaming.sources(), { { loadRadius = 33 } })
    radius = 20
    streaming.step()
    spec.has(streaming.sources(), { { loadRadius = 20 } })
end)

spec.case("a tuned number gives way to a script's later change", function()
    local source = hero({ loadRadius = 260 })
    streaming.applyTuning({ sources = { hero = { loadRadius = 80, unloadRadius = 88 } } })
    source.loadRadius = 400
    spec.has(streaming.sources(), { { loadRadius = 400, unloadRadius = 600 } })
end)

spec.case("all of config() can be edited and passed back, again and again, and pins nothing", function()
    local config = streaming.config()
    for _, radius in ipairs({ 50, 600, 120, 30 }) do
        config.loadRadius = radius
        spec.has(streaming.configure(config), { unloadRadius = 1.5 * radius, proxyRadius = 6 * radius })
    end
    local copy = {}
    for name, value in pairs(streaming.config()) do copy[name] = value end
    copy.budget = 9
    streaming.configure(copy)
    spec.has(streaming.configure({ loadRadius = 1000 }), { budget = 9, unloadRadius = 1500, proxyUnloadRadius = 7200 })
end)

spec.case("a radius that is edited in config() is pinned, and an older config() comes back whole", function()
    local old = streaming.config()
    local config = streaming.config()
    config.proxyRadius = 1000
    streaming.configure(config)
    spec.has(streaming.configure({ loadRadius = 10 }), { proxyRadius = 1000, proxyUnloadRadius = 1200 })
    spec.same(streaming.configure(old), old)
    spec.has(streaming.configure({ loadRadius = 10 }), { proxyRadius = 60 })
end)

spec.case("an entry of layers() can be edited and passed back", function()
    streaming.setLayer("props", { loadRadius = 40, state = "loaded", zoom = { max = 9 } })
    local layer = streaming.layers()[1]
    layer.loadRadius = 100
    streaming.setLayer("props", layer)
    spec.same(streaming.layers()[1], layer)
    layer.enabled = false
    streaming.setLayer("props", layer)
    spec.has(streaming.layers(), { { state = "unloaded" } })
    layer.cells = 5
    spec.fails('unknown option "cells"', function() streaming.setLayer("props", layer) end)
end)

spec.case("a source that is copied from sources() or a snapshot follows what its original follows", function()
    streaming.configure({ activateRadius = 30 })
    local original = entity.spawn("hero")
    original.component.add("StreamingSource")
    streaming.addSource({ loadRadius = 50, activateRadius = 10 })
    local inheriting, own = table.unpack(streaming.sources())
    streaming.addSource(inheriting)
    own.loadRadius = 200
    streaming.addSource(own)
    entity.spawn({ components = component_snapshot(original) })
    streaming.configure({ loadRadius = 400, activateRadius = 60, unloadFactor = 2 })
    local sources = streaming.sources()
    for _, index in ipairs({ 1, 3, 5 }) do
        spec.has(sources[index], { loadRadius = 400, unloadRadius = 800, activateRadius = 60, deactivateRadius = 120 })
    end
    spec.has(sources[4], { loadRadius = 200, unloadRadius = 400, activateRadius = 10, deactivateRadius = 20 })
end)
