local spec, world = require("support.spec"), require("support.world")

local function size(cache)
    collectgarbage()
    local count = 0
    for _ in pairs(cache) do count = count + 1 end
    return count
end

spec.case("a handle stays in a weak table while its entity stands or a script holds it", function()
    local byHandle, byName = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
    world.crowd("tree", 20, 1)
    world.go(0)
    local held = entity.find("tree3")
    local function remember()
        for _, tree in ipairs(entity.findAll("tree*")) do
            byHandle[tree], byName[tree.name] = { owner = tree, name = tree.name }, tree
        end
    end
    remember()
    spec.same({ size(byHandle), size(byName) }, { 20, 20 })
    spec.same(byHandle[entity.find("tree7")].name, "tree7")

    world.go(world.FAR)
    spec.same({ size(byHandle), size(byName) }, { 1, 1 })
    world.go(0)
    spec.same({ byHandle[entity.find("tree3")].name, byName.tree3 == held }, { "tree3", true })
end)

spec.case("a component stays in a weak table for as long as its entity's handle", function()
    local cache = setmetatable({}, { __mode = "k" })
    local function remember()
        local source = entity.spawn("Scout").component.add("StreamingSource")
        cache[source] = { source }
    end
    remember()
    spec.same(size(cache), 1)
    spec.same(#cache[entity.find("Scout").component.get("StreamingSource")], 1)
    entity.find("Scout").destroy()
    spec.same(size(cache), 0)
end)

spec.case("the tables that the engine gives take keys in any order", function()
    local e = entity.spawn("Crate")
    e.attribute.set("stock", { a = 1 })
    for _, t in ipairs({ e.position, e.children, e.attribute.get("stock"), json.decode("{}"),
      world.streaming.stats() }) do
        for _, key in ipairs({ 5, 4, 6 }) do t[key] = key end
        t[4] = nil
        for _, key in ipairs({ 2, 3, 1 }) do t[key] = key end
        spec.same({ table.unpack(t, 1, 6) }, { 1, 2, 3, nil, 5, 6 })
    end
end)
