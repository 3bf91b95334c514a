-- Terrain and bodies for specs.
local terrain = require("@builtin::systems.terrainSystem")
local land = { terrain = terrain }

-- No spec looks at the picture, and the meshes of distant ground would take most of its time.
function land.make(fields, position)
    fields.drawRadius = fields.drawRadius or 50
    return entity.spawn({ name = "Ground", position = position, components = { TerrainStream = fields } })
        .component.get("TerrainStream")
end

function land.hills()
    return land.make({ noise = { seed = 7, amplitude = 40, wavelength = 900 } })
end

function land.under(x, z)
    return physics.raycast({ x, 1000, z }, { x, -1000, z })
end

function land.clearance(e)
    local p = e.worldPosition
    return p.y - terrain.heightAt(p.x, p.z)
end

function land.body(shape, position, fields)
    return { name = shape, position = position, components = { Collider = { shape = shape },
        RigidBody = fields or {} } }
end

function land.slab(position, scale)
    return { name = "slab", position = position, scale = scale, components = { Collider = {} } }
end

function land.near(got, wanted, tolerance)
    if math.abs(got - wanted) > tolerance then error("expected about " .. wanted .. ", got " .. got, 2) end
end

return land
