-- The ground, and the woods that are generated around the village. The seed puts a level meadow at the origin.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")
local road = require("village.road")

local land = {}

local HORIZON = 1700
local CLEARING = 36
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8", "#d8ffd8" }

local function trees(name, tries, least, most, clearing)
  return function(cell)
    local records = {}
    for _ = 1, tries do
      local x, z = cell.minX + cell.size * cell.random(), cell.minZ + cell.size * cell.random()
      local height = least + (most - least) * cell.random()
      local wooded = math.sin(x / 47 + 2 * math.sin(z / 83)) * math.sin(z / 59 + 1) > -0.25
      -- The west is left open, for the evening sun.
      local inTheWay = x < 0 and x > -110 and z < 25 and z > -45
      if wooded and not inTheWay and not road.covers(x, z) and x ^ 2 + z ^ 2 > clearing ^ 2 then
        local color = FOLIAGE[1 + math.floor(#FOLIAGE * cell.random())]
        records[#records + 1] = {
          name = name, onGround = true, position = { x, 0.47 * height, z }, rotation = { y = 360 * cell.random() },
          scale = { 0.55 * height, height, 0.55 * height },
          components = { Model = { model = "@builtin::meshes.tree", color = color } },
        }
      end
    end
    return records
  end
end

function land.build()
  entity.spawn("Ground").component.add("TerrainStream", {
    size = 0, noise = { seed = 2220, amplitude = 420, wavelength = 1500, octaves = 6 },
    resolution = 33, drawRadius = HORIZON, budgetMs = 4,
  })
  view.setFog(HORIZON)
  streaming.generate("trees", trees("a fir", 22, 7, 14, CLEARING), { seed = 1 })
  streaming.setLayer("old trees", { level = 2, loadRadius = 650, unloadRadius = 750 })
  streaming.generate("old trees", trees("an old fir", 70, 13, 20, 3 * CLEARING), { seed = 2 })
end

return land
