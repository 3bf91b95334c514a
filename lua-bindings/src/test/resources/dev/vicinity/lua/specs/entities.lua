local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.case("a bare entity has an identity transform and nothing else", function()
    local e = entity.spawn({})
    spec.same({ e.name, e.position, e.rotation, e.scale, e.children, e.replicated, e.exists }, {
        "", { x = 0, y = 0, z = 0 }, { x = 0, y = 0, z = 0, w = 1 }, { x = 1, y = 1, z = 1 }, {}, false, true })
    spec.same({ e.parent, e.component.list(), e.attribute.list(), component_snapshot(e) }, { nil, {}, {}, {} })
    spec.same(e.id % 1, 0)
end)

spec.case("vectors are named or arrays, and missing axes are 0, in a scale 1", function()
    local e = entity.spawn({ position = { 1, 2 }, scale = { y = 3 } })
    spec.same({ e.position, e.scale }, { { x = 1, y = 2, z = 0 }, { x = 1, y = 3, z = 1 } })
    e.scale = 2.5
    spec.same(e.scale, { x = 2.5, y = 2.5, z = 2.5 })
end)

spec.case("a vector that is read is a copy", function()
    local e = entity.spawn("e")
    local p = e.position
    p.x = 5
    spec.same(e.position.x, 0)
    e.position = p
    spec.same(e.position.x, 5)
end)

spec.case("a rotation is Euler degrees unless it has a w", function()
    local e, half = entity.spawn({ rotation = { y = 90 } }), math.sqrt(0.5)
    spec.has(e.rotation, { x = 0, y = half, z = 0, w = half })
    e.rotation = { 90, 90, 0 }
    spec.has(e.rotation, { x = 0.5, y = 0.5, z = -0.5, w = 0.5 })
    e.rotation = { x = 1, w = 0 }
    spec.same(e.rotation, { x = 1, y = 0, z = 0, w = 0 })
end)

spec.case("transforms are local, and a new parent keeps the world transform", function()
    local base = entity.spawn({ position = { 10, 0, 0 }, rotation = { y = 90 }, scale = 2 })
    local e = entity.spawn({ parent = base, position = { 0, 0, 3 } })
    spec.has(e.worldPosition, { x = 16, y = 0, z = 0 })
    e.parent = nil
    spec.has({ e.position, e.scale, e.rotation }, { { x = 16, z = 0 }, { x = 2 }, { y = math.sqrt(0.5) } })
    e.parent = base
    spec.has({ e.position, e.scale }, { { x = 0, z = 3 }, { x = 1 } })
    spec.same(base.children, { e })
end)

spec.case("an entity cannot go under its own descendant", function()
    local top = entity.spawn({ children = { { name = "below" } } })
    spec.fails("entity.parent: an entity cannot go under itself", function() top.parent = top.children[1] end)
    spec.same(top.parent, nil)
end)

spec.case("find sees any depth and follows a rename", function()
    entity.spawn({ children = { { children = { { name = "deep" } } } } })
    local deep = entity.find("deep")
    deep.name = "deeper"
    spec.same({ entity.find("deep"), entity.find("deeper"), entity.find("deep*") }, { nil, deep, nil })
end)

spec.case("only * and ? are special in a glob, and results are in order of id", function()
    for _, name in ipairs({ "b.1", "a.1", "ax1", "[a]", "é1", "a%d", "" }) do entity.spawn(name) end
    spec.same(world.names(entity.findAll("?.1")), "b.1 a.1")
    spec.same(world.names(entity.findAll("[a]")), "[a]")
    spec.same(world.names(entity.findAll("a%d")), "a%d")
    spec.same(world.names(entity.findAll("?1")), "é1")
    spec.same({ world.count("*"), world.count("A*"), world.count("") }, { 7, 0, 1 })
end)

spec.case("a glob of many stars does not explode", function()
    entity.spawn(("a"):rep(200))
    spec.same(world.count(("*a"):rep(40) .. "b"), 0)
end)

spec.case("destroy takes the descendants, and their handles say so", function()
    local top = entity.spawn({ children = { { name = "below" } } })
    local below = top.children[1]
    top.destroy()
    spec.same({ top.exists, below.exists, world.count("*") }, { false, false, 0 })
    spec.fails("is not standing: it was destroyed", function() return below.name end)
end)

spec.case("handles are equal, and one key, by id", function()
    local e, other = entity.spawn("e"), entity.spawn("other")
    local set = { [e] = 1, [other] = 2 }
    set[entity.find("e")] = 3
    spec.same({ set[entity.byId(e.id)], rawget(set, entity.find("other")) }, { 3, 2 })
    spec.same({ e == entity.find("e"), rawequal(e, entity.find("e")), e == other, e == e.id },
        { true, true, false, false })
    set[entity.find("e")] = nil
    spec.same({ next(set) }, { other, 2 })
    spec.same(next(set, entity.find("other")), nil)
end)

spec.stores("many handles stay good keys through a release", function()
    local numberOf = {}
    for i, handle in ipairs(world.crowd("e", 300, 5)) do numberOf[handle] = i end
    world.leaveAndReturn()
    for i = 1, 300 do spec.same(numberOf[entity.find("e" .. i)], i) end
end)

spec.stores("a handle that is away gives only its id, and works again on return", function()
    local door = world.put({ name = "door", children = { { name = "knob" } } })
    world.go(0)
    local knob, attribute, id = entity.find("knob"), door.attribute, door.id
    world.go(world.FAR)
    spec.same({ door.id, door.exists, knob.exists, entity.find("door") }, { id, false, false })
    for _, property in ipairs({ "name", "position", "rotation", "scale", "parent", "children", "worldPosition" }) do
        spec.fails("is not standing: its group is released", function() return door[property] end)
    end
    spec.fails("is not standing", function() door.name = "x" end)
    spec.fails("is not standing", function() door.destroy() end)
    spec.fails("is not standing", function() attribute.set("k", 1) end)
    spec.fails("is not standing", function() door.component.has("Model") end)
    spec.fails("is not standing", function() component_snapshot(door) end)
    spec.fails("is not standing", function() entity.spawn({ parent = door }) end)
    spec.fails("is not standing", function() streaming.capture(door) end)
    world.go(0)
    attribute.set("k", 1)
    spec.same({ knob.parent, door.attribute.get("k"), world.count("*") }, { door, 1, 2 })
end)

spec.case("an id that nothing has had gives a handle that says so", function()
    spec.same(entity.byId(987654).exists, false)
    spec.fails("no entity of this world has that id", function() return entity.byId(987654).name end)
end)

spec.case("a handle can be printed whether it stands or not", function()
    local e = entity.spawn("lamp")
    spec.same(tostring(e):match("lamp"), "lamp")
    e.destroy()
    spec.same(tostring(e):match("^entity %d+"), "entity " .. e.id)
end)

spec.case("every function takes a dot or a colon", function()
    local e = entity:spawn("e")
    e.attribute:set("k", 1)
    e.component:add("Light", { radius = 4 })
    spec.same({ e.attribute:get("k"), e.attribute:list(), e.component:has("Light") }, { 1, { "k" }, true })
    spec.same({ entity:find("e"), entity:byId(e.id), entity:findAll("*") }, { e, e, { e } })
    spec.same(streaming:capture(e).groups, 1)
    streaming:addSource({}):remove()
    streaming:configure({ budget = 9 })
    component:define("Empty", {})
    engine:step(2, 0.5)
    log:info("said")
    spec.logged("INFO: said")
    spec.same({ streaming:config().budget, engine:time(), input:isDown("w"), #streaming:sources() }, { 9, 1, false, 0 })
    spec.same({ json:encode({ 1 }), json:decode("[1]"), vfs:read("log.txt") }, { "[1]", { 1 }, "INFO: said\n" })
    local other = entity.spawn("other")
    other:destroy()
    spec.same(other.exists, false)
end)

spec.case("a handle refuses unknown and read-only fields", function()
    local e = entity.spawn("e")
    spec.fails('unknown field "postion"; did you mean "position"?', function() return e.postion end)
    spec.fails('unknown field "health"', function() e.health = 3 end)
    for _, property in ipairs({ "id", "exists", "children", "worldPosition" }) do
        spec.fails("entity." .. property .. ": cannot be set", function() e[property] = 1 end)
    end
end)

spec.case("a write at any depth of a copy that is thrown away is refused", function()
    local e, friend = entity.spawn("e"), entity.spawn("friend")
    local key = "list"
    e.attribute.set("inv", { a = { n = 1, list = { { n = 1 } }, friend = friend } })
    component.define("Purse", { fields = { coins = 1 } })
    e.component.add("Purse")
    spec.fails("attribute.get: gives a copy", function() e.attribute.get("inv").a.n = 2 end)
    spec.fails("attribute.get: gives a copy", function() e.attribute.get("inv").a[key][#key - 3].n = 2 end)
    spec.fails("component_snapshot: gives a copy", function() component_snapshot(e).Purse.coins = 2 end)

    e.attribute.get("inv").a.friend.name = "renamed"
    e.attribute.get("inv").a.friend.position.x = 3
    spec.same({ friend.name, friend.position.x }, { "renamed", 3 })
    local part = e.attribute.get("inv").a
    part.n = 2
    part.list[1].n = e.attribute.get("inv").a.list[1].n + 2
    e.attribute.set("inv", part)
    spec.has(e.attribute.get("inv"), { n = 2, list = { { n = 3 } } })
end)
