-- Villagers, who stroll about the green and round the houses. Those who are away go on with it, by arrived and wake.
local houses = require("village.houses")
local parts = require("village.parts")

local people = {}

local between = parts.between

-- A name, a tunic, and where the stroll begins: degrees from +Z, and metres from the fire.
local VILLAGERS = {
  { "Ada", "#d04838", 172, 4.8 }, { "Bram", "#3c6cc0", -75, 5 }, { "Cora", "#e8b030", 55, 4.6 },
  { "Dirk", "#4c9460", -35, 5.5 }, { "Edda", "#9858b0", 20, 11 }, { "Finn", "#e07830", -55, 10 },
  { "Greta", "#48a8b0", 60, 10 }, { "Hugo", "#f0e8d8", -12, 13 },
}

-- One who has not arrived by then gives up.
local LONGEST_STROLL = 90

local function face(villager, x, z)
  local at = villager.entity.position
  villager.entity.rotation = { y = math.deg(math.atan2(x - at.x, z - at.z)) }
end

local function stand(villager, seconds)
  villager.entity.component.get("NavAgent").target = nil
  villager.wakeIn(seconds)
end

-- To a place by the fire, or now and then to the back of a house.
local function destination()
  local degrees, distance = between(0, 360), between(4.5, 8)
  if math.random() < 0.3 then
    local plot = houses.PLOTS[math.random(#houses.PLOTS)]
    degrees, distance = plot[1], plot[2] + 6.5
  end
  return { x = distance * math.sin(math.rad(degrees)), z = distance * math.cos(math.rad(degrees)) }
end

local function setOut(villager)
  villager.entity.component.get("NavAgent").target = destination()
  villager.wakeIn(LONGEST_STROLL)
end

component.define("Villager", {
  fields = { firstRest = 0, isNew = true },
  start = function(self)
    if self.isNew then self.wakeIn(self.firstRest) end
    self.isNew = false
  end,
  wake = setOut,
  arrived = function(self)
    stand(self, between(2, 7))
    face(self, 0, 0)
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
  face(villager, position.x, position.z)
end

function people.records()
  local records = {}
  for i, each in ipairs(VILLAGERS) do
    records[i] = parts.place({ name = each[1], components = {
      Model = { model = "@builtin::meshes.person", color = each[2] },
      Animator = { clip = "idle", time = math.random() },
      Character = {},
      NavAgent = { speed = 1.3 },
      Villager = { firstRest = i % 3 == 0 and 4 or 0 },
    } }, each[3], each[4])
  end
  return records
end

return people
