local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.case("a scene becomes entities with its names, hierarchy, transforms and extras", function()
    local top = entity.import("support/room.gltf")
    spec.same(world.names(top), "table lamp")
    spec.same(entity.find("cloth").worldPosition, { x = 1, y = 4, z = 3 })
    spec.same({ top[1].attribute.get("legs"), top[2].attribute.list() }, { 4, {} })
    spec.same(top[2].component.list(), { "Light" })
    spec.same(top[2].component.get("Light").radius, 7)
end)

spec.case("with a record there is one root", function()
    local root = entity.import("support/room.gltf", { name = "room", position = { 100 } })
    spec.same({ world.names(root.children), entity.find("table").worldPosition.x }, { "table lamp", 101 })
end)

spec.stores("capture obeys a node's layer, and models survive a release", function()
    local top = entity.import("support/room.gltf")
    local before = component_snapshot(entity.find("cloth"))
    streaming.capture(top)
    world.leaveAndReturn()
    spec.same({ streaming.locate(top[1].id).layer, streaming.locate(top[2].id).layer }, { "default", "decor" })
    spec.same({ component_snapshot(entity.find("cloth")), before.Model.model:match("room.gltf") },
        { before, "room.gltf" })
end)

spec.case("a file that is missing, of another kind or outside the project is refused", function()
    spec.fails('cannot import "gone.glb"', function() entity.import("gone.glb") end)
    spec.fails("expected a .gltf, .glb or .j3o file", function() entity.import("log.txt") end)
    spec.fails("entity.import: path: ", function() entity.import("../room.gltf") end)
    spec.same(world.count("*"), 0)
end)
