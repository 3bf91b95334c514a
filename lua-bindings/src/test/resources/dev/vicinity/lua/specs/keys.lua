local spec = require("support.spec")
local world = require("support.world")
local streaming = world.streaming

local function thing(key, x, children)
    return { key = key, name = "the " .. key, position = { x, 0, 1 }, children = children }
end

local function chest(key, x)
    return thing(key, x, { { key = "lid", name = "lid" } })
end

local function nameOf(handle)
    local name
    streaming.edit(handle, function(e) name = e.name end)
    return name
end

local function bakeAndOpen(path)
    streaming.bake(path)
    streaming.close()
    streaming.clear()
    streaming.open(path)
end

spec.stores("a root is found by its key, standing or not", function()
    local ids = streaming.add({ chest("near", 1), chest("far", 5000), { name = "plain" } }).ids
    world.go(0)
    spec.same({ entity.byKey("near").id, entity.byKey("far").id, entity.byKey("far").exists },
        { ids[1], ids[2], false })
    spec.same({ entity.byKey("near").children[1].key, entity.find("plain").key }, { "lid" })
    spec.same({ entity.byKey("lid"), entity.byKey("the near"), entity.byKey("") }, {})
    spec.same(entity.byKey("near").component.list(), {})
    assert(streaming.explain("far").text:find('"the far" with the key "far"', 1, true))
    streaming.configure({ cellSize = 32 })
    spec.same(nameOf(entity.byKey("far")), "the far")
    bakeAndOpen("a.world")
    spec.same({ nameOf(entity.byKey("far")), entity.byKey("lid") }, { "the far" })
end)

spec.case("a key is a string that is not empty, and cannot be assigned", function()
    spec.fails("key: expected a string", function() entity.spawn({ key = true }) end)
    spec.fails("records[1].key: expected a string that is not empty", function() streaming.add({ { key = "" } }) end)
    spec.fails("key", function() entity.spawn({ key = "a" }).key = "b" end)
    spec.fails("cannot share", function() streaming.scatter("x", { record = { key = "b" }, density = 1 }) end)
end)

spec.case("a key that is taken is refused with both places, and nothing changes", function()
    streaming.add({ chest("baked", 5000) })
    bakeAndOpen("a.world")
    streaming.add({ thing("added", 7000) })
    local own = entity.spawn(chest("own", 3))
    spec.fails('records[2]: the key "baked" of "the baked" at x = 9, y = 0, z = 1 is taken by "the baked" at x = 5000',
        function() streaming.add({ thing("new", 1), thing("baked", 9) }) end)
    spec.fails("in cell 109:0", function() entity.spawn(thing("added", 1)) end)
    spec.fails('taken by "the own" at x = 3', function() streaming.add({ thing("own", 1) }) end)
    spec.fails("earlier in the same call", function() streaming.add({ thing("new", 1), thing("new", 2) }) end)
    spec.fails('children[2]: the key "a"', function() entity.spawn({ children = { { key = "a" }, { key = "a" } } }) end)
    spec.fails("its sibling", function() entity.spawn({ key = "lid", parent = own }) end)
    local part = entity.spawn({ key = "added", parent = own })
    spec.fails('the key "added"', function() streaming.capture({ part }) end)
    spec.same({ streaming.stats().groups, #own.children, entity.byKey("new") }, { 2, 2 })
    streaming.close()
    entity.spawn(thing("baked", 1))
    spec.fails('"a.world" cannot be opened: the key "baked"', function() streaming.open("a.world") end)
    spec.same(streaming.contentHash(), nil)
end)

spec.case("a key is free once its root is destroyed, removed or cleared, but not after an edit that failed", function()
    for round = 1, 2 do
        streaming.add({ thing("a", 1), thing("b", 5000), thing("c", 6000) })
        if round == 2 then bakeAndOpen("a.world") end
        world.go(0)
        entity.byKey("a").destroy()
        streaming.remove(entity.byKey("b"))
        spec.same({ entity.byKey("a"), entity.byKey("b") }, {})
        entity.spawn(thing("a", 1)).destroy()
        streaming.add({ thing("b", 1) })
        streaming.clear()
        spec.same({ entity.byKey("b"), entity.byKey("c") }, {})
    end
    local bag = world.put(thing("bag", 1))
    streaming.flush()
    entity.spawn(thing("coin", 1)).parent = bag
    world.go(world.FAR)
    assert(not pcall(streaming.edit, bag, function(e) e.children[1].destroy() error("no") end))
    spec.same(nameOf(entity.byKey("coin")), "the coin")
end)

spec.case("two lids go into one bag, and the second loses its key", function()
    streaming.add({ chest("a", 1), chest("b", 2), chest("c", 3), thing("bag", 4) })
    world.go(0)
    local bag, lids = entity.byKey("bag"), entity.findAll("lid")
    lids[1].parent = nil
    spec.same(entity.byKey("lid"), lids[1])
    lids[2].parent = nil
    spec.logged('loses its key "lid", since another root has it')
    lids[1].parent = bag
    lids[3].parent = bag
    spec.logged('loses its key "lid", since a sibling has it')
    spec.same({ lids[1].key, lids[2].key, lids[3].key, entity.byKey("lid") }, { "lid" })
    streaming.save("a.save")
    streaming.restore("a.save")
    world.go(0)
    spec.same({ #bag.children, bag.children[1].key }, { 2, "lid" })
end)

spec.nowAndLater("loose and carried roots are found after a restore", function() entity.spawn("Player") end, function()
    streaming.add({ thing("sword", 1), thing("coin", 2), thing("cart", 3), thing("bag", 4), thing("tree", 5) })
    bakeAndOpen("a.world")
    world.go(0)
    entity.byKey("sword").parent = entity.find("Player")
    entity.byKey("coin").parent = entity.byKey("bag")
    streaming.detach({ entity.byKey("cart") })
    streaming.capture({ entity.spawn(thing("tent", 6)) })
    entity.byKey("tree").destroy()
    world.go(world.FAR)
    spec.fails('the key "coin"', function() entity.spawn({ key = "coin" }) end)
    streaming.save("a.save", { include = { entity.spawn(thing("pet", 1)) } })
end, function()
    if not streaming.contentHash() then
        streaming.open("a.world")
        entity.spawn({ key = "pet", name = "renamed" })
    end
    local pet = entity.byKey("pet")
    streaming.restore("a.save")
    for _, key in ipairs({ "sword", "coin", "cart", "tent", "pet" }) do
        spec.same(nameOf(entity.byKey(key)), "the " .. key)
    end
    spec.same({ entity.byKey("pet"), entity.byKey("sword").parent.name, entity.byKey("tree") }, { pet, "Player" })
end)

spec.case("a file takes its keys back from what has got them since", function()
    streaming.add({ thing("tree", 1), thing("axe", 2) })
    bakeAndOpen("a.world")
    streaming.save("a.save")
    streaming.remove(entity.byKey("tree"))
    local own = entity.spawn({ key = "tree", name = "own" })
    streaming.restore("a.save")
    spec.logged('"own" at x = 0, y = 0, z = 0 loses its key "tree"')
    spec.same({ nameOf(entity.byKey("tree")), own.key }, { "the tree" })
    world.go(0)
    entity.byKey("axe").parent = own
    streaming.close()
    streaming.open("a.world")
    spec.logged('loses its key "axe"')
    spec.same(streaming.locate(entity.byKey("axe")).key, "0:0")
end)

spec.case("a patch keeps the keys that the player's entities have too", function()
    streaming.add({ thing("sword", 1), thing("bag", 2), chest("chest", 3), thing("cart", 4) })
    bakeAndOpen("1.world")
    world.go(0)
    entity.byKey("sword").parent = entity.spawn("Player")
    entity.find("lid").parent = entity.byKey("bag")
    entity.byKey("cart").position = { x = 40 }
    streaming.add({ { key = "well", name = "my well" }, thing("tent", 9) })
    streaming.save("a.save")
end, function()
    streaming.open("1.world")
    world.go(0)
    entity.byKey("sword").destroy()
    entity.spawn({ key = "lid", name = "flap", parent = entity.byKey("bag") })
    streaming.add({ { key = "sword", name = "new sword" }, thing("well", 5000) })
    streaming.bake("2.world")
end, function()
    streaming.open("2.world")
    local _, report = streaming.restore("a.save")
    local lost = {}
    for _, conflict in ipairs(report.conflicts) do lost[conflict.name] = conflict.property .. " " .. conflict.saved end
    spec.same(lost, { ["the sword"] = "key sword", ["my well"] = "key well", lid = "key lid" })
    world.go(0)
    spec.same({ entity.byKey("sword").name, nameOf(entity.byKey("well")), entity.find("flap").key },
        { "new sword", "the well", "lid" })
    spec.same({ entity.byKey("cart").position.x, entity.byKey("tent").name, entity.find("my well").key },
        { 40, "the tent" })
end)

local function woods(name)
    return function(cell)
        return { { key = name .. " " .. cell.key, name = name, position = { cell.minX + 1, 0, cell.minZ + 1 } } }
    end
end

spec.case("a generated root keeps its key while its cell is forgotten, and a generator cannot use one twice", function()
    streaming.generate("woods", woods("oak"))
    world.go(0)
    local oak = entity.byKey("oak 0:0")
    world.go(world.FAR)
    spec.same(entity.byKey("oak 0:0"), oak)
    spec.fails('the key "oak 1:0"', function() entity.spawn({ key = "oak 1:0" }) end)
    world.go(0)
    spec.same({ oak.key, streaming.stats().failed }, { "oak 0:0", 0 })
    streaming.generate("more", woods("oak"), { area = { 0, 0, 64, 64 } })
    streaming.flush()
    spec.logged('the key "oak 0:0"')
end)

local function idWith(name, seed)
    streaming.clear({ layer = "woods" })
    streaming.generate("woods", woods(name), { seed = seed })
    world.go(0)
    return entity.byKey(name .. " 0:0").id
end

spec.case("a generated id is the same whatever generators came before", function()
    streaming.save("a.save", { data = { id = idWith("oak", 7) } })
end, function()
    streaming.generate("woods", woods("unused"), { seed = 7 })
    idWith("elm", 1)
    local id = streaming.inspect("a.save").data.id
    spec.same({ idWith("oak", 7), idWith("oak", 7) }, { id, id })
end)

spec.case("a saved handle to a generated entity is found from afar, in the runs after", function()
    streaming.generate("woods", woods("oak"))
    world.go(64 * 900000, -64 * 70000)
    local oak = entity.byKey("oak 900000:-70000")
    world.go(0)
    streaming.save("a.save", { data = { oak = oak } })
end, function()
    streaming.save("a.save", { data = streaming.restore("a.save") })
end, function()
    streaming.generate("woods", woods("oak"))
    streaming.save("a.save", { data = streaming.restore("a.save") })
end, function()
    local oak = streaming.restore("a.save").oak
    streaming.generate("woods", woods("oak"))
    spec.same(streaming.locate(oak).key, "900000:-70000")
end)
