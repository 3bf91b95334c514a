local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming
local CART = "support/cart.prefab.json"

spec.stores("a copy has what it names, and the rest of its prefab", function()
    local cart = world.put({
        prefab = CART,
        position = { 5 },
        attributes = { load = 9 },
        without = { "attributes.paint" },
        children = { { name = "horse" } },
        overrides = {
            ["axle/wheel[1]"] = false,
            brake = { name = "lever", components = { Light = { radius = 8 } }, children = { { prefab = CART } } },
        },
    })
    world.leaveAndReturn()
    spec.same({ cart.name, cart.position.x, cart.scale.x }, { "cart", 5, 2 })
    spec.same({ cart.attribute.list(), cart.attribute.get("load") }, { { "load" }, 9 })
    spec.same(world.names(cart.children), "axle lever horse")
    local axle, lever = cart.children[1], cart.children[2]
    spec.same({ #axle.children, axle.children[1].position.x }, { 1, 1 })
    spec.same({ lever.component.get("Light").radius, lever.component.get("Light").intensity }, { 8, 2 })
    local inner = lever.children[1]
    assert(lever.attribute.get("holds") == axle and inner.children[2].attribute.get("holds") == inner.children[1])
end)

spec.case("generators, scatter and proxies take copies", function()
    local area = { 0, 0, 64, 64 }
    streaming.scatter("strewn", { record = { prefab = CART, name = "strewn" }, density = 2 / 4096, area = area })
    streaming.generate("made", function() return { { prefab = CART, name = "made" } } end, { area = area })
    world.at("rock", 300)
    streaming.setProxy("4:0", { { prefab = CART, name = "far", position = { 300 } } })
    world.go(0)
    spec.same({ world.count("strewn"), world.count("made"), world.count("far"), world.count("wheel") }, { 2, 1, 1, 8 })
    spec.same(entity.find("strewn").scale.x, 2)
end)

spec.case("a game's own attributes may be called prefab and overrides", function()
    local own = entity.spawn({ attributes = { prefab = CART, overrides = 1 } })
    spec.same({ own.attribute.get("prefab"), #own.children }, { CART, 0 })
end)

spec.case("a copy that cannot be made is refused, and nothing is added", function()
    local function refused(message, record)
        spec.fails(message, function() streaming.add({ { prefab = CART }, record }) end)
    end
    refused("records[2].prefab: cannot read gone.prefab.json", { prefab = "gone.prefab.json" })
    refused("outside the project", { prefab = "../cart.prefab.json" })
    refused("prefab: expected a string", { prefab = 1 })
    refused("records[2].overrides: is only for a record with a prefab", { overrides = {} })
    refused('records[2].overrides.axel: unknown child "axel"', { prefab = CART, overrides = { axel = {} } })
    refused("2 such children", { prefab = CART, overrides = { ["axle/wheel"] = {} } })
    refused("records[2].overrides.axle: unknown field", { prefab = CART, overrides = { axle = { load = 1 } } })
    refused("the path of a child", { prefab = CART, overrides = { {} } })
    world.go(0)
    spec.same(world.count("*"), 0)
end)
