-- A small baked world: a chest with a coin in it, a lever that refers to a far gate, and a tree in a layer of its own.
local world = require("support.world")
local streaming = world.streaming
local town = {}

function town.add()
    world.put({ name = "chest", position = { 5, 0, 5 }, children = { { name = "coin" } } })
    world.put({ name = "lever", position = { 70, 0, 5 }, attributes = { opens = world.at("gate", 5000) } })
    world.at("tree", 9, { layer = "plants" })
end

-- Opens it, baking it if no earlier run has, and stands what is near the origin.
function town.open()
    if not vfs.exists("town.world") then
        town.add()
        streaming.bake("town.world")
        streaming.clear()
    end
    streaming.open("town.world")
    world.go(0)
end

function town.save(options)
    streaming.save("slot.save", options)
end

function town.restore(path)
    local data = streaming.restore(path or "slot.save")
    streaming.flush()
    return data
end

return town
