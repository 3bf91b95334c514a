-- Trees, in patches of forest around the lake.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local land = require("valley.land")
local props = require("valley.props")
local villages = require("valley.villages")

local TRIES_PER_CELL = 52
local TREE_LINE = 620
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8", "#d8ffd8" }

-- From 0 on meadows to 1 in deep forest. It thins out uphill, and toward the rim of what is planted.
local function density(x, z, distance)
  local patches = math.sin(x / 143 + 2 * math.sin(z / 231)) * math.sin(z / 167 + 2 * math.sin(x / 277))
  local room = math.min((TREE_LINE - terrain.heightAt(x, z)) / 400, (land.PLANTED_RADIUS - distance) / 900, 1)
  return math.max(0.02, math.min(1, 2 * (patches + room) - 1.3)) * math.min(1, 4 * room)
end

local function tree(x, z, height)
  local options = { color = props.oneOf(FOLIAGE), sunk = 0.03, solid = true }
  return props.onGround("tree", x, z, { 0.52 * height, height, 0.52 * height }, options)
end

local function plant(minX, minZ, distance)
  local records = {}
  for _ = 1, TRIES_PER_CELL * density(minX + land.CELL / 2, minZ + land.CELL / 2, distance) + math.random() do
    local x, z = minX + land.CELL * math.random(), minZ + land.CELL * math.random()
    if terrain.heightAt(x, z) > 1.5 and villages.distanceTo(x, z) > props.between(110, 190) then
      records[#records + 1] = tree(x, z, math.random(9, 17))
    end
  end
  streaming.add(records, { layer = "woods" })
end

return { build = function() land.eachCell(land.PLANTED_RADIUS, plant) end }
