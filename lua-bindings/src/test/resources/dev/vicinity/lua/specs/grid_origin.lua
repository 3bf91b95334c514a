local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.case("a new origin files every group again, and moves none", function()
    spec.same(streaming.config().gridOrigin, { x = 0, z = 0 })
    local near, far = world.at("near", -20), world.at("far", 1000)
    world.go(0)
    near.attribute.set("open", true)
    spec.same(streaming.configure({ gridOrigin = { x = -32, z = 2 } }).gridOrigin, { x = -32, z = 2 })
    spec.has({ streaming.locate(near), streaming.locate(far) }, {
        { key = "0:-1", position = { x = -20 }, standing = true },
        { key = "16:-1", position = { x = 1000 }, standing = false },
    })
    world.leaveAndReturn()
    spec.same(near.attribute.get("open"), true)
    spec.same(streaming.configure({ gridOrigin = { z = 1 } }).gridOrigin, { x = 0, z = 1 })
end)

spec.case("a config that is passed back changes nothing, and one that is edited shifts the grid", function()
    streaming.configure({ gridOrigin = { x = 10.1, z = -3 } })
    streaming.setProxy("0:0", { { name = "tower" } })
    local before = streaming.config()
    spec.same(streaming.configure(streaming.config()), before)
    streaming.setProxy("0:0", {})
    streaming.clear()
    before.gridOrigin.x = 5
    spec.same(streaming.configure(before).gridOrigin, { x = 5, z = -3 })
end)

spec.case("a wrong origin is refused by name", function()
    spec.fails("gridOrigin: expected a table", function() streaming.configure({ gridOrigin = 5 }) end)
    spec.fails("gridOrigin: expected a table", function() streaming.configure({ gridOrigin = false }) end)
    spec.fails("gridOrigin.x: expected a finite number",
        function() streaming.configure({ gridOrigin = { x = "west" } }) end)
    spec.fails("gridOrigin.z: expected a finite number",
        function() streaming.configure({ gridOrigin = { z = 0 / 0 } }) end)
    spec.fails("gridOrigin.x", function() streaming.configure({ gridOrigin = { x = 1e11 } }) end)
    spec.fails('"y"', function() streaming.configure({ gridOrigin = { x = 1, y = 2, z = 3 } }) end)
    spec.fails("gridOrigin", function() streaming.configure({ gridOrigin = { 1, 2 } }) end)
    spec.same(streaming.config().gridOrigin, { x = 0, z = 0 })
end)

spec.case("a map that wraps begins at the origin", function()
    local port = world.at("port", 5)
    streaming.configure({ wrap = { x = 1024 }, gridOrigin = { x = 20 } })
    spec.has(streaming.locate(port), { key = "15:0", position = { x = 1029 } })
    world.go(30)
    spec.same({ port.exists, streaming.cellAt({ x = 20 }), streaming.cellAt({ x = 1044 }) }, { true, "0:0", "0:0" })
end)
