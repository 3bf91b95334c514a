local spec, world = require("support.spec"), require("support.world")
local culling = require("@builtin::systems.culling")
local streaming = world.streaming

local CUBE = { model = "@builtin::meshes.cube" }

-- At the origin, looking along +Z.
local function camera()
    return entity.spawn({ name = "eye", components = { Camera = {} } })
end

local function army(name, z, more)
    local record = more or {}
    record.name, record.position = name, { 0, 0, z }
    record.components = record.components or {}
    record.components.Cullable = {}
    return record
end

local heard = {}
local function listen()
    local function note(what)
        return function(self) heard[#heard + 1] = what .. " " .. self.entity.name end
    end
    component.define("Spy", { update = note("update"), becameVisible = note("in"), becameInvisible = note("out") })
    for _, kind in ipairs({ "visible", "invisible" }) do
        culling.on(kind, function(all) heard[#heard + 1] = kind .. " " .. world.names(all) end)
    end
end

local function frame()
    heard = {}
    engine.step(1)
    return table.concat(heard, ", ")
end

spec.case("hooks and then events come before the frame's updates, and descendants follow", function()
    listen()
    local eye = camera()
    local a = entity.spawn(army("a", -20, { children = { { name = "man", components = { Spy = {} } } } }))
    entity.spawn(army("b", -30))
    engine.onUpdate(function() heard[#heard + 1] = "onUpdate" end)
    spec.same(frame(), "out man, invisible a b, onUpdate")
    spec.same({ a.visible, a.active, entity.find("man").visible, eye.visible }, { false, true, false, true })
    spec.same(frame(), "onUpdate")
    eye.position = { 0, 0, -25 }
    spec.same(frame(), "in man, visible a, onUpdate, update man")
end)

spec.case("with no camera all is visible", function()
    local a = entity.spawn(army("a", -20))
    frame()
    spec.same(a.visible, true)
    local eye = camera()
    frame()
    spec.same(a.visible, false)
    eye.destroy()
    frame()
    spec.same(a.visible, true)
end)

spec.case("a margin, and a descendant's mesh, keep it in view", function()
    camera()
    local a = entity.spawn(army("a", -20, { children = { { scale = 2, components = { Model = CUBE } } } }))
    for _, case in ipairs({ { 19, 0, false }, { 20, 0, true }, { 0, 19, false }, { 0, 20, true } }) do
        a.component.get("Cullable").margin = case[1]
        a.children[1].position = { 0, 0, case[2] }
        frame()
        spec.same(a.visible, case[3])
    end
end)

spec.case("it comes back when it loses the component, or its culled parent", function()
    listen()
    camera()
    local a = entity.spawn(army("a", -20, { children = { { name = "man" } } }))
    local man = a.children[1]
    frame()
    man.parent = nil
    spec.same({ frame(), man.visible }, { "", true })
    a.component.remove("Cullable")
    spec.same({ frame(), a.visible }, { "visible a", true })
end)

spec.case("what carries the camera is not culled", function()
    local a = entity.spawn(army("a", -20, { children = { { name = "eye", components = { Camera = {} } } } }))
    frame()
    spec.same(a.visible, true)
    entity.find("eye").parent = nil
    frame()
    spec.same(a.visible, false)
end)

spec.case("changes lists each once, and forgets what has gone", function()
    local eye = camera()
    entity.spawn(army("a", -20))
    local b = entity.spawn(army("b", -30))
    for i = 1, 6 do
        eye.position = { 0, 0, i % 2 == 0 and -50 or 0 }
        frame()
    end
    b.destroy()
    spec.same(world.names(culling.changes()), "a")
    spec.same(culling.changes(), {})
end)

spec.case("a hook may destroy, spawn and move, and an error in one costs no other", function()
    listen()
    local eye = camera()
    component.define("Vandal", { becameInvisible = function()
        entity.find("b").destroy()
        entity.spawn(army("c", -100))
        eye.position = { 0, 0, -50 }
        error("oops")
    end })
    entity.spawn(army("a", -20, { components = { Vandal = {} } }))
    entity.spawn(army("b", -30, { components = { Spy = {} } }))
    spec.same(frame(), "invisible a")
    spec.logged("oops")
    spec.same(frame(), "invisible c, visible a")
end)

spec.case("one that is released is forgotten, edited in peace, and culled anew on its return", function()
    listen()
    camera()
    local a = world.put(army("a", -20, { components = { Spy = {} } }))
    world.go(0)
    spec.same(frame(), "out a, invisible a")
    world.go(world.FAR)
    streaming.edit(a, function(handle) handle.component.get("Cullable").margin = 2 end)
    spec.same({ frame(), culling.changes() }, { "", {} })
    world.go(0)
    spec.same({ frame(), a.component.get("Cullable").margin }, { "out a, invisible a", 2 })
end)

spec.case("being in view does not wake what is inactive", function()
    listen()
    camera()
    streaming.configure({ activateRadius = 10, deactivateRadius = 20 })
    local a = world.put(army("a", 100, { components = { Spy = {} } }))
    world.go(0)
    spec.same({ frame(), a.visible, a.active }, { "", true, false })
    world.go(0, 100)
    spec.same(frame(), "update a")
end)

spec.case("on a map that wraps it counts on the camera's side of the seam", function()
    streaming.configure({ wrap = { x = 1024, z = 1024 } })
    camera().position = { 0, 0, 1000 }
    local ahead, behind = entity.spawn(army("ahead", 10)), entity.spawn(army("behind", 900))
    frame()
    spec.same({ ahead.visible, behind.visible }, { true, false })
end)

spec.case("a game's own Cullable is left alone", function()
    camera()
    local early = entity.spawn(army("early", -20))
    frame()
    component.define("Cullable", { fields = { size = 1 } })
    local late = entity.spawn(army("late", -20))
    frame()
    spec.same({ early.visible, late.visible, late.component.get("Cullable").size }, { true, true, 1 })
end)

spec.case("bad input is refused, and a subscription can be cancelled", function()
    camera()
    local a = entity.spawn(army("a", -20))
    spec.fails("margin: expected a number from 0", function() a.component.add("Cullable", { margin = -1 }) end)
    spec.fails('did you mean "visible"?', function() culling.on("visibel", print) end)
    spec.fails("culling.on: fn", function() culling.on("visible") end)
    spec.fails("visible", function() a.visible = true end)
    culling.on("invisible", error)()
    frame()
end)
