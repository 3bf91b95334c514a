local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local crowd

-- Runs the action once, from a callback of that kind, in the middle of a step that has other work to do.
local function during(moment, action)
    local armed = false
    local function fire(self)
        if armed then
            armed = false
            action(self and self.entity or entity.findAll("e?")[1] or entity.spawn("spare"))
        end
    end
    component.define("Meddler", { start = moment == "start" and fire or nil, stop = moment == "stop" and fire or nil,
        update = moment == "update" and fire or nil })
    if moment == "loaded" or moment == "released" then streaming.on(moment, function() fire() end) end
    streaming.configure({ budget = 3 })
    crowd = world.crowd("e", 4, 0, { Meddler = {} })
    world.crowd("f", 2, 70)
    streaming.deriveProxies()
    armed = true
    world.go(0)
    engine.step()
    world.go(400)
    spec.same(armed, false)
end

local function other(e)
    return crowd[4] == e and crowd[1] or crowd[4]
end

-- Each action, and how many of the six entities must be there afterwards.
local actions = {
    { "destroys its entity", 5, function(e)
        streaming.edit(e.name == "spare" and other(e) or e, function(h) h.destroy() end)
    end },
    { "removes a neighbour", 5, function(e) streaming.remove(other(e).id) end },
    { "edits a neighbour", 6, function(e) streaming.edit(other(e), function(h) h.position = { 100 } end) end },
    { "puts its entity under an ordinary one", 6, function(e) e.parent = entity.spawn("hand") end },
    { "moves its entity", 6, function(e) e.position = { 100 } end },
    { "moves its entity to the source", 6, function(e) e.position = { 400 } end },
    { "gains a child", 7, function(e) entity.spawn({ name = "e9", parent = e }) end },
    { "captures its entity into another layer", 6, function(e) streaming.capture(e, { layer = "other" }) end },
    { "captures a new entity", 7, function() streaming.capture(entity.spawn("e9")) end },
    { "detaches its entity", 6, function(e) streaming.detach(e) end },
    { "makes its entity replicated", 6, function(e) e.replicated = true end },
    { "makes its entity a source", 6, function(e) e.component.add("StreamingSource") end },
    { "removes its component", 6, function(e) e.component.remove("Meddler") end },
    { "adds to its cell", 7, function() world.at("e9", 0) end },
    { "clears the store", 0, function() streaming.clear() end },
    { "clears and fills the store", 1, function() streaming.clear() world.at("e9", 0) end },
    { "shrinks the cells", 6, function() streaming.configure({ cellSize = 2 }) end },
    { "grows the cells", 6, function() streaming.configure({ cellSize = 100 }) end },
    { "sets a proxy", 6, function() streaming.setProxy("0:0", { { name = "proxy" } }) end },
    { "takes the proxy away", 6, function() streaming.setProxy("0:0", nil) end },
    { "derives proxies", 6, function() streaming.deriveProxies({ granularity = "group" }) end },
    { "switches the layer off", 6, function() streaming.setLayer("default", { enabled = false }) end },
}

local function census()
    local seen = {}
    for _, e in ipairs(entity.findAll("*")) do
        if e.name:match("^[ef]%d$") then
            spec.same(seen[e.name], nil)
            seen[e.name], seen[#seen + 1] = true, e
        end
    end
    return #seen
end

for _, moment in ipairs({ "start", "update", "stop", "loaded", "released" }) do
    for _, action in ipairs(actions) do
        spec.stores("a " .. moment .. " callback that " .. action[1] .. " loses and doubles nothing", function()
            during(moment, action[3])
            streaming.setLayer("default", { enabled = true })
            world.go(world.FAR)
            streaming.addSource({ loadRadius = 1000 })
            streaming.flush()
            spec.same(census(), action[2])
            local s = streaming.stats()
            spec.has(s, { groupsResident = s.groups, entitiesResident = s.entitiesTotal, cellsResident = s.cells,
                bytesResident = s.bytesStored, pending = 0, proxiesResident = 0, entitiesProxy = 0 })
        end)
    end
end
