-- The terrain, and the water that fills its hollows up to y = 0. The seed puts a lake at the origin.
local terrain = require("@builtin::systems.terrainSystem")

local land = { HORIZON = 10000, CELL = 64, PLANTED_RADIUS = 3000 }

local SIZE = 32768

function land.build()
  entity.spawn({ name = "Ground", position = { y = 560 } }).component.add("TerrainStream", {
    size = SIZE,
    noise = { seed = 133939, amplitude = 2400, wavelength = 5200, octaves = 8 },
    drawRadius = land.HORIZON,
    budgetMs = 4,
  })
  entity.spawn({
    name = "Water",
    scale = { SIZE, 1, SIZE },
    components = { Model = { model = "@builtin::meshes.plane", color = "#4a90bd" } },
  })
end

-- The point at an angle round the lake, and a distance from its middle.
function land.around(angle, distance)
  return 120 + distance * math.cos(angle), distance * math.sin(angle)
end

function land.angleOf(x, z)
  return math.atan2(z, x - land.around(0, 0))
end

-- How far from the lake's middle the ground first rises out of it.
function land.shore(angle)
  local distance = 0
  while terrain.heightAt(land.around(angle, distance)) < 0 do
    distance = distance + 10
  end
  return distance
end

-- Calls visit(minX, minZ, distance) for each cell within a radius of the origin.
function land.eachCell(radius, visit)
  local cells = math.ceil(radius / land.CELL)
  for ix = -cells, cells do
    for iz = -cells, cells do
      local distance = land.CELL * math.sqrt((ix + 0.5) ^ 2 + (iz + 0.5) ^ 2)
      if distance < radius then visit(ix * land.CELL, iz * land.CELL, distance) end
    end
  end
end

return land
