local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.case("keys and stored positions lie on the map, and distances go round the seam", function()
    local early = world.at("early", -10)
    spec.same(streaming.configure({ wrap = { x = 1024 } }).wrap, { x = 1024, z = 0 })
    local late = world.at("late", 2048 + 5)
    spec.has({ streaming.locate(early), streaming.locate(late), streaming.cellAt({ -1, 0, -1 }) },
        { { key = "15:0", position = { x = 1014 } }, { key = "0:0", position = { x = 5 } }, "15:-1" })
    world.go(-3072)
    spec.same({ early.exists, late.exists, #streaming.cells({ near = {}, radius = 1 }), streaming.isReady({ 1024 }) },
        { true, true, 2, true })
    early.position = { 1030, 0, 1 }
    world.go(500)
    spec.has(streaming.locate(early), { key = "0:0", position = { x = 6 }, standing = false })
end)

spec.case("a period must fit every layer's cells, and terrain does not repeat", function()
    spec.fails("wrap: a map that wraps at 100 m must do so at a multiple of the 64 m cells of the world",
        function() streaming.configure({ wrap = { x = 100 } }) end)
    streaming.configure({ wrap = { z = 192 } })
    spec.fails('128 m cells of the layer "coarse"', function() streaming.setLayer("coarse", { level = 1 }) end)
    spec.fails("cellSize: a map that wraps at 192 m", function() streaming.configure({ cellSize = 50 }) end)
    spec.fails("cannot have terrain", function() entity.spawn("Ground").component.add("TerrainStream") end)
    spec.same({ streaming.configure({ wrap = false }).wrap, streaming.layers() }, { nil, {} })
    entity.find("Ground").component.add("TerrainStream")
    spec.fails("a world with terrain cannot wrap", function() streaming.configure({ wrap = { x = 64 } }) end)
end)
