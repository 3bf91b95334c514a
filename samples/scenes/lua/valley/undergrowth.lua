-- Bushes, stones and a few boulders: half of the valley's entities, and too small to miss at a distance.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local land = require("valley.land")
local props = require("valley.props")
local villages = require("valley.villages")

local RADIUS = 2000
local PER_CELL = 40
local BUSHES = { "#7fd060", "#a8d860", "#68b868" }

local function something(x, z)
  local dice, size = math.random(), props.between(0.5, 1.6)
  local options = { name = "stone", sunk = 0.3 }
  if dice < 0.03 then
    options.name, options.solid, size = "boulder", true, math.random(3, 5)
  elseif dice < 0.7 then
    options.name, options.color = "bush", props.oneOf(BUSHES)
  end
  return props.onGround("rock", x, z, { 1.3 * size, size, 1.2 * size }, options)
end

local function scatter(minX, minZ)
  local records = {}
  for _ = 1, PER_CELL do
    local x, z = minX + land.CELL * math.random(), minZ + land.CELL * math.random()
    if terrain.heightAt(x, z) > 0.3 and villages.distanceTo(x, z) > 110 then
      records[#records + 1] = something(x, z)
    end
  end
  streaming.add(records, { layer = "undergrowth" })
end

return { build = function() land.eachCell(RADIUS, scatter) end }
