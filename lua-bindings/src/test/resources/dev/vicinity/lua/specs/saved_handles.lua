-- A handle leads to its own entity or to none, and a restore spares what it does not hold.
local spec, world, town = require("support.spec"), require("support.world"), require("support.town")
local streaming = world.streaming

spec.case("an unrelated entity with a saved one's id and name stays", function()
    world.put({ name = "rock", attributes = { stored = true } })
    world.put({})
    town.save()
end, function()
    local rock, ground = entity.spawn("rock"), entity.spawn({ attributes = { ground = true } })
    world.place(0)
    town.restore()
    spec.same({ world.count("*"), ground.attribute.get("ground"), rock.attribute.get("stored") }, { 4, true })
end)

spec.case("a handle to what this run added does not lead to a saved entity", function()
    world.at("dog", 0)
    town.save({ data = { cat = world.at("cat", 0) } })
end, function()
    local cat, dog = world.at("cat", 0), world.at("dog", 9000)
    world.place(0)
    local data = town.restore()
    spec.same({ cat.exists, dog.exists, data.cat.name, world.count("*") }, { false, false, "cat", 2 })
    spec.same({ streaming.locate(cat), streaming.locate(dog) }, {})
end)

spec.case("saves of two earlier runs keep their entities apart, in any order", function()
    streaming.save("dog.save", { data = { it = world.at("dog", 0) } })
end, function()
    streaming.save("cat.save", { data = { it = world.at("cat", 0) } })
end, function()
    world.place(0)
    local dog = town.restore("dog.save").it
    local cat = town.restore("cat.save").it
    spec.same({ dog.exists, cat.name }, { false, "cat" })
    spec.same({ town.restore("dog.save").it, dog.name, cat.exists }, { dog, "dog", false })
end)

local function spawnPlayer()
    return entity.spawn({ name = "Player", children = { { name = "camera", components = { StreamingSource = {} } } } })
end

spec.case("the children of an included entity take over theirs, and no other namesake", function()
    local player = spawnPlayer()
    entity.spawn({ name = "torch", parent = player })
    player.children[1].position = { 0, 2, 0 }
    town.save({ include = { player } })
end, function()
    local torch, player = entity.spawn("torch"), spawnPlayer()
    local camera = player.children[1]
    town.restore()
    spec.same({ camera.parent, camera.position.y, streaming.stats().sources }, { player, 2, 1 })
    spec.same({ world.count("torch"), torch.parent }, { 2 })
end)

spec.case("an entity of the game's own is known again in the saves of several runs", function()
    local player = spawnPlayer()
    entity.spawn({ name = "torch", parent = player })
    streaming.save("first.save", { include = { player } })
end, function()
    local player = spawnPlayer()
    town.restore("first.save")
    streaming.save("second.save", { include = { player } })
end, function()
    local player = spawnPlayer()
    town.restore("first.save")
    local torch = entity.find("torch")
    torch.parent = nil
    town.restore("second.save")
    spec.same({ world.count("torch"), torch.parent }, { 1, player })
end)

spec.case("an included entity that has gone into the store takes over no namesake", function()
    local dog, other = entity.spawn("dog"), entity.spawn({ name = "dog", attributes = { other = true } })
    town.save({ include = { dog } })
    streaming.capture(dog)
    world.go(world.FAR)
    town.restore()
    spec.same({ dog.exists, other.attribute.get("other") }, { true, true })
end)

local function sow(seed)
    streaming.generate("woods", function(cell)
        return { { name = "tree", position = { cell.minX, 0, cell.minZ }, attributes = { key = cell.key } } }
    end, { seed = seed })
    world.go(0)
end

local function saveWoods()
    sow(7)
    local tree = entity.find("tree")
    town.save({ data = { tree = tree, key = tree.attribute.get("key") } })
end

spec.case("a save of another seed is refused with both, and changes nothing", saveWoods, function()
    sow(8)
    local tree = entity.find("tree")
    spec.fails('the seed 7 for the layer "woods", whose generator has the seed 8', function()
        streaming.restore("slot.save")
    end)
    assert(tree.exists)
end)

spec.case("so is a generator of another seed that comes after the restore", saveWoods, function()
    streaming.restore("slot.save")
    town.save()
end, function()
    streaming.restore("slot.save")
    spec.fails("the seed 7", function() streaming.generate("woods", function() return {} end, { seed = 8 }) end)
    streaming.clear({ layer = "woods" })
    sow(8)
end)

spec.case("generated handles work however many generators the layer had before", function()
    sow(1)
    streaming.clear()
    saveWoods()
end, function()
    sow(7)
    local data = town.restore()
    spec.same(data.tree.attribute.get("key"), data.key)
end, function()
    local data = town.restore()
    sow(7)
    spec.same(data.tree.attribute.get("key"), data.key)
end)

spec.case("what one save has in a group replaces what another brought as the game's own", function()
    town.open()
    local torch = entity.spawn("torch")
    streaming.save("held.save", { include = { torch } })
    torch.parent = entity.find("chest")
    streaming.save("stowed.save")
end, function()
    town.open()
    streaming.restore("held.save")
    streaming.save("held.save", { include = { entity.find("torch") } })
end, function()
    town.open()
    streaming.restore("held.save")
    streaming.restore("stowed.save")
    streaming.flush()
    spec.same({ world.count("torch"), entity.find("torch").parent.name }, { 1, "chest" })
end)

spec.case("a restore ends whole though the generator of a rider's vehicle fails", function()
    local broken = false
    streaming.generate("woods", function(cell)
        assert(not broken, "no wood today")
        return { { name = "tree", position = { cell.minX, 0, cell.minZ } } }
    end)
    world.go(0)
    local player = entity.spawn({ name = "Player", components = { StreamingSource = {} } })
    player.parent = entity.find("tree")
    town.save({ include = { player }, data = { day = 2 } })
    broken = true
    spec.same({ town.restore().day, player.exists }, { 2, true })
    spec.logged("will only stand once its cell can be read", "no wood today", "no wood today")
    broken = false
end)

local function bakeTwoWorlds()
    for _, name in ipairs({ "house", "cave" }) do
        world.at(name, 0)
        streaming.bake(name .. ".world")
        streaming.clear()
    end
end

local function travel(name)
    streaming.close()
    streaming.open(name .. ".world")
    world.go(0)
    return entity.find(name)
end

spec.case("a handle to a baked entity waits while another world is open", bakeTwoWorlds, function()
    component.define("Memory", { fields = { place = false, seen = {} } })
    local house = travel("house")
    local player = entity.spawn({ attributes = { home = house }, components = { Memory = { place = house } } })
    local memory = player.component.get("Memory")
    memory.seen[house] = true
    local cave = travel("cave")
    spec.same({ house.exists, house == cave, memory.seen[cave], streaming.locate(house) }, { false, false })
    spec.same({ player.attribute.get("home"), memory.place, memory.seen[house] }, { house, house, true })
    spec.same({ travel("house"), player.attribute.get("home"), memory.place }, { house, house, house })
    spec.same({ house.name, cave.exists }, { "house", false })
end)

spec.case("carrying a baked entity into another world restarts nothing of the game's own", bakeTwoWorlds, function()
    local stops = 0
    component.define("Hero", { stop = function() stops = stops + 1 end })
    local player = entity.spawn({ name = "Player", position = { 1, 0, 0 }, components = { Hero = {} } })
    local house = travel("house")
    house.parent = player
    local flag = entity.spawn({ name = "flag", position = { 0, 3, 0 }, components = { Hero = {} } })
    flag.parent = house
    local place = flag.worldPosition
    travel("cave")
    spec.same({ stops, flag.parent.name, flag.parent.parent, flag.worldPosition }, { 0, "house", player, place })
end)

spec.case("a hook cannot save in the middle of clear", function()
    component.define("Saver", { stop = function() streaming.save("slot.save") end })
    world.put({ components = { Saver = {} } })
    world.go(0)
    streaming.clear()
    spec.logged("in the middle of clear")
end)

spec.case("one that a new bake keeps goes on working", bakeTwoWorlds, function()
    local house = travel("house")
    world.at("shed", 0)
    streaming.bake("shed.world")
    world.at("barn", 0)
    streaming.bake("barn.world")
    local shed = travel("shed")
    spec.same(house.name, "house")
    travel("barn")
    spec.same({ house.name, shed.exists }, { "house", false })
end)

spec.case("what was carried out of one world is not taken for another world's", bakeTwoWorlds, function()
    streaming.detach(travel("house"))
    streaming.close()
    town.save({ data = { house = entity.find("house") } })
end, function()
    local cave = travel("cave")
    streaming.close()
    spec.same({ town.restore().house.name, cave.exists }, { "house", false })
    travel("house")
    spec.same(world.count("house"), 2)
end)

spec.case("a bake refuses a handle to what it leaves out, with its path", function()
    component.define("Guard", { fields = { targets = {} } })
    local player = entity.spawn("Player")
    local function refused(text, holder)
        local root = world.put(holder)
        spec.fails(text, function() streaming.bake("next.world") end)
        streaming.remove(root)
    end
    town.open()
    refused('"tower" at x = 900, z = 0: children.archer.components.Guard.targets[1]: holds "Player"', {
        name = "tower", position = { x = 900 },
        children = { { name = "archer", components = { Guard = { targets = { player } } } } },
    })
    refused('attributes.knows: a key holds "Player"', { attributes = { knows = { [player] = true } } })
    streaming.detach(entity.find("chest"))
    refused('attributes.key: holds "coin"', { attributes = { key = entity.find("coin") } })
    streaming.setProxy("5:0", { { name = "sign", attributes = { by = player } } })
    spec.fails('"sign" at x = 0, z = 0: attributes.by: holds "Player"', function() streaming.bake("next.world") end)
    assert(not vfs.exists("next.world"))
end)
