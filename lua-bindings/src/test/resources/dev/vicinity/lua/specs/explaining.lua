local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function says(subject, state, reason, text, options)
    spec.has(streaming.explain(subject, options), { state = state, reason = reason, text = text })
end

spec.case("a cell comes into range, stays in the band, and is let go", function()
    world.crowd("rock", 3, 200)
    streaming.configure({ budget = 1 })
    world.go(0)
    says("3:0", "released", "too-far", 'Cell 3:0 of layer "default" is not loaded because the source "eye" is 192 m'
        .. " away, 72 m beyond the world's load radius of 120 m: come closer, or raise that radius to 192 m.")
    world.place(100)
    local because = 'because the source "eye" is 92 m away, within the world\'s load radius of 120 m'
    says("3:0", "released", "in-range",
        'Cell 3:0 of layer "default" will start to load in the next step, ' .. because .. ".")
    streaming.step()
    says("3:0", "loading", "in-range", 'Cell 3:0 of layer "default" is loading ' .. because
        .. ": 1 of 3 groups so far, with 1 cell waiting for a budget of 1 entity a step.")
    world.go(42)
    says("3:0", "resident", "in-band", 'Cell 3:0 of layer "default" stands because it was in range and the source'
        .. ' "eye" is 150 m away, still 30 m inside the world\'s unload radius of 180 m.')
    world.place(0)
    streaming.step()
    says("3:0", "releasing", "too-far", 'Cell 3:0 of layer "default" is being released because the source "eye" is'
        .. " 192 m away, 12 m beyond the world's unload radius of 180 m.")
end)

spec.case("radii come from the layer, the source or the world, and the likeliest source is first", function()
    world.at("rock", 1000)
    streaming.addSource({ name = "plain" })
    streaming.addSource({ name = "wide", loadRadius = 500 })
    streaming.addSource({ name = "capped", loadRadius = 10, capLayers = true })
    streaming.addSource({ name = "off", enabled = false })
    spec.same(streaming.explain("15:0").sources, {
        { name = "wide", distance = 960, loadRadius = 500, unloadRadius = 750, radiiFrom = "source" },
        { name = "plain", distance = 960, loadRadius = 120, unloadRadius = 180, radiiFrom = "world" },
        { name = "capped", distance = 960, loadRadius = 10, unloadRadius = 15, radiiFrom = "source" },
    })
    streaming.setLayer("default", { loadRadius = 60 })
    spec.has(streaming.explain("15:0").sources,
        { { radiiFrom = "layer" }, { radiiFrom = "layer" }, { name = "capped", radiiFrom = "source" } })
end)

spec.case("the sentence names the load radius that would have to change", function()
    world.at("rock", 1000)
    streaming.setLayer("default", { unloadRadius = 400 })
    world.place(0).loadRadius = 50
    assert(streaming.explain("15:0").text:find("its own load radius of 50 m", 1, true))
end)

spec.case("what keeps a cell out besides distance", function()
    local rock = world.at("rock", 0, { layer = "props" })
    says(rock, "released", "no-source")
    world.place(0).enabled = false
    says(rock, "released", "source-off")
    streaming.setLayer("props", { enabled = false })
    says(rock.id, "released", "layer-off", 'Entity "rock" is in cell 0:0 of layer "props", which is not loaded because'
        .. " its layer is switched off: turn it on in the panel or with streaming.setLayer.")
end)

spec.case("a key finds its layer, and a wrong layer is pointed out", function()
    world.at("rock", 0, { layer = "props" })
    streaming.setLayer("trees", {})
    spec.has(streaming.explain("0:0"), { key = "0:0", layer = "props" })
    says("0:0", "released", "empty",
        'Cell 0:0 of layer "trees" is empty: what is in that square is filed under "props".', { layer = "trees" })
    says("9:9", "released", "empty")
    assert(streaming.explain("0:0", { layer = "prop" }).text:find('did you mean "props"', 1, true))
    spec.same(#streaming.layers(), 2)
end)

spec.case("entities that are children, proxies, not streamed or gone", function()
    local cart = world.put({ name = "cart", position = { 400, 0, 0 }, children = { { name = "wheel" } } })
    streaming.deriveProxies()
    world.go(0)
    assert(streaming.explain(cart.id + 1).text:find('^Entity "wheel" is in cell 6:0.*shows only its proxy'))
    assert(streaming.explain(world.boxes()[1]).text:find("is part of the proxy of cell 6:0", 1, true))
    says(entity.spawn("loose"), "resident", "not-streamed")
    streaming.remove(cart)
    says(cart, "released", "gone")
    says(123456, "released", "gone")
end)

spec.case("a far cell of a world file is explained", function()
    require("support.town").open()
    spec.has(streaming.explain("78:0"), { state = "released", reason = "too-far", sources = { { distance = 4992 } } })
end)

spec.case("what is no key, entity or id is refused", function()
    spec.fails("streaming.explain: key: expected a cell key", function() streaming.explain("rock") end)
    spec.fails("expected a cell key, an entity or an id, got nil", function() streaming.explain() end)
    spec.fails('unknown option "layers"', function() streaming.explain("0:0", { layers = "a" }) end)
end)

spec.case("a root that has moved is explained by where it is, and where it is filed", function()
    local cart = world.put({ name = "cart", children = { { name = "wheel" } } })
    world.go(0)
    cart.position = { 5000, 0, 70 }
    local why = streaming.explain(cart)
    spec.has(why, { key = "0:0", reason = "in-range" })
    local where = ' at x = 5000, z = 70, in cell 78:1, but is still filed in cell 0:0 of layer "default", which '
    assert(why.text:find('Entity "cart" is' .. where, 1, true), why.text)
    assert(streaming.explain(cart.children[1]).text:find('"wheel" has its root' .. where, 1, true))
    world.go(world.FAR)
    assert(streaming.explain(cart).text:find('Entity "cart" is in cell 78:1 of', 1, true))
end)
