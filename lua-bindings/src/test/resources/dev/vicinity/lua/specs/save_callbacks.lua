local spec, world, town = require("support.spec"), require("support.world"), require("support.town")
local streaming = world.streaming

spec.case("the save hook runs first and stops nothing, and a restore stops and starts", function()
    local calls = {}
    local function note(what) return function(_, why) calls[#calls + 1] = why or what end end
    component.define("Clock", {
        fields = { time = 0, laps = {} }, start = note("start"), stop = note(),
        save = function(self) self.time = self.ticks end,
    })
    local both = { world.put({ components = { Clock = {} } }), entity.spawn({ components = { Clock = {} } }) }
    world.go(0)
    for _, e in ipairs(both) do
        e.component.get("Clock").ticks = 5
        table.insert(e.component.get("Clock").laps, 1)
    end
    calls = {}
    town.save({ include = { both[2] } })
    spec.same(calls, {})
    town.restore()
    spec.same(calls, { "released", "released", "start", "start" })
    for _, e in ipairs(both) do spec.same(component_snapshot(e).Clock, { time = 5, laps = { 1 } }) end
end)

spec.case("a save hook that fails or destroys its entity does not stop the save", function()
    component.define("Fails", { save = function() error("oops") end })
    component.define("Spark", { save = function(self) self.entity.destroy() end })
    world.put({ name = "kept", components = { Fails = {} } })
    world.put({ components = { Spark = {} } })
    world.go(0)
    town.save({ include = { entity.spawn({ components = { Spark = {} } }) } })
    spec.logged("oops")
    town.restore()
    spec.same(world.names(entity.findAll("*")), "kept")
end)

-- Each calls fn once from a callback, while the town is open.
local function fromHook(hook, setOff)
    return function(fn)
        component.define("Caller", { [hook] = fn })
        world.put({ components = { Caller = {} } })
        engine.step()
        setOff()
    end
end
local callers = {
    onUpdate = function(fn) engine.onUpdate(fn) engine.step() end,
    ["an event"] = function(fn) streaming.on("released", fn) world.go(world.FAR) end,
    ["an edit from afar"] = function(fn) streaming.edit(world.at("far", 9000), fn) end,
    start = fromHook("start", engine.step),
    update = fromHook("update", engine.step),
    stop = fromHook("stop", world.leaveAndReturn),
}

for place, caller in pairs(callers) do
    for action, body in pairs({
        ["save and restore"] = function() town.save() streaming.restore("slot.save") end,
        restore = function() streaming.restore("slot.save") end,
        ["bake, close and open"] = function()
            streaming.bake("next.world")
            streaming.close()
            streaming.open("next.world")
        end,
    }) do
        spec.case(action .. " from " .. place, function()
            town.open()
            entity.find("coin").name = "gem"
            town.save()
            local called = false
            caller(function()
                if not called then
                    called = true
                    body()
                end
            end)
            world.leaveAndReturn()
            spec.same({ called, world.count("gem"), world.count("coin") }, { true, 1, 0 })
            local stats = streaming.stats()
            spec.same({ stats.entitiesResident, stats.failed }, { world.count("*"), 0 })
            spec.same(streaming.bake("last.world").entities, stats.entitiesTotal)
        end)
    end
end

for _, call in ipairs({ "save", "restore", "bake", "open", "close" }) do
    for outer, hook in pairs({ save = "save", restore = "stop", close = "stop" }) do
        spec.case("a hook cannot " .. call .. " in the middle of " .. outer, function()
            town.open()
            entity.find("coin").name = "gem"
            town.save()
            component.define("Meddler", { [hook] = function()
                if call == "close" then return streaming.close() end
                streaming[call]((call == "bake" or call == "open") and "town.world" or "slot.save")
            end })
            local meddler = entity.find("tree").component.add("Meddler")
            if outer == "close" then streaming.close() else streaming[outer]("slot.save") end
            spec.logged("in the middle of " .. outer)
            if outer == "save" then meddler.entity.component.remove("Meddler") end
            if outer == "close" then town.open() end
            town.restore()
            spec.same(world.count("gem"), 1)
        end)
    end
end

spec.case("a start hook that a restore sets off sees all of it, and may save", function()
    local armed, seen = false, nil
    component.define("Saver", { start = function(self)
        if armed then
            seen = self.entity.attribute.get("friend").exists
            streaming.save("again.save", { data = { ok = true } })
        end
    end })
    local cart = entity.spawn({ components = { Saver = {}, StreamingSource = {} } })
    local friend = entity.spawn({ components = { StreamingSource = {} } })
    cart.attribute.set("friend", friend)
    streaming.capture({ cart, friend })
    town.save()
    armed = true
    town.restore()
    armed = false
    spec.same({ seen, town.restore("again.save") }, { true, { ok = true } })
end)
