local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function spin()
    while true do math.abs(1) end
end

local stubborn = {
    ["a loop"] = spin,
    ["a loop under pcall"] = function() while true do pcall(spin) end end,
    ["a loop in an error handler"] = function() xpcall(error, spin) end,
    ["a loop in a coroutine"] = function() while true do coroutine.resume(coroutine.create(spin)) end end,
    ["a slow pattern"] = function() ("a"):rep(5000):find(("a-"):rep(20) .. "b") end,
    ["a loop in an edit"] = function() while true do pcall(streaming.edit, entity.spawn("e"), spin) end end,
    ["a loop of edits"] = function()
        local e = entity.spawn("e")
        while true do streaming.edit(e, function() for _ = 1, 1e5 do math.abs(1) end end) end
    end,
}
for what, body in pairs(stubborn) do
    spec.case(what .. " is stopped and cancelled, and other callbacks go on", function()
        local calls, others = 0, 0
        engine.onUpdate(function()
            calls = calls + 1
            body()
        end)
        engine.onUpdate(function() others = others + 1 end)
        engine.step(3)
        spec.logged("SEVERE: timeouts.lua:")
        spec.same({ calls, others }, { 1, 3 })
    end)
end

spec.case("a stop hook that runs out of time costs no data", function()
    component.define("Slow", { fields = { n = 0 }, stop = function(self)
        self.n = 7
        spin()
    end })
    local e = world.put({ components = { Slow = {} } })
    world.go(0)
    world.leaveAndReturn()
    spec.logged("SEVERE: timeouts.lua:5:")
    spec.same(e.component.get("Slow").n, 7)
end)

spec.stores("an edit from afar that runs out of time costs no data", function()
    local e = world.at("e", 900)
    engine.onUpdate(function() streaming.edit(e, spin) end)
    engine.step()
    spec.logged("stopped after running")
    spec.same(e.exists, false)
    world.go(900)
    spec.same(entity.findAll("*"), { e })
end)

spec.case("the top level, and an edit that it makes, may run past a callback's limit", function()
    local e = world.at("e", 0)
    streaming.edit(e, function()
        local start = os.clock()
        repeat e.name = "patient" until os.clock() - start > 0.6
    end)
    world.go(0)
    spec.same(e.name, "patient")
end)
