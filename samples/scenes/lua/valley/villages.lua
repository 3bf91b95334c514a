-- Villages on the shore of the lake, with houses wherever the ground is level enough.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local land = require("valley.land")
local props = require("valley.props")

local villages = {}

local COUNT = 7
local TURN = 2 * math.pi
local HOUSES = { { 8, 7, 10 }, { 9, 9, 11 }, { 11, 9, 14 } }
local WALLS = { "#ffffff", "#fff0d8", "#ffe4d0" }

local centres = {}

local function addHouses(records, centreX, centreZ)
  for ring = 1, 4 do
    for i = 1, 7 * ring do
      local angle = (i + props.between(-0.15, 0.15)) * TURN / (7 * ring)
      local distance = 24 * ring + props.between(-4, 4)
      local x, z = centreX + distance * math.sin(angle), centreZ + distance * math.cos(angle)
      if math.random() < 1.1 - 0.18 * ring and terrain.heightAt(x, z) > 1.5 and terrain.normalAt(x, z).y > 0.972 then
        local options = { yaw = math.deg(angle) + 180, color = props.oneOf(WALLS), sunk = 0.12, solid = true }
        records[#records + 1] = props.onGround("house", x, z, props.oneOf(HOUSES), options)
      end
    end
  end
end

function villages.build()
  local records = {}
  for index = 0, COUNT - 1 do
    local angle = (index + 0.5) * TURN / COUNT
    local x, z = land.around(angle, land.shore(angle) + 80)
    centres[index] = { x = x, z = z }
    addHouses(records, x, z)
  end
  streaming.add(records, { layer = "villages" })
end

function villages.distanceTo(x, z)
  local nearest = centres[math.floor(land.angleOf(x, z) / TURN * COUNT) % COUNT]
  return math.sqrt((x - nearest.x) ^ 2 + (z - nearest.z) ^ 2)
end

return villages
