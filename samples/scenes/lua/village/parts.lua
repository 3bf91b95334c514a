-- What the village's records are made of.
local parts = {}

-- The record of a built-in mesh.
function parts.block(name, mesh, position, scale, color, rotation)
  return {
    name = name, position = position, scale = scale, rotation = rotation,
    components = { Model = { model = "@builtin::meshes." .. mesh, color = color } },
  }
end

-- Puts a record on the ground, at so many degrees from +Z and metres from the fire, which it then faces.
function parts.place(record, degrees, distance)
  local angle = math.rad(degrees)
  record.onGround = true
  local height = record.position and record.position[2] or 0
  record.position = { distance * math.sin(angle), height, distance * math.cos(angle) }
  record.rotation = { y = degrees + 180 }
  return record
end

function parts.solid(record, shape)
  record.components.Collider = { shape = shape or "box" }
  return record
end

function parts.between(low, high)
  return low + (high - low) * math.random()
end

return parts
