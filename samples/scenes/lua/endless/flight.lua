-- Waits in the glade, and then climbs away along +Z for ever.
local terrain = require("@builtin::systems.terrainSystem")
local stage = require("common.stage")
local forest = require("endless.forest")

local WAIT, SPEED, CLEARANCE = 3, 60, 60

-- Returns a function that starts it over from home.
local function start(player)
  local leftAt, stop

  local function fly()
    local seconds = math.max(0, engine.time() - leftAt)
    local climbed = 1 - math.exp(-(seconds / 2) ^ 2)
    local z = SPEED * math.max(0, seconds - 1) ^ 2 / (seconds + 3)
    local low, high = terrain.heightAt(0, 0) + 14, forest.groundAround(z) + CLEARANCE
    player.position = { 0, low + (high - low) * climbed, z }
    player.rotation = { x = 18 - 8 * climbed }
  end

  local function goHome()
    if stop then stop() end
    leftAt = engine.time() + WAIT
    fly()
    stop = stage.untilKey(fly)
  end
  goHome()
  return goHome
end

return { start = start }
