local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function trader(name, x)
    return world.put({ name = name, position = { x or 0 }, components = { Trader = {} } })
end

local function start()
    component.define("Trader", { fields = { bag = { gold = 1, items = { { uses = 1 } } }, spare = false } })
    local e = trader("e")
    world.go(0)
    return e, e.component.get("Trader")
end

local function stored(e)
    world.leaveAndReturn()
    return component_snapshot(e).Trader
end

spec.stores("a kept table is live again when its entity returns, at any depth and by any way to write", function()
    local e, c = start()
    local bag, items, item = c.bag, c.bag.items, c.bag.items[1]
    for _, write in ipairs({
        function() bag.gold = 5 end,
        function() rawset(bag, "silver", 2) end,
        function() table.insert(items, { uses = 7 }) end,
        function() item.uses = 3 end,
    }) do
        world.leaveAndReturn()
        write()
        spec.same(rawequal(c.bag, bag), true)
    end
    spec.same(stored(e).bag, { gold = 5, silver = 2, items = { { uses = 3 }, { uses = 7 } } })
    local added = items[2]
    world.leaveAndReturn()
    added.uses = 8
    spec.same(stored(e).bag.items[2].uses, 8)
end)

spec.case("a nested table is enough to keep, and shows what is written through the field", function()
    local e, c = start()
    local item = c.bag.items[1]
    world.go(world.FAR)
    collectgarbage()
    world.go(0)
    c.bag.items[1].uses = 4
    item.uses = item.uses + 1
    spec.same(stored(e).bag.items, { { uses = 5 } })
end)

spec.stores("while it is away a write is an error, and an edit reaches it", function()
    local e, c = start()
    local bag = c.bag
    world.go(world.FAR)
    spec.fails("Trader.bag: this table belongs to entity", function() bag.gold = 5 end)
    spec.fails("streaming.edit", function() table.insert(bag.items, 1) end)
    spec.fails("streaming.edit", function() table.remove(bag.items) end)
    spec.fails("streaming.edit", function() rawset(bag.items[1], "uses", 2) end)
    streaming.edit(e, function() bag.gold = 6 end)
    streaming.edit(e, function() c.bag.gold = c.bag.gold + 1 end)
    world.go(0)
    spec.same({ bag.gold, stored(e).bag }, { 7, { gold = 7, items = { { uses = 1 } } } })
end)

spec.case("an edit that fails leaves the table out of date", function()
    local e, c = start()
    local bag = c.bag
    world.go(world.FAR)
    pcall(streaming.edit, e, function() bag.gold = 6 error("undone") end)
    world.go(0)
    spec.fails("read it again", function() bag.gold = 7 end)
    spec.same(c.bag.gold, 1)
end)

spec.stores("a table of the script's own may be written while it is away, and that is saved", function()
    local e, c = start()
    local mine = { n = 1 }
    c.spare = mine
    world.go(world.FAR)
    mine.n = 2
    streaming.save("slot.save")
    mine.n = 3
    world.go(0)
    spec.same(component_snapshot(e).Trader.spare, { n = 3 })
    world.go(world.FAR)
    mine.n = 4
    streaming.restore("slot.save")
    spec.fails("Trader.spare: has been set since", function() mine.n = 5 end)
    world.go(0)
    spec.same(c.spare, { n = 2 })
end)

spec.stores("what a save hook writes to the table of an entity that is away is saved", function()
    local _, c = start()
    local mine = { n = 1 }
    c.spare = mine
    component.define("Clerk", { save = function() mine.n = 2 end })
    world.put({ position = { world.FAR }, components = { Clerk = {} } })
    world.go(world.FAR)
    streaming.save("slot.save")
    streaming.restore("slot.save")
    world.go(0)
    spec.same(c.spare, { n = 2 })
end)

spec.case("a table that is taken out and put back belongs to the field again", function()
    local e, c = start()
    local items = c.bag.items
    local item = table.remove(items)
    world.go(world.FAR)
    item.uses = 2
    world.go(0)
    items[1] = item
    world.go(world.FAR)
    spec.fails("streaming.edit", function() item.uses = 3 end)
    world.go(0)
    item.uses = item.uses + 2
    spec.same(stored(e).bag.items, { { uses = 4 } })
end)

spec.case("after a restore it is live if the save agrees with it, and else refuses writes", function()
    local e, c = start()
    local bag = c.bag
    streaming.save("slot.save")
    streaming.restore("slot.save")
    streaming.flush()
    bag.gold = 5
    spec.same(c.bag.gold, 5)
    streaming.restore("slot.save")
    streaming.flush()
    spec.fails("Trader.bag: has been set since this table was read", function() bag.gold = 6 end)
    spec.same(c.bag.gold, 1)
    spec.fails("read it again", function() bag.items[1].uses = 6 end)
    spec.same(stored(e).bag.gold, 1)
end)

spec.case("what is replaced, taken out, removed or destroyed is a table like any other", function()
    local e, c = start()
    local item = table.remove(c.bag.items)
    local others = { trader("a"), trader("b"), trader("c") }
    streaming.flush()
    local free = { item }
    for i, other in ipairs(others) do free[i + 1] = other.component.get("Trader").bag end
    others[1].component.get("Trader").bag = { gold = 1, items = { { uses = 1 } } }
    others[2].component.remove("Trader")
    others[2].component.add("Trader")
    others[3].destroy()
    world.go(world.FAR)
    for _, each in ipairs(free) do each.gold = 9 end
    world.go(0)
    spec.same(stored(e).bag, { gold = 1, items = {} })
    spec.same({ stored(others[1]).bag.gold, stored(others[2]).bag.gold }, { 1, 1 })
end)

spec.case("a table in two fields, or in two entities, stays one table", function()
    local e, c = start()
    local bag = c.bag
    c.spare = bag
    world.leaveAndReturn()
    bag.gold = 2
    spec.has(stored(e), { bag = { gold = 2 }, spare = { gold = 2 } })
    local hero = entity.spawn("hero").component.add("Trader")
    hero.bag = bag
    world.go(world.FAR)
    hero.bag.gold = 3
    hero.bag.gold = 4
    world.go(0)
    spec.has(stored(e), { bag = { gold = 4 }, spare = { gold = 4 } })
end)

spec.case("a table that many share keeps none of them in memory, and can always be written", function()
    local settings, seen = { speed = 1 }, setmetatable({}, { __mode = "k" })
    component.define("Guard", { fields = { settings = {} }, start = function(self)
        self.settings, seen[self.entity] = settings, true
    end })
    local guard = { components = { Guard = {} } }
    streaming.scatter("guards", { record = guard, density = 0.001, area = { 0, 0, 128, 128 } })
    world.go(0)
    assert(world.count("*") > 10)
    world.go(world.FAR)
    settings.speed = 2
    collectgarbage()
    spec.same(next(seen), nil)
end)

spec.case("a table in a field of a proxy refuses writes", function()
    start()
    streaming.setProxy("5:0", { { name = "far", components = { Trader = {} } } })
    streaming.flush()
    local bag = entity.find("far").component.get("Trader").bag
    spec.fails("streaming.edit", function() bag.items[1].uses = 2 end)
end)

spec.case("a write to a part of a handle's field reaches it, and a vector that is kept is a copy", function()
    local e, source = entity.spawn({ position = { 1, 2, 3 } }), streaming.addSource({ layers = { "a" } })
    e.position.x = e.position.x + 4
    e.scale.y, e.scale.z = 2, math.max(3, e.position.y)
    source.position.z, source.layers[2] = 7, "b"
    spec.same({ e.position, e.scale }, { { x = 5, y = 2, z = 3 }, { x = 1, y = 2, z = 3 } })
    spec.same({ source.position.z, source.layers }, { 7, { "a", "b" } })
    local above, other = e.position, { position = e.position }
    above.y, other.position.y = 9, 9
    spec.same({ e.position.y, above.y, other.position.y }, { 2, 9, 9 })
    spec.fails("entity.position.x: expected a finite number", function() e.position.x = "far" end)
    spec.fails("entity.rotation: reads back as a quaternion", function() e.rotation.y = 90 end)
    spec.fails("entity.worldPosition: cannot be set", function() e.worldPosition.x = 1 end)
    spec.fails("entity.attribute: cannot be set", function() e.attribute.gold = 1 end)
    e.attribute.set("bag", { gold = 1 })
    spec.fails("attribute.get: gives a copy", function() e.attribute.get("bag").gold = 2 end)
    other[e.attribute.get("bag").gold] = e.attribute.get("bag")
    spec.fails("entity.children: cannot be set", function() e.children[1] = e end)
end)

spec.case("what returns is what was stored, whether or not the old table has been collected", function()
    local e, c = start()
    c.bag.items[2] = c.bag.items[1]
    c.spare = setmetatable({ n = 1 }, { __index = { method = print } })
    local mine = c.spare
    world.leaveAndReturn()
    spec.same({ c.bag.items[1] == c.bag.items[2], getmetatable(c.spare) }, { false })
    mine.n = 2
    spec.same(stored(e).spare, { n = 2 })
    c.spare.n = 3
    spec.fails("read it again", function() mine.n = 4 end)
end)
