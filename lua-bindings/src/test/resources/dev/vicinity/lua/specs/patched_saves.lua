local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function release(records, previous)
    streaming.add(records)
    streaming.bake("town.world", { previous = previous and "town.world" or nil })
end

local function open()
    streaming.open("town.world")
    world.go(0)
end

spec.case("the report gives conflicts, and records that can be spawned", function()
    component.define("Store", { fields = { grain = 0, keeper = "nobody" } })
    release({
        { key = "shed", name = "shed", position = { x = 5 }, components = { Store = {} } },
        { key = "cart", name = "cart", position = { x = 10 } },
    })
    streaming.clear()
    open()
    local store = entity.find("shed").component.get("Store")
    store.grain, store.keeper = 7, nil
    entity.find("shed").attribute.set("near", entity.find("cart"))
    entity.find("cart").position = { x = 40 }
    streaming.save("slot.save", { data = { day = 2 } })
    spec.same(select("#", streaming.restore("slot.save")), 1)
end, function()
    release({ { key = "cart", name = "cart", position = { x = 20 } } }, true)
end, function()
    component.define("Store", { fields = { grain = 0, keeper = "nobody" } })
    open()
    spec.has(streaming.inspect("slot.save"), { fits = true, patched = true, data = { day = 2 } })
    local data, report = streaming.restore("slot.save")
    streaming.flush()
    local cart = entity.find("cart")
    spec.same({ data, report.to }, { { day = 2 }, streaming.contentHash() })
    spec.has(report.conflicts, { { name = "cart", property = "position", saved = { x = 40 }, patched = { x = 20 } } })
    spec.same(report.conflicts[1].entity, cart)
    local shed = entity.spawn(report.dropped[1])
    spec.same({ shed.key, shed.position.x, shed.component.get("Store").grain }, { "shed", 5, 7 })
    spec.same(shed.attribute.get("near"), cart)
end)

local function barrel(key, x)
    return { key = key, name = key, position = { x = x, y = 1.5 }, components = { Collider = {}, RigidBody = {} } }
end
local floor = { key = "floor", position = { x = 20 }, scale = { 60, 1, 60 }, components = { Collider = {} } }

spec.case("a body that has only dropped into place follows the patch", function()
    release({ floor, barrel("moved", 2), barrel("deleted", 6), barrel("left", 10), barrel("pushed", 14) })
end, function()
    open()
    entity.find("pushed").position = { x = 16, y = 1.5 }
    engine.step(30)
    streaming.save("slot.save", { data = { y = entity.find("left").position.y } })
end, function()
    release({ floor, barrel("moved", 30), barrel("left", 10) }, true)
end, function()
    open()
    local data, report = streaming.restore("slot.save")
    streaming.flush()
    spec.has(data, { y = entity.find("left").position.y })
    spec.same({ data.y < 1.4, entity.find("moved").position.x, world.count("deleted") }, { true, 30, 0 })
    spec.same({ world.count("pushed"), #report.dropped, #report.conflicts }, { 1, 0, 0 })
end)

spec.case("migrate is checked, and a failure names the entity and the script's line", function()
    spec.fails("version: expected a whole number from 1", function() component.define("Bad", { version = 0 }) end)
    component.define("Purse", { fields = { coins = { 0 } } })
    world.put({ name = "pedlar", components = { Purse = { coins = { 3, 4 } } } })
    streaming.save("slot.save")
end, function()
    local mode = "throw"
    component.define("Purse", {
        version = 3,
        fields = { gold = 0 },
        migrate = function(fields, from)
            assert(mode ~= "throw", "no small change")
            return mode == "work" and { gold = fields.coins[1] + fields.coins[2] + from } or nil
        end,
    })
    local _, message = pcall(streaming.restore, "slot.save")
    spec.same(message:match('"pedlar": Purse.migrate .*patched_saves.lua:%d+: no small change') ~= nil, true)
    mode = "forget"
    spec.fails("expected it to return the table of fields", function() streaming.restore("slot.save") end)
    mode = "work"
    streaming.restore("slot.save")
    world.go(0)
    spec.same(entity.find("pedlar").component.get("Purse").gold, 8)
end)

spec.case("a rider is back on a vehicle that neither side has changed", function()
    world.at("boat", 1)
    streaming.bake("1.world")
    streaming.clear()
    streaming.open("1.world")
    world.go(0)
    local rider = entity.spawn({ name = "rider", components = { StreamingSource = {} } })
    rider.parent = entity.find("boat")
    streaming.save("boat.save", { include = { rider } })
    world.at("jetty", 5000)
    streaming.bake("2.world")
end, function()
    streaming.open("2.world")
    streaming.restore("boat.save")
    spec.same(entity.find("rider").parent.name, "boat")
end)

local function savePlainPlayer()
    component.define("Poisoned", {})
    streaming.save("slot.save", { include = { entity.spawn("Player") } })
end

local function continueFromMenu()
    engine.step(3)
    local player = entity.spawn("Player")
    player.component.add("Light", {})
    engine.step(1)
    player.component.add("Poisoned", {})
    for _ = 1, 2 do
        streaming.restore("slot.save")
        player = entity.find("Player")
        spec.same({ player.component.has("Light"), player.component.has("Poisoned") }, { true, false })
        player.component.add("Poisoned", {})
    end
end

spec.case("a player spawned after a menu keeps what it was set up with, and not what play added", savePlainPlayer,
    function()
        component.define("Poisoned", {})
        continueFromMenu()
    end)

spec.case("so does one that is spawned anew in the run that saved", function()
    savePlainPlayer()
    entity.find("Player").destroy()
    continueFromMenu()
end)

for _, leaves in ipairs({ false, true }) do
    spec.case("what is gained in a group goes, " .. (leaves and "after" or "with no") .. " release", function()
        component.define("Poisoned", {})
        streaming.add({ { name = "cart" } })
        streaming.save("slot.save", { include = { entity.spawn("dog") } })
    end, function()
        component.define("Poisoned", {})
        local dog = entity.spawn("dog")
        streaming.restore("slot.save")
        world.go(0)
        dog.parent = entity.find("cart")
        engine.step(1)
        dog.component.add("Poisoned")
        if leaves then
            world.leaveAndReturn()
        end
        dog.parent = nil
        streaming.restore("slot.save")
        spec.same(dog.component.has("Poisoned"), false)
    end)
end
