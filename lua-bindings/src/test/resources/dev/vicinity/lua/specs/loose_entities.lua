-- What came from the store exists once after any save and restore, wherever the game has taken it.
local spec, world, town = require("support.spec"), require("support.world"), require("support.town")
local streaming = world.streaming

local player

local function chestRecord(x)
    return { name = "chest", position = { x + 5, 0, 5 }, children = { { name = "coin" } } }
end

local origins = {
    baked = town.open,
    added = function() world.put(chestRecord(0)) end,
    captured = function() streaming.capture(entity.spawn(chestRecord(0))) end,
    generated = function()
        streaming.generate("chests", function(cell) return cell.key == "0:0" and { chestRecord(0) } or {} end)
    end,
}

-- Each takes the coin out of its group, and returns the name of its parent afterwards.
local ways = {
    dropped = function(coin) coin.parent = nil end,
    ["detached with its chest"] = function(coin) streaming.detach(coin.parent) return "chest" end,
    carried = function(coin) coin.parent = player return "Player" end,
    ["carried with its chest"] = function(coin) coin.parent.parent = player return "chest" end,
    ["carried and dropped"] = function(coin) coin.parent = player coin.parent = nil end,
    replicated = function(coin) coin.replicated = true world.go(world.FAR) return "chest" end,
    ["put into another group"] = function(coin)
        local box = world.at("box", 20)
        world.go(0)
        coin.parent = box
        return "box"
    end,
}

for origin, make in pairs(origins) do
    for way, take in pairs(ways) do
        local runs = 0
        local function start()
            runs = vfs.exists("slot.save") and 1 or 0
            for _ = 1, 3 * runs do entity.spawn("menu") end
            player = entity.spawn("Player")
            make()
            world.go(0)
        end
        local function save(include)
            local coin = entity.find("coin")
            local parent = take(coin)
            coin.attribute.set("worth", 7)
            town.save({ include = include, data = { coin = coin, parent = parent, replicated = coin.replicated } })
        end
        local function check()
            local data = town.restore()
            world.go(0)
            spec.same({ world.count("coin"), world.count("chest"), world.count("Player") }, { 1, 1, 1 })
            spec.same({ data.coin.attribute.get("worth"), data.coin.replicated }, { 7, data.replicated })
            spec.same(data.coin.parent and data.coin.parent.name, data.parent)
            return data
        end
        local function restoreOften()
            entity.find("coin").parent = player
            check().coin.parent = nil
            check().coin.destroy()
            town.save({ data = check() })
        end
        spec.case(("a %s coin, %s"):format(origin, way),
            function() start() save() restoreOften() end,
            function() start() restoreOften() end,
            function() start() check() end)
        if way:find("carried") then
            spec.case(("a %s coin, %s, with the Player included"):format(origin, way),
                function() start() save({ player }) check() end,
                function() start() take(entity.find("coin")) check() check() end)
        end
    end
end

local function start()
    player = entity.spawn("Player")
    town.open()
end

spec.nowAndLater("what was loose and is destroyed stays gone", start, function()
    local coin = entity.find("coin")
    coin.parent = nil
    coin.destroy()
    town.save({ data = { coin = coin } })
end, function()
    spec.same({ town.restore().coin.exists, world.count("coin") }, { false, 0 })
end)

spec.nowAndLater("what was added and detached since the save goes", start, town.save, function()
    local stray = world.at("stray", 0)
    world.go(0)
    streaming.detach(stray)
    town.restore()
    spec.same(stray.exists, false)
end)

spec.nowAndLater("a script that detaches and saddles a horse at each start has one of each", function()
    local horse = entity.spawn("horse")
    streaming.capture(horse)
    streaming.detach(horse)
    entity.spawn("saddle").parent = horse
end, function()
    entity.find("saddle").attribute.set("worn", true)
    town.save()
end, function()
    local saddle = entity.find("saddle")
    town.restore()
    spec.same({ world.count("*"), saddle.parent.name, saddle.attribute.get("worn") }, { 2, "horse", true })
end)

spec.nowAndLater("what was put under an entity that goes back is set down", start, town.save, function()
    local lever, hat = entity.find("lever"), entity.spawn({ name = "hat", position = { 70, 2, 5 } })
    streaming.detach(lever)
    hat.parent = lever
    entity.find("coin").parent = hat
    town.restore()
    spec.same({ hat.position, #hat.children, hat.parent }, { { x = 70, y = 2, z = 5 }, 0 })
    spec.same({ streaming.locate(lever).standing, world.count("coin") }, { true, 1 })
end)

spec.nowAndLater("what is spawned in a chest and taken out is saved", start, function()
    entity.spawn({ name = "loot", parent = entity.find("chest") }).parent = nil
    town.save()
end, function()
    town.restore()
    spec.same(world.count("loot"), 1)
end)

spec.nowAndLater("an entity that only passed through a group stays the game's own", start, function()
    player.parent = entity.find("chest")
    player.parent = nil
    town.save()
end, function()
    town.restore()
    spec.same({ player.exists, world.count("Player") }, { true, 1 })
end)

spec.nowAndLater("a carried entity returns to its place in the hand", start, function()
    local coin = entity.find("coin")
    coin.parent = player
    coin.position = { 1, 2, 3 }
    town.save()
end, function()
    player.position = { 50, 0, 0 }
    town.restore()
    spec.same(entity.find("coin").worldPosition, { x = 51, y = 2, z = 3 })
end)

spec.case("one whose carrier is missing returns where it was", function()
    start()
    entity.find("coin").parent = player
    player.position = { 10, 0, 0 }
    town.save()
end, function()
    town.open()
    town.restore()
    spec.same(entity.find("coin").position, { x = 15, y = 0, z = 5 })
end)

spec.case("the save hook runs on what is loose", function()
    component.define("Clock", { fields = { time = 0 }, save = function(self) self.time = 5 end })
    local clock = entity.spawn({ components = { Clock = {} } })
    streaming.capture(clock)
    streaming.detach(clock)
    town.save()
    clock.component.get("Clock").time = 9
    town.restore()
    spec.same(clock.component.get("Clock").time, 5)
end)

spec.nowAndLater("what was carried out of a closed world is saved beside the original", function()
    start()
end, function()
    entity.find("coin").parent = player
    player.attribute.set("holds", entity.find("coin"))
    streaming.close()
    town.open()
    spec.same(player.attribute.get("holds").parent, player)
    town.save()
end, function()
    town.restore()
    spec.same({ world.count("coin"), #player.children }, { 2, 1 })
end)

spec.case("a generated entity that is carried through a close keeps its state", function()
    start()
    origins.generated()
    world.go(0)
    local coin = entity.findAll("coin")[2]
    coin.parent = player
    coin.attribute.set("worth", 7)
    streaming.close()
    world.leaveAndReturn()
    spec.same({ player.children[1].attribute.get("worth"), world.count("coin") }, { 7, 2 })
end)
