-- Agents, walls and watching for specs.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local walk = { streaming = streaming, nav = require("@builtin::systems.navigation"), arrivals = {} }

-- Each arrival is listed, and its time is kept under its entity's name.
component.define("Walker", { arrived = function(self)
    table.insert(walk.arrivals, self.entity.name)
    walk.arrivals[self.entity.name] = engine.time()
    if walk.onArrival then walk.onArrival(self.entity) end
end })

function walk.watch(x, z, radius)
    return streaming.addSource({ position = { x or 0, 0, z or 0 }, loadRadius = radius or 30 })
end

function walk.box(x, y, z, width, height, depth)
    return { name = "box", position = { x, y, z }, components = { Collider = { size = { width, height, depth } } } }
end

function walk.wall(x, z, width, depth)
    return entity.spawn(walk.box(x, 1.5, z, width, 3, depth))
end

-- Four walls whose inside is so wide. Returns the one at the least x.
function walk.pen(x, z, side)
    walk.wall(x, z - side / 2 - 0.25, side + 1, 0.5)
    walk.wall(x, z + side / 2 + 0.25, side + 1, 0.5)
    walk.wall(x + side / 2 + 0.25, z, 0.5, side)
    return walk.wall(x - side / 2 - 0.25, z, 0.5, side)
end

function walk.record(name, position, fields, more)
    local components = { NavAgent = fields, Walker = {} }
    for type, its in pairs(more or {}) do components[type] = its end
    return { name = name, position = position, components = components }
end

function walk.spawn(...)
    local walker = entity.spawn(walk.record(...))
    return walker, walker.component.get("NavAgent")
end

function walk.add(...)
    return streaming.add({ walk.record(...) }).ids[1]
end

function walk.across(a, b)
    return math.sqrt(((a.x or 0) - (b.x or 0)) ^ 2 + ((a.z or 0) - (b.z or 0)) ^ 2)
end

-- Steps until `done` says so, and returns the seconds that took. `each` runs after every frame.
function walk.untilThat(done, most, each, dt)
    local began = engine.time()
    while not done() do
        if engine.time() - began > most then error("it has not happened in " .. most .. " s", 2) end
        engine.step(1, dt or 1 / 30)
        if each then each() end
    end
    return engine.time() - began
end

function walk.untilArrived(count, ...)
    return walk.untilThat(function() return #walk.arrivals >= count end, ...)
end

function walk.untilState(agent, state, ...)
    return walk.untilThat(function() return agent.state == state end, ...)
end

return walk
