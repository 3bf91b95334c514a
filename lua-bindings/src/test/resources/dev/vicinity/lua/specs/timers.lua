local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function defineOven()
    local rung = {}
    component.define("Oven", {
        fields = { loaves = {}, away = 0 },
        wake = function(self)
            rung[#rung + 1] = self.entity.name
            self.loaves[#self.loaves + 1] = engine.time()
        end,
        catchUp = function(self, seconds)
            self.away = self.away + seconds
        end,
    })
    return rung
end

local function oven(name)
    return entity.find(name).component.get("Oven")
end

local function ovens(...)
    local records = {}
    for i, name in ipairs({ ... }) do
        records[i] = { key = name, name = name, position = { x = i }, components = { Oven = {} } }
    end
    return records
end

spec.case("a table that a wake changes while its group is away is kept", function()
    defineOven()
    streaming.add(ovens("a"))
    world.go(0)
    oven("a"):wakeIn(2)
    world.go(5000)
    engine.step(5, 1)
    world.go(0)
    spec.same(oven("a").loaves, { 2 })
    spec.same(component_snapshot(entity.find("a")), { Oven = { loaves = { 2 }, away = 5 } })
end)

spec.case("nil cancels a timer, and other values are refused", function()
    local rung = defineOven()
    local self = entity.spawn("a").component.add("Oven")
    self.wakeIn(1)
    self.wakeIn(nil)
    engine.step(3, 1)
    spec.same(rung, {})
    spec.fails("Oven.wakeIn: seconds: expected a finite number", function() self.wakeIn("soon") end)
    spec.fails("Oven.wakeIn: seconds", function() self.wakeIn(0 / 0) end)
end)

spec.case("a script's own wakeIn wins", function()
    component.define("Sleeper", { fields = { wakeIn = 8 } })
    component.define("Dozer", {})
    local e = entity.spawn("a")
    spec.same(e.component.add("Sleeper").wakeIn, 8)
    local dozer = e.component.add("Dozer")
    dozer.wakeIn = 3
    spec.same(dozer.wakeIn, 3)
end)

spec.case("a timer that a stop sets rings, and an included entity's is saved", function()
    local rung = defineOven()
    component.define("Lamp", {
        stop = function(self)
            self.entity.component.get("Oven").wakeIn(1)
        end,
    })
    streaming.add({ { name = "a", components = { Oven = {}, Lamp = {} } } })
    world.go(0)
    world.leaveAndReturn()
    engine.step(1, 1)
    spec.same(rung, { "a" })
    streaming.clear()
    local own = entity.spawn("own")
    own.component.add("Oven").wakeIn(10)
    engine.step(4, 1)
    streaming.save("slot.save", { include = { own } })
end, function()
    local rung = defineOven()
    engine.step(100, 1)
    streaming.restore("slot.save")
    engine.step(5, 1)
    spec.same(rung, {})
    engine.step(1, 1)
    spec.same(rung, { "own" })
end)

spec.case("a patch takes timers with what it deletes, and moves them with what it moves", function()
    defineOven()
    streaming.add(ovens("kept", "moved", "deleted", "stripped"))
    streaming.bake("town.world")
    streaming.clear()
    streaming.open("town.world")
    world.go(0)
    for i, name in ipairs({ "kept", "moved", "deleted", "stripped" }) do
        oven(name).wakeIn(10 + i)
    end
    engine.step(5, 1)
    streaming.save("slot.save")
end, function()
    defineOven()
    local records = ovens("kept", "moved")
    records[2].position.x = 3000
    records[3] = { key = "stripped", name = "stripped", position = { x = 4 } }
    streaming.add(records)
    streaming.bake("town.world", { previous = "town.world" })
end, function()
    local rung = defineOven()
    streaming.open("town.world")
    streaming.restore("slot.save")
    engine.step(5, 1)
    spec.same(rung, {})
    engine.step(50, 1)
    spec.same(rung, { "kept", "moved" })
end)
