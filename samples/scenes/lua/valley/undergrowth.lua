-- Stones and bushes: half of the valley's entities, and too small to miss at a distance.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local shape = require("valley.shape")
local between, prop = shape.between, shape.prop

local PER_CELL = 56
local BUSHES = { "#7fd060", "#a8d860", "#68b868" }

local function build()
  shape.eachCell(function(minX, minZ)
    local records = {}
    for _ = 1, PER_CELL do
      local x, z = minX + shape.CELL * math.random(), minZ + shape.CELL * math.random()
      if shape.distanceToRiver(x, z) > 16 and shape.distanceToVillage(x, z) > 150 then
        local size = between(0.6, 2)
        local bush = math.random() < 0.6 and BUSHES[math.random(#BUSHES)] or nil
        local options = { name = bush and "bush" or "stone", color = bush, sunk = 0.15 }
        records[#records + 1] = prop("rock", x, z, { 1.3 * size, size, 1.2 * size }, options)
      end
    end
    streaming.add(records, { layer = "undergrowth" })
  end)
end

return { build = build }
