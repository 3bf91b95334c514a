local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function bagged()
    component.define("Bag", { fields = { items = {}, count = 0, label = "bag" } })
    local e = world.put({ name = "e", components = { Bag = {} } })
    world.go(0)
    return e, e.component.get("Bag")
end

spec.case("add, get, has, list and remove", function()
    local e = entity.spawn("e")
    local light = e.component.add("Light", { radius = 4 })
    spec.same({ e.component.has("Light"), e.component.has("Model"), e.component.list() }, { true, false, { "Light" } })
    spec.same({ e.component.get("Light") == light, e.component.get("Model") }, { true })
    e.component.add("Light", { intensity = 2 })
    spec.same({ light.radius, light.intensity, light.entity }, { 4, 2, e })
    e.component.remove("Light")
    spec.same(e.component.list(), {})
    spec.fails("has no Light component any more", function() return light.radius end)
end)

spec.case("built-in components check their fields, and keep the old value", function()
    local e = entity.spawn("e")
    local source = e.component.add("StreamingSource", { loadRadius = 50, unloadRadius = 70 })
    spec.fails('unknown component type "Modle"; did you mean "Model"?', function() e.component.add("Modle") end)
    spec.fails('did you mean "Model"?', function() e.component.has("model") end)
    spec.fails('unknown field "colour"; did you mean "color"?', function() e.component.add("Model", { colour = 1 }) end)
    spec.fails("Model.color: expected a colour", function() e.component.add("Model", { color = "red" }) end)
    spec.fails("Camera.fov: expected degrees", function() e.component.add("Camera", { fov = 180 }) end)
    spec.fails('did you mean "loadRadius"?', function() source.loadradius = 1 end)
    spec.fails('StreamingSource.loadRadius: expected a number of 0 or more, got "5"',
        function() source.loadRadius = "5" end)
    spec.fails("expected at least the loadRadius of 80, got 70", function() source.loadRadius = 80 end)
    spec.same({ source.loadRadius, e.component.list() }, { 50, { "StreamingSource" } })
end)

spec.case("a table in a built-in field is live and checked", function()
    local e = entity.spawn({ components = { Model = { color = { r = 1 } } } })
    local model = e.component.get("Model")
    model.color.g = 0.5
    spec.fails("Model.color.b: expected a number from 0 to 1, got 7", function() model.color.b = 7 end)
    spec.same(component_snapshot(e).Model.color, { r = 1, g = 0.5 })
end)

spec.case("an old table of a built-in field does not undo a later change", function()
    local model = entity.spawn("e").component.add("Model", { color = { r = 1 } })
    local first, second = model.color, model.color
    first.g = 0.5
    first.b = 0.25
    spec.fails("Model.color: has been set since this table was read", function() second.b = 1 end)
    spec.same(model.color, { r = 1, g = 0.5, b = 0.25 })
end)

spec.stores("tables in fields are live at any depth", function()
    local e, bag = bagged()
    table.insert(bag.items, { name = "key" })
    bag.items[1].uses = { 1 }
    spec.same(component_snapshot(e).Bag.items, { { name = "key", uses = { 1 } } })
    table.insert(bag.items[1].uses, 2)
    world.leaveAndReturn()
    spec.same(e.component.get("Bag").items, { { name = "key", uses = { 1, 2 } } })
end)

spec.stores("a table that is assigned stays live", function()
    local _, bag = bagged()
    local mine = {}
    bag.items = mine
    mine[1] = "late"
    world.leaveAndReturn()
    spec.same(bag.items, { "late" })
end)

spec.case("assigning a default table back, or adding over it, drops live changes", function()
    local e, bag = bagged()
    table.insert(bag.items, "a")
    bag.items = {}
    spec.same(component_snapshot(e).Bag.items, {})
    table.insert(bag.items, "b")
    e.component.add("Bag", { count = 1 })
    spec.same(bag.items, { "b" })
    e.component.add("Bag", { items = {} })
    spec.same(bag.items, {})
end)

spec.case("components do not share their default tables", function()
    local _, bag = bagged()
    table.insert(bag.items, 1)
    spec.same(entity.spawn("other").component.add("Bag").items, {})
end)

spec.stores("a bad value that slips into a live table is logged and left out", function()
    local e, bag = bagged()
    bag.count = 3
    bag.items.good, bag.items.bad = "kept", print
    world.leaveAndReturn()
    spec.logged("Bag.items.bad: expected a boolean")
    bag = e.component.get("Bag")
    bag.items.loop = bag.items
    world.leaveAndReturn()
    spec.logged("Bag.items.loop: a table that contains itself")
    spec.same(component_snapshot(e).Bag, { count = 3, items = { good = "kept" }, label = "bag" })
end)

spec.case("a bad value assigned to a field is refused there", function()
    local e, bag = bagged()
    spec.fails("Bag.count: expected a boolean", function() bag.count = print end)
    spec.fails("Bag.entity: cannot be set", function() bag.entity = e end)
    spec.fails('unknown field "cont"; did you mean "count"?', function() e.component.add("Bag", { cont = 1 }) end)
end)

spec.stores("other keys last while it stands, and a field set to nil stays nil", function()
    local e, bag = bagged()
    bag.scratch, bag.label = print, nil
    spec.same({ e.component.get("Bag").scratch, component_snapshot(e) }, { print, { Bag = { count = 0, items = {} } } })
    world.leaveAndReturn()
    spec.same({ e.component.get("Bag").scratch, e.component.get("Bag").label }, {})
end)

spec.case("self can be walked, given methods, and used as a key", function()
    local e, bag = bagged()
    bag.extra = true
    local seen = {}
    for key, value in pairs(bag) do seen[key] = value end
    spec.same(seen, { count = 0, items = {}, label = "bag", extra = true })
    setmetatable(bag, { __index = { grow = function(self) self.count = self.count + 1 end } })
    e.component.get("Bag"):grow()
    spec.same(({ [bag] = bag.count })[e.component.get("Bag")], 1)
end)

spec.case("a component that is away says so", function()
    local _, bag = bagged()
    world.go(world.FAR)
    spec.fails("is not standing", function() return bag.count end)
    spec.fails("is not standing", function() bag.count = 1 end)
    spec.fails("is not standing", function() for _ in pairs(bag) do log.info("walked") end end)
    spec.fails("is not standing", function() return #bag end)
end)

spec.stores("start sees the whole group, and stop comes before the snapshot", function()
    local story = {}
    component.define("Teller", {
        fields = { stops = 0 },
        start = function(self) story[#story + 1] = "start " .. self.stops .. " " .. world.count("part*") end,
        update = function(_, dt) story[#story + 1] = "update " .. dt end,
        stop = function(self, reason)
            self.stops = self.stops + 1
            story[#story + 1] = reason .. " " .. self.entity.name .. " " .. world.count("part*")
        end,
    })
    local e = world.put({ name = "t", components = { Teller = {} }, children = { { name = "part" } } })
    world.go(0)
    engine.step(1, 0.5)
    streaming.step()
    world.leaveAndReturn()
    e.destroy()
    engine.step()
    spec.same(story, { "start 0 1", "update 0.5", "released t 1", "start 1 1", "destroyed t 1" })
end)

spec.case("adding and removing a component starts and stops it once", function()
    local story = {}
    component.define("Teller", {
        start = function() story[#story + 1] = "start" end,
        stop = function(_, reason) story[#story + 1] = reason end,
    })
    local e = entity.spawn("e")
    e.component.add("Teller")
    e.component.add("Teller")
    e.component.remove("Teller")
    e.destroy()
    spec.same(story, { "start", "destroyed" })
end)

spec.case("define checks its input", function()
    component.define("Once", {})
    spec.fails('component.define: the component type "Once"', function() component.define("Once", {}) end)
    spec.fails('the component type "Model"', function() component.define("Model", {}) end)
    spec.fails('did you mean "update"?', function() component.define("A", { updat = print }) end)
    spec.fails("start: expected a function, got 3", function() component.define("A", { start = 3 }) end)
    spec.fails("fields.f: expected a boolean", function() component.define("A", { fields = { f = print } }) end)
    spec.fails("fields.entity: that name is taken", function() component.define("A", { fields = { entity = 1 } }) end)
    spec.fails("expected a field's name, got 1", function() component.define("A", { fields = { "hp" } }) end)
    component.define("A", {})
end)

spec.case("a missing asset warns once", function()
    world.crowd("e", 3, 0, { Model = { model = "no such.glb" } })
    world.go(0)
    world.leaveAndReturn()
    spec.logged('WARNING: drawing a placeholder for the model "no such.glb"')
    spec.same(world.count("e*"), 3)
end)

spec.case("the built-in assets are all there", function()
    for _, mesh in ipairs({ "rock", "cube", "sphere", "plane", "tree", "house" }) do
        entity.spawn("e").component.add("Model",
            { model = "@builtin::meshes." .. mesh, material = "@builtin::materials.default" })
    end
    engine.step()
    spec.logged()
    entity.spawn("e").component.add("Model", { model = "@builtin::meshes.rok" })
    engine.step()
    spec.logged('did you mean "@builtin::meshes.rock"?')
end)

spec.case("what an update writes in each frame is seen by others, and outlasts a release", function()
    component.define("Clock", {
        fields = { t = 0, on = false, word = "" },
        update = function(self, dt)
            self.t, self.on, self.turns = self.t + dt, not self.on, (self.turns or 0) + 1
            self.word = self.word .. "tick tock "
        end,
    })
    local e = world.put({ name = "e", components = { Clock = {} } })
    world.go(0)
    local clock = e.component.get("Clock")
    for round = 1, 3 do
        engine.step(3, 0.5)
        spec.same({ clock.t, clock.on, #clock.word, clock.turns }, { 1.5 * round, round % 2 == 1, 30 * round, 3 })
        spec.fails("Clock.t: expected a finite number", function() clock.t = 1 / 0 end)
        world.leaveAndReturn()
    end
end)

spec.case("an entity's tables of functions are whole tables", function()
    local attribute, names = entity.spawn("e").attribute, {}
    local set = attribute.set
    attribute:set("gold", 3)
    for name in pairs(attribute) do names[#names + 1] = name end
    spec.same({ names, set == attribute.set, attribute.get("gold") }, { { "set", "get", "remove", "list" }, true, 3 })
end)
