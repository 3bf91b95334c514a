local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local function work()
    local before = streaming.stats()
    streaming.step()
    local after = streaming.stats()
    return after.spawned - before.spawned, after.released - before.released
end

spec.stores("a step raises or releases no more than the budget", function()
    streaming.configure({ budget = 4 })
    world.crowd("e", 10, 0)
    world.place(0)
    spec.same({ work() }, { 4, 0 })
    spec.same({ world.state("0:0"), streaming.stats().pending, streaming.isReady({}, 1) }, { "loading", 1, false })
    spec.same({ work(), work(), (work()) }, { 4, 2, 0 })
    spec.same(world.state("0:0"), "resident")
    world.place(world.FAR)
    spec.same({ work() }, { 0, 4 })
    spec.same(world.state("0:0"), "releasing")
end)

spec.stores("a group larger than the budget goes whole and alone", function()
    streaming.configure({ budget = 2 })
    streaming.add({ { name = "small" }, { children = { {}, {}, {}, {} } }, { name = "small" } })
    world.place(0)
    local steps = {}
    repeat steps[#steps + 1] = work() until streaming.stats().pending == 0
    table.sort(steps)
    spec.same({ steps[#steps], steps[#steps - 1] <= 2, world.count("*") }, { 5, true, 7 })
end)

spec.stores("loads go nearest first, and the far field after them", function()
    streaming.configure({ budget = 1 })
    streaming.setProxy("3:0", { { name = "proxy" } })
    local order, seen = {}, {}
    for _, x in ipairs({ 140, 30, -10, 70 }) do world.at("x" .. x, x) end
    world.place(40, 1)
    for _ = 1, 5 do
        streaming.step()
        for _, e in ipairs(entity.findAll("*")) do
            if not seen[e] then seen[e], order[#order + 1] = true, e end
        end
    end
    spec.same(world.names(order), "x30 x70 x-10 x140 proxy")
end)

spec.stores("loads and releases share the budget, and neither starves", function()
    for _, budget in ipairs({ 1, 6 }) do
        streaming.clear()
        streaming.configure({ budget = budget })
        world.crowd("old", 50, 0)
        world.crowd("new", 50, 5000)
        world.go(0)
        world.place(5000)
        for _ = 1, 6 do
            local raised, released = work()
            spec.same(raised + released, budget)
        end
        spec.same({ world.count("old*") < 50, world.count("new*") > 0 }, { true, true })
    end
end)

spec.stores("a cell in the band finishes what it began", function()
    streaming.configure({ budget = 2 })
    world.crowd("e", 6, 0)
    world.place(0)
    streaming.step()
    world.go(64 + 150)
    spec.same(world.count("e*"), 6)
    world.place(world.FAR)
    streaming.step()
    world.go(64 + 150)
    spec.same(world.count("e*"), 0)
end)

spec.stores("turning back halfway loses and doubles nothing", function()
    streaming.configure({ budget = 3 })
    local all = world.crowd("e", 20, 0)
    for turn = 1, 30 do
        world.place(turn % 2 * world.FAR)
        for _ = 1, turn % 4 + turn % 3 do streaming.step() end
    end
    world.go(0)
    spec.same(entity.findAll("e*"), all)
end)

spec.case("raising a proxy is charged, and taking one down is free", function()
    streaming.configure({ budget = 2 })
    for row = 0, 3 do streaming.setProxy("5:" .. row, { { name = "p" }, { name = "p" } }) end
    world.place(0)
    streaming.step()
    spec.same(world.count("p"), 2)
    streaming.flush()
    world.place(world.FAR)
    streaming.step()
    spec.same({ world.count("p"), streaming.stats().spawned }, { 0, 0 })
end)

spec.stores("budgetMs does not cut short a step that a script asks for", function()
    streaming.configure({ budgetMs = 1e-9 })
    world.crowd("e", 200, 0)
    world.place(0)
    engine.step()
    spec.same(world.count("e*"), 200)
end)

spec.case("the limits on memory and uploads are settings, and can be tuned", function()
    spec.has(streaming.config(), { memoryLimit = 0, uploadBytes = 4000000 })
    spec.has(streaming.configure({ memoryLimit = 5e9 + 0.5, uploadBytes = 0 }), { memoryLimit = 5e9, uploadBytes = 0 })
    spec.has(streaming.configure(streaming.config()), { memoryLimit = 5e9, uploadBytes = 0 })
    streaming.applyTuning({ world = { memoryLimit = 0.5, uploadBytes = 1000 } })
    spec.has(streaming.config(), { memoryLimit = 1, uploadBytes = 1000 })
    for _, name in ipairs({ "memoryLimit", "uploadBytes" }) do
        for _, wrong in ipairs({ -1, 0 / 0, math.huge, "64MB", true }) do
            spec.fails(name, function() streaming.configure({ [name] = wrong }) end)
            spec.fails(name, function() streaming.applyTuning({ world = { [name] = wrong } }) end)
        end
    end
end)

spec.stores("the memory limit leaves a source its own cell, and says why the others are out", function()
    world.at("near", 10)
    local far = world.at("far", 100)
    streaming.configure({ memoryLimit = 1 })
    world.go(10)
    spec.same({ world.count("near"), world.count("far") }, { 1, 0 })
    spec.has(streaming.explain(far), { reason = "memory", state = "released" })
    spec.same({ streaming.sources()[1].memoryRadius, streaming.diagnose()[1].code }, { 54, "memory" })
    streaming.configure({ memoryLimit = 1e6 })
    streaming.flush()
    spec.same({ world.count("far"), #streaming.diagnose(), streaming.sources()[1].memoryRadius }, { 1, 0 })
end)
