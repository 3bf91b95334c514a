local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function towerProxy(components)
    local real = world.put({ name = "tower", position = { 330 } })
    streaming.setProxy("5:0", { { name = "tower", position = { 330 }, components = components,
        children = { { name = "sails" } } } })
    world.go(0)
    return entity.find("tower"), real
end

spec.case("a write to a proxy is an error that points to streaming.edit", function()
    component.define("Door", { fields = { open = false } })
    local proxy, real = towerProxy({ Door = {}, Model = { color = { r = 1 } } })
    spec.same({ proxy.proxy, proxy == real }, { true, false })
    local door, model = proxy.component.get("Door"), proxy.component.get("Model")
    spec.fails("streaming.edit", function() proxy.attribute.set("lit", true) end)
    spec.fails("streaming.edit", function() proxy.attribute.remove("lit") end)
    spec.fails("streaming.edit", function() proxy.name = "ruin" end)
    spec.fails("streaming.edit", function() proxy.position = { 1 } end)
    spec.fails("streaming.edit", function() proxy.rotation = { y = 1 } end)
    spec.fails("streaming.edit", function() proxy.scale = 2 end)
    spec.fails("streaming.edit", function() proxy.replicated = true end)
    spec.fails("streaming.edit", function() proxy.component.add("Light") end)
    spec.fails("streaming.edit", function() proxy.component.remove("Door") end)
    spec.fails("streaming.edit", function() door.open = true end)
    spec.fails("streaming.edit", function() model.color.g = 1 end)
    spec.fails("streaming.edit", function() entity.find("sails").attribute.set("torn", true) end)
    spec.fails("real entity", function() streaming.edit(proxy, function(e) e.attribute.set("lit", true) end) end)
    streaming.edit(real, function(e) e.attribute.set("lit", true) end)
    world.go(330)
    spec.same({ entity.find("tower").attribute.get("lit"), real.proxy }, { true, false })
end)

spec.case("a proxy's own hooks may change it, and no others", function()
    component.define("Mill", {
        fields = { turns = 0, log = {} },
        update = function(self)
            self.turns = self.turns + 1
            table.insert(self.log, self.turns)
            self.entity.children[1].position = { y = self.turns }
        end,
    })
    component.define("Vandal", { start = function() entity.find("sails").name = "rags" end })
    local proxy = towerProxy({ Mill = {} })
    engine.step(3)
    spec.same({ entity.find("sails").position.y, component_snapshot(proxy).Mill.log }, { 3, { 1, 2, 3 } })
    entity.spawn({ components = { Vandal = {} } })
    spec.logged("is part of a proxy")
end)

spec.case("find gives the real entity while its proxy stands too, whatever their ids", function()
    streaming.configure({ activateRadius = 50, loadRadius = 400 })
    streaming.generate("default", function(cell)
        return cell.key == "5:0" and { { name = "tower", position = { 330 } } } or {}
    end)
    streaming.setProxy("5:0", { { name = "tower", position = { 330 } } })
    world.go(0)
    spec.same({ world.count("tower"), entity.find("tower").proxy }, { 2, false })
end)
