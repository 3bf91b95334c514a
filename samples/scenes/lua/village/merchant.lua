-- The merchant, who walks the road between two signposts, seen or not.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")

local merchant = {}

local function placeOf(root)
  return streaming.locate(root.id).position
end

local function setOut(self)
  local goal = placeOf(self.to)
  self.entity.component.get("NavAgent").target = { x = goal.x, z = goal.z }
  self.entity.component.get("Animator").clip = "walk"
  self.isNew = false
end

-- wake and arrived also run while he is away.
component.define("Merchant", {
  fields = { from = false, to = false, secondsOfTrade = 30, trades = 0, isNew = true },
  start = function(self)
    if self.isNew and self.to then setOut(self) end
  end,
  wake = setOut,
  arrived = function(self)
    self.trades = self.trades + 1
    self.entity.component.get("Animator").clip = "idle"
    if self.from then
      self.from, self.to = self.to, self.from
      self.wakeIn(self.secondsOfTrade)
    end
  end,
})

-- How many metres from the fire he has got, and in which direction from +Z, in radians.
function merchant.progress()
  local fire, at = placeOf(entity.byKey("fire")), placeOf(entity.byKey("merchant"))
  local x, z = at.x - fire.x, at.z - fire.z
  return math.sqrt(x * x + z * z), math.atan2(x, z)
end

-- Puts the player on the road, a little beyond the merchant and looking back at him.
function merchant.meet(player)
  local at, _, angle = placeOf(entity.byKey("merchant")), merchant.progress()
  local x, z = at.x + 15 * math.sin(angle + 0.1), at.z + 15 * math.cos(angle + 0.1)
  player.position = { x, terrain.heightAt(x, z) + 0.3, z }
  player.rotation = { y = math.deg(angle) + 180 }
end

return merchant
