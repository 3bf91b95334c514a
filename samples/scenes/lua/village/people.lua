-- Villagers, who stroll about the green and round the houses. Those who are away go on with it, by arrived and wake.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")

local people = {}

-- One who has not arrived by then gives up.
local LONGEST_STROLL = 90

local function between(low, high)
  return low + (high - low) * math.random()
end

local function placeOfFire()
  return streaming.locate(entity.byKey("fire").id).position
end

local function face(villager, place)
  local at = villager.entity.position
  villager.entity.rotation = { y = math.deg(math.atan2(place.x - at.x, place.z - at.z)) }
end

local function stand(villager, seconds)
  villager.entity.component.get("NavAgent").target = nil
  villager.wakeIn(seconds)
end

-- To a place by the fire, or now and then to the back of the villager's home.
local function destination(villager)
  local from, angle, distance = placeOfFire(), between(0, 2 * math.pi), between(4.5, 8)
  if villager.home and villager.home.exists and math.random() < 0.3 then
    local home = villager.home.position
    from, angle, distance = home, math.atan2(home.x - from.x, home.z - from.z), 6.5
  end
  return { x = from.x + distance * math.sin(angle), z = from.z + distance * math.cos(angle) }
end

local function setOut(villager)
  villager.entity.component.get("NavAgent").target = destination(villager)
  villager.wakeIn(LONGEST_STROLL)
end

component.define("Villager", {
  fields = { home = false, firstRest = 0, isNew = true },
  start = function(self)
    if self.isNew then self.wakeIn(self.firstRest) end
    self.isNew = false
  end,
  wake = setOut,
  arrived = function(self)
    stand(self, between(2, 7))
    face(self, placeOfFire())
  end,
  update = function(self)
    local animator = self.entity.component.get("Animator")
    local clip = self.entity.component.get("NavAgent").state == "walking" and "walk" or "idle"
    if animator.clip ~= clip then animator.play(clip, { fade = 0.3 }) end
  end,
})

-- Has a villager stop, and look towards a position.
function people.greet(villager, position)
  stand(villager, 4)
  face(villager, position)
end

return people
