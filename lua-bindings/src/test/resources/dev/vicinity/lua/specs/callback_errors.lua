local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.stores("an error in a hook is logged with its place, and costs no other hook and no data", function()
    local sound = 0
    component.define("Broken", { fields = { n = 0 }, start = function() error("no start") end, stop = function(self)
        self.n = self.n + 1
        error("no stop")
    end })
    component.define("Sound", { start = function() sound = sound + 1 end, stop = function() sound = sound + 1 end })
    local e = world.put({ components = { Broken = {}, Sound = {} } })
    world.go(0)
    world.leaveAndReturn()
    spec.logged("SEVERE: callback_errors.lua:6: no start", "SEVERE: callback_errors.lua:8: no stop")
    spec.same({ sound, e.component.get("Broken").n }, { 3, 1 })
end)

spec.case("a callback that keeps failing keeps running, and is logged ever more rarely", function()
    local calls = 0
    engine.onUpdate(function() error("again") end)
    engine.onUpdate(function() calls = calls + 1 end)
    engine.step(150)
    spec.logged("again", "10 times so far", "100 times so far")
    spec.same(calls, 150)
end)

spec.case("an error that is no string still has a place", function()
    engine.onUpdate(function() error({ code = 3 }) end)
    engine.onUpdate(function() error() end)
    engine.onUpdate(function() error("bare", 0) end)
    engine.step()
    spec.logged("callback_errors.lua:", "callback_errors.lua:", "callback_errors.lua:")
end)

spec.case("no callback may step", function()
    for _, stepping in ipairs({ streaming.step, streaming.flush, engine.step }) do
        local cancel = engine.onUpdate(function() stepping() end)
        engine.step()
        cancel()
        spec.logged("cannot be called from a callback")
    end
    component.define("Eager", { start = function() streaming.step() end })
    entity.spawn("e").component.add("Eager")
    spec.logged("streaming.step: cannot be called from a callback")
end)

spec.case("endless recursion is a script error", function()
    local function dive() return 1 + dive() end
    engine.onUpdate(dive)
    engine.step()
    spec.logged("stack overflow")
end)

spec.case("endless recursion through hooks is a script error", function()
    component.define("Breeder", { start = function() entity.spawn({ components = { Breeder = {} } }) end })
    entity.spawn({ components = { Breeder = {} } })
    spec.logged("stack overflow")
end)

spec.case("a start hook may destroy what is being spawned", function()
    component.define("Mayfly", { start = function(self) self.entity.destroy() end })
    spec.same(entity.spawn({ components = { Mayfly = {} }, children = { { components = { Mayfly = {} } } } }).exists,
        false)
    entity.spawn("e").component.add("Mayfly")
    spec.same(world.count("*"), 0)
end)

spec.case("an entity destroyed earlier in the frame gets no update", function()
    local updates = 0
    component.define("Duelist", { update = function(self)
        updates = updates + 1
        for _, e in ipairs(entity.findAll("*")) do
            if e ~= self.entity then e.destroy() end
        end
    end })
    for _ = 1, 3 do entity.spawn({ components = { Duelist = {} } }) end
    engine.step()
    spec.same(updates, 1)
end)

spec.stores("a stop hook that destroys its entity runs once", function()
    component.define("Shy", { stop = function(self, reason)
        log.info(reason)
        self.entity.destroy()
    end })
    world.put({ components = { Shy = {} } })
    world.go(0)
    world.leaveAndReturn()
    entity.spawn({ components = { Shy = {} } }).destroy()
    spec.logged("released", "destroyed")
    spec.same(world.count("*"), 0)
end)
