-- A flight round the lake that stays above the treetops.
local terrain = require("@builtin::systems.terrainSystem")
local land = require("valley.land")

local tour = {}

local SPEED = 45
local RADIUS = 900
local CLEARANCE = 60

-- The ground's mean height over a stretch, so that the flight does not follow each bump.
local function groundAround(angle)
  local sum = 0
  for step = -10, 10 do
    sum = sum + math.max(0, terrain.heightAt(land.around(angle + step / 100, RADIUS)))
  end
  return sum / 21
end

-- Puts the player at an angle round the lake, looking ahead and across the water.
function tour.place(player, angle)
  local x, z = land.around(angle, RADIUS)
  local aheadX, aheadZ = land.around(angle + 1, RADIUS)
  player.position = { x, groundAround(angle) + CLEARANCE, z }
  player.rotation = { x = 3, y = math.deg(math.atan2(aheadX - x, aheadZ - z)) }
end

function tour.advance(angle, seconds)
  return angle + SPEED * seconds / RADIUS
end

return tour
