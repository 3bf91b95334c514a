-- Records of the built-in meshes.
local props = {}

function props.between(low, high)
  return low + (high - low) * math.random()
end

function props.oneOf(choices)
  return choices[math.random(#choices)]
end

-- Stands on the terrain, sunk by a share of its height so that no edge hangs over a slope.
-- Solid ones of one mesh and size share a collision shape, so they should come in few sizes.
function props.onGround(mesh, x, z, size, options)
  return {
    name = options.name or mesh,
    onGround = true,
    position = { x, size[2] * (0.5 - options.sunk), z },
    rotation = { y = options.yaw or (360 * math.random()) },
    scale = size,
    components = {
      Model = { model = "@builtin::meshes." .. mesh, color = options.color },
      Collider = options.solid and { shape = "mesh" } or nil,
    },
  }
end

return props
