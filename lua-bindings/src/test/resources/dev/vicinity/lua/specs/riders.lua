-- A source that never came from the store is no part of its vehicle.
local spec, world, town = require("support.spec"), require("support.world"), require("support.town")
local streaming = world.streaming

local player, chest
local function start()
    player = entity.spawn({ name = "Player", position = { 6, 1, 5 }, components = { StreamingSource = {} } })
    town.open()
    chest = entity.find("chest")
end

local boardings = {
    ["in a group"] = function() player.parent = chest end,
    ["deep in a group"] = function() player.parent = entity.find("coin") end,
    ["in a detached vehicle"] = function() streaming.detach(chest) player.parent = chest end,
    ["in a vehicle that is captured again"] = function()
        player.parent = chest
        streaming.detach(chest)
        streaming.capture(chest)
    end,
    ["that becomes a source on board"] = function()
        player.component.remove("StreamingSource")
        player.parent = chest
        player.component.add("StreamingSource")
    end,
    ["whose source is its camera"] = function()
        player.component.remove("StreamingSource")
        player.parent = chest
        entity.spawn({ name = "camera", parent = player, components = { StreamingSource = {} } })
    end,
}

local endings = {
    restore = town.restore,
    close = streaming.close,
    clear = function() streaming.clear() end,
    remove = function() streaming.remove(chest) end,
}

for boarding, board in pairs(boardings) do
    for ending, finish in pairs(endings) do
        spec.case(("a rider %s outlives %s"):format(boarding, ending), function()
            start()
            town.save()
            local torch = entity.spawn({ name = "torch", parent = player })
            board()
            finish()
            spec.same({ player.worldPosition, torch.parent }, { { x = 6, y = 1, z = 5 }, player })
            spec.same(streaming.stats().sources, 2)
            assert(player.parent == nil or (boarding:find("detached") and ending ~= "restore"))
        end)
    end

    spec.case(("a rider %s is not baked or counted"):format(boarding), function()
        start()
        board()
        local stored = boarding:find("detached") and 3 or 5
        spec.same({ streaming.stats().entitiesTotal, streaming.bake("again.world").entities }, { stored, stored })
    end)

    spec.nowAndLater(("a rider %s is not saved, but what it took from the world is"):format(boarding), start, function()
        board()
        entity.find("lever").parent = player
        town.save()
    end, function()
        town.restore()
        spec.same({ world.count("Player"), world.count("lever"), player.parent }, { 1, 1 })
        spec.same(entity.find("lever").parent, player)
    end)

    spec.nowAndLater(("an included rider %s returns to its seat"):format(boarding), start, function()
        board()
        chest.position = { 3000, 0, 0 }
        town.save({ include = { player }, data = { seat = player.parent } })
    end, function()
        for _ = 1, 2 do
            spec.same(town.restore().seat, player.parent)
            spec.has({ world.count("Player"), player.worldPosition }, { 1, { x = 3001, y = 1, z = 0 } })
        end
        streaming.close()
        assert(player.exists)
    end)
end

spec.case("a rider keeps its vehicle standing, until it gets out", function()
    start()
    player.component.get("StreamingSource").enabled = false
    player.parent = chest
    world.go(world.FAR)
    spec.same({ player.exists, chest.exists }, { true, true })
    player.parent = nil
    streaming.flush()
    spec.same({ player.exists, chest.exists }, { true, false })
end)

spec.case("a replicated rider neither detaches its vehicle nor bars its capture", function()
    start()
    player.component.get("StreamingSource").enabled = false
    player.parent = chest
    player.replicated = true
    world.go(world.FAR)
    assert(streaming.locate(chest), "the vehicle has left the store")
    streaming.detach(chest)
    spec.same(streaming.capture(chest).groups, 1)
end)

for how, lose in pairs({
    removed = function(camera) camera.component.remove("StreamingSource") end,
    destroyed = function(camera) camera.destroy() end,
    ["moved away"] = function(camera) camera.parent = nil camera.destroy() end,
}) do
    spec.case("a rider whose source is " .. how .. " joins the group, and is not lost with it", function()
        town.open()
        local dummy = entity.spawn({ name = "dummy", children = { { components = { StreamingSource = {} } } } })
        dummy.parent = entity.find("chest")
        lose(dummy.children[1])
        world.leaveAndReturn()
        spec.same(dummy.parent.name, "chest")
        spec.same(streaming.stats().entitiesTotal, streaming.bake("again.world").entities)
    end)
end

spec.case("a source that came from the store is stored with its vehicle", function()
    local function tower() return { name = "tower", children = { { components = { StreamingSource = {} } } } } end
    world.put(tower())
    streaming.capture(entity.spawn(tower()))
    world.go(0)
    spec.same(streaming.bake("towers.world").entities, 4)
    streaming.clear()
    spec.same(world.count("*"), 0)
end)

spec.case("a stop hook that seats the Player does not lose it", function()
    start()
    component.define("Trap", { stop = function(self) player.parent = self.entity end })
    chest.component.add("Trap")
    streaming.close()
    spec.same({ player.exists, player.parent }, { true })
end)

spec.case("a Player in an included cart of the game's own is not doubled, nor lost with it", function()
    start()
    local cart = entity.spawn("cart")
    streaming.save("empty.save", { include = { cart } })
    player.parent = cart
    town.save({ include = { cart } })
end, function()
    start()
    town.restore()
    spec.same({ world.count("Player"), player.parent.name }, { 1, "cart" })
    town.restore("empty.save")
    spec.same({ world.count("Player"), world.count("cart"), player.parent }, { 1, 1 })
end)
