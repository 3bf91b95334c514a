local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function farDoor()
    component.define("Door", {
        fields = { open = false, knocks = {} },
        start = function(self) log.info("start", self.open) end,
        stop = function(_, reason) log.info(reason) end,
    })
    return world.put({ name = "door", position = { 900 }, components = { Door = {} }, children = { { name = "bar" } } })
end

spec.stores("an edit from afar is stored, and runs no hook", function()
    local door = farDoor()
    streaming.edit(door, function(handle)
        spec.same(handle, door)
        door.component.get("Door").open = true
        table.insert(door.component.get("Door").knocks, "loud")
        door.children[1].destroy()
        entity.spawn({ name = "sign", parent = door, components = { Door = {} } })
    end)
    spec.logged()
    spec.same({ door.exists, world.count("*"), streaming.stats().spawned }, { false, 0, 0 })
    world.go(900)
    spec.logged("start true", "start false")
    spec.same({ door.component.get("Door").knocks, world.names(door.children) }, { { "loud" }, "sign" })
end)

spec.stores("a standing entity is edited in place, and a child from afar", function()
    local door = world.put({ children = { { name = "bar" } } })
    world.go(0)
    local bar = door.children[1]
    streaming.edit(door, function(handle) handle.name = "now" end)
    spec.same(door.name, "now")
    world.go(world.FAR)
    streaming.edit(bar, function(handle) handle.name = handle.parent.name end)
    world.go(0)
    spec.same(bar.name, "now")
end)

spec.stores("an edit that moves or destroys the root re-files or drops it", function()
    local moved, gone = world.at("moved", 900), world.at("gone", 900)
    world.go(0)
    streaming.edit(moved, function(handle) handle.position = { 5 } end)
    streaming.edit(gone, function(handle) handle.destroy() end)
    streaming.flush()
    spec.same({ moved.exists, streaming.stats().groups, streaming.stats().cells }, { true, 1, 1 })
    spec.fails("streaming.edit: entity " .. gone.id .. " is not standing", function() streaming.edit(gone, print) end)
end)

spec.stores("an error in an edit reaches the caller, and the group survives", function()
    local e = world.at("e", 900)
    spec.fails("jammed", function() streaming.edit(e, function() error("jammed") end) end)
    local token = {}
    spec.same(select(2, pcall(streaming.edit, e, function() error(token) end)) == token, true)
    spec.same(e.exists, false)
    world.go(900)
    spec.same(world.count("e"), 1)
end)

spec.stores("edits nest, in one group and across two", function()
    local a, b = world.at("a", 900), world.at("b", 900)
    streaming.edit(a, function()
        streaming.edit(b, function() b.name = a.name .. "b" end)
        streaming.edit(a, function() a.name = "inner" end)
        a.name = a.name .. " outer"
    end)
    world.go(900)
    spec.same({ a.name, b.name, world.count("*") }, { "inner outer", "ab", 2 })
end)

spec.stores("an edit cannot step", function()
    local e = world.at("e", 900)
    spec.fails("cannot be called from a callback", function() streaming.edit(e, function() streaming.flush() end) end)
end)

spec.stores("an edit of a cell that is half loaded is not lost", function()
    streaming.configure({ budget = 1 })
    local all = world.crowd("e", 5, 0)
    world.place(0)
    streaming.step()
    for _, e in ipairs(all) do streaming.edit(e, function() e.name = "edited" end) end
    streaming.flush()
    spec.same(entity.findAll("edited"), all)
end)

local meddling = {
    ["removes its group"] = { 1, function(e) streaming.remove(e.id) end },
    ["clears the store"] = { 0, function() streaming.clear() end },
    ["changes cellSize"] = { 2, function() streaming.configure({ cellSize = 10 }) end },
    ["derives proxies"] = { 2, function() streaming.deriveProxies() end },
    ["adds to its cell"] = { 3, function() world.at("e3", 900) end },
    ["puts its root under a standing entity"] = { 2, function(e) e.parent = entity.spawn("hand") end },
}
for what, meddle in pairs(meddling) do
    spec.stores("an edit that " .. what .. " leaves the world sound", function()
        streaming.edit(world.crowd("e", 2, 900)[1], meddle[2])
        world.go(900)
        world.leaveAndReturn()
        world.go(900)
        spec.same(world.count("e?"), meddle[1])
        spec.same(streaming.stats().entitiesResident, streaming.stats().entitiesTotal)
    end)
end
