-- The lie of the valley. A place is an angle round the ring and a distance outward from its middle line.
local shape = { RADIUS = 2000, HALF_WIDTH = 430, CELL = 64, VILLAGES = 14 }

local TURN = 2 * math.pi

function shape.toWorld(angle, across)
  local radius = shape.RADIUS + across
  return radius * math.cos(angle), radius * math.sin(angle)
end

function shape.fromWorld(x, z)
  return math.atan2(z, x), math.sqrt(x * x + z * z) - shape.RADIUS
end

-- How far the river has wandered from the middle line.
function shape.river(angle)
  return 80 * math.sin(11 * angle) + 35 * math.sin(27 * angle + 1)
end

-- Villages stand on alternate banks.
local villages = {}
for index = 0, shape.VILLAGES - 1 do
  local angle = (index + 0.28) * TURN / shape.VILLAGES
  local x, z = shape.toWorld(angle, shape.river(angle) + (index % 2 == 0 and 115 or -115))
  villages[index] = { x = x, z = z }
end

function shape.village(index)
  return villages[index].x, villages[index].z
end

function shape.distanceToVillage(x, z)
  local nearest = villages[math.floor(math.atan2(z, x) / TURN * shape.VILLAGES + 0.22) % shape.VILLAGES]
  return math.sqrt((x - nearest.x) ^ 2 + (z - nearest.z) ^ 2)
end

function shape.distanceToRiver(x, z)
  local angle, across = shape.fromWorld(x, z)
  return math.abs(across - shape.river(angle))
end

-- From 0 on meadows to 1 in deep forest.
function shape.forest(x, z)
  local patches = math.sin(x / 83 + 2 * math.sin(z / 131)) * math.sin(z / 97 + 2 * math.sin(x / 157))
  local open = math.min(shape.distanceToRiver(x, z) - 30, shape.distanceToVillage(x, z) - 150)
  return math.max(0, math.min(1, open / 70, 0.75 + patches))
end

-- Calls visit(minX, minZ) for each cell of the valley floor.
function shape.eachCell(visit)
  local cells = math.ceil((shape.RADIUS + shape.HALF_WIDTH) / shape.CELL)
  for ix = -cells, cells do
    for iz = -cells, cells do
      local _, across = shape.fromWorld((ix + 0.5) * shape.CELL, (iz + 0.5) * shape.CELL)
      if math.abs(across) < shape.HALF_WIDTH then visit(ix * shape.CELL, iz * shape.CELL) end
    end
  end
end

function shape.between(low, high)
  return low + (high - low) * math.random()
end

-- The record of a built-in mesh that rests on the ground, or is sunk into it by a share of its height.
function shape.prop(mesh, x, z, size, options)
  return {
    name = options.name or mesh,
    position = { x, size[2] * (0.5 - (options.sunk or 0)), z },
    rotation = { y = options.yaw or (360 * math.random()) },
    scale = size,
    components = { Model = { model = "@builtin::meshes." .. mesh, color = options.color } },
  }
end

return shape
