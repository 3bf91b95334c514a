-- The ground and three generated layers. Each cell follows from the seed and its key alone.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")

local HORIZON = 1900
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8", "#d8ffd8", "#ffd9a0" }

-- From 0 in a glade to 1 in deep forest. Home lies in a glade.
local function thickness(x, z)
  local patches = math.sin(x / 131 + 2 * math.sin(z / 211)) * math.sin(z / 157 + 2 * math.sin(x / 263))
  return math.min(1, 0.9 + 1.6 * patches, (x ^ 2 + z ^ 2) / 20 ^ 2 - 1)
end

local function trees(name, tries, least, most)
  return function(cell)
    local records = {}
    for _ = 1, tries do
      local x, z = cell.minX + cell.size * cell.random(), cell.minZ + cell.size * cell.random()
      if cell.random() < thickness(x, z) then
        local height = least + (most - least) * cell.random()
        records[#records + 1] = {
          name = name, onGround = true, position = { x, 0.47 * height, z }, rotation = { y = 360 * cell.random() },
          scale = { 0.55 * height, height, 0.55 * height },
          components = {
            Model = { model = "@builtin::meshes.tree", color = FOLIAGE[1 + math.floor(#FOLIAGE * cell.random())] },
          },
        }
      end
    end
    return records
  end
end

local function plant()
  entity.spawn("Ground").component.add("TerrainStream", {
    size = 0, noise = { seed = 11, amplitude = 330, wavelength = 1700, octaves = 6 },
    drawRadius = HORIZON, budgetMs = 4,
  })
  view.setFog(HORIZON)

  streaming.generate("trees", trees("tree", 26, 8, 15), { seed = 1 })

  -- The few tall ones are seen from afar, so they have wider cells and a wider reach.
  streaming.setLayer("old trees", { level = 2, loadRadius = 1500, unloadRadius = 1600 })
  streaming.generate("old trees", trees("old tree", 60, 18, 27), { seed = 1 })

  streaming.setLayer("rocks", { loadRadius = 150, unloadRadius = 190 })
  streaming.scatter("rocks", {
    record = {
      name = "rock", position = { y = 0.15 }, scale = { 1, 0.7, 1 },
      components = { Model = { model = "@builtin::meshes.rock" } },
    },
    density = 0.004, scale = { 0.5, 2.5 }, maxSlope = 35,
  })
end

-- The mean height over a stretch along +Z, so that a flight does not follow each bump.
local function groundAround(z)
  local sum = 0
  for step = -10, 10 do sum = sum + terrain.heightAt(0, z + 8 * step) end
  return sum / 21
end

return { plant = plant, groundAround = groundAround }
