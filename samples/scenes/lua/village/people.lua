-- Villagers, who stroll round the green. All that one remembers is in its fields, so it leaves and returns with it.
local parts = require("village.parts")

local people = {}

local between = parts.between

-- A name, a tunic, and where the stroll begins: degrees from +Z, and metres from the fire.
local VILLAGERS = {
  { "Ada", "#d04838", 172, 4.8 }, { "Bram", "#3c6cc0", -75, 5 }, { "Cora", "#e8b030", 55, 4.6 },
  { "Dirk", "#4c9460", -35, 5.5 }, { "Edda", "#9858b0", 20, 11 }, { "Finn", "#e07830", -55, 10 },
  { "Greta", "#48a8b0", 75, 10 }, { "Hugo", "#f0e8d8", -12, 13 },
}

local function face(villager, x, z)
  local at = villager.entity.position
  villager.entity.rotation = { y = math.deg(math.atan2(x - at.x, z - at.z)) }
end

local function stand(villager, seconds)
  villager.walking, villager.seconds = false, seconds
  villager.entity.component.get("Character").move()
  villager.entity.component.get("Animator").play("idle", { fade = 0.3 })
end

-- To a place a little further round the fire, so that the way there never leads through it.
local function setOut(villager)
  local at = villager.entity.position
  local angle = math.atan2(at.x, at.z) + between(0.5, 1) * (math.random() < 0.5 and 1 or -1)
  local distance = between(4.5, 11)
  local x, z = distance * math.sin(angle), distance * math.cos(angle)
  local length = math.sqrt((x - at.x) ^ 2 + (z - at.z) ^ 2)
  local character = villager.entity.component.get("Character")
  villager.walking, villager.seconds = true, length / character.speed
  face(villager, x, z)
  character.move({ x = (x - at.x) / length, z = (z - at.z) / length })
  villager.entity.component.get("Animator").play("walk", { fade = 0.3 })
end

component.define("Villager", {
  fields = { walking = false, seconds = 0 },
  update = function(self, dt)
    self.seconds = self.seconds - dt
    if self.seconds > 0 then return end
    if self.walking then
      stand(self, between(1, 5))
      face(self, 0, 0)
    else
      setOut(self)
    end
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
      Character = { speed = 1.3 },
      Villager = { seconds = i % 3 == 0 and 4 or 0 },
    } }, each[3], each[4])
  end
  return records
end

return people
