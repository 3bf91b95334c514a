-- The ground, and the woods. The map levels the ground under the village, the town and the road.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local land = {}

local HORIZON = 1700
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8", "#d8ffd8" }

-- The woods keep off the map's stamps and houses, wherever the editor puts those.
local function plant(layer, name, options)
  options.variants = {}
  for i, color in ipairs(FOLIAGE) do
    options.variants[i] = { record = {
      name = name, position = { y = 0.47 }, scale = { 0.55, 1, 0.55 },
      components = { Model = { model = "@builtin::meshes.tree", color = color } },
    } }
  end
  options.avoidStamps, options.avoid = true, { "houses" }
  streaming.scatter(layer, options)
end

function land.build()
  entity.spawn("Ground").component.add("TerrainStream", {
    size = 0, noise = { seed = 2220, amplitude = 420, wavelength = 1500, octaves = 6 },
    drawRadius = HORIZON, budgetMs = 4,
  })
  view.setFog(HORIZON)
  plant("trees", "a fir", { seed = 1, density = 0.0036, scale = { min = 7, max = 14 } })
  streaming.setLayer("old trees", { level = 2, loadRadius = 650, unloadRadius = 750 })
  plant("old trees", "an old fir", { seed = 2, density = 0.0007, scale = { min = 13, max = 20 } })
end

return land
