-- The village twice over, on the same plots: whole with its people, and ruined with its fires.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local block = stage.block
local STONE, SOOT, CHARRED = "#9b948a", "#45403a", "#2e2620"
local COATS = { "#c0463a", "#3a6fc0", "#e0b040", "#7a4aa0" }

component.define("Stroll", {
  fields = { angle = 0, radius = 10, pace = 1 },
  update = function(self, dt)
    self.angle = self.angle + self.pace * dt / self.radius
    self.entity.position = { self.radius * math.sin(self.angle), 0, self.radius * math.cos(self.angle) }
  end,
})

-- Rises from its parent and shrinks, again and again.
component.define("Rise", {
  fields = { phase = 0, seconds = 1, height = 1, size = 1 },
  update = function(self)
    local age = (engine.time() / self.seconds + self.phase) % 1
    self.entity.position = { self.height * age ^ 2 / 4, self.height * age, math.sin(40 * self.phase) }
    self.entity.scale = 0.05 + self.size * math.sin(math.pi * age ^ 0.6)
  end,
})

local function ruin(plot)
  local parts = { block("ash", "sphere", { 0, 0, 0 }, { 13, 0.3, 15 }, SOOT) }
  local function wall(x, z, width, depth)
    local height = 0.5 + 3.5 * math.random() ^ 2
    parts[#parts + 1] = block("wall", "cube", { x, height / 2, z }, { width, height, depth }, STONE)
  end
  for _, side in ipairs({ -1, 1 }) do
    for along = -3.6, 3.7, 1.8 do wall(3.3 * side, along, 0.6, 1.8) end
    for along = -2.25, 2.3, 1.5 do wall(along, 4.2 * side, 1.5, 0.6) end
  end
  for _ = 1, 4 do
    local beam = block("beam", "cube", { math.random(-2, 2), 1.6, math.random(-3, 3) }, { 0.35, 0.35, 7 }, CHARRED)
    beam.rotation = { x = math.random(15, 35), y = math.random(360) }
    parts[#parts + 1] = beam
    parts[#parts + 1] = stage.prop("rubble", "rock", math.random(-5, 5), math.random(-6, 6), 1.6, 0.9)
  end
  return { name = "ruin", position = plot.position, rotation = plot.rotation, children = parts }
end

local function fire(plot)
  local puffs = {}
  for i = 1, 14 do
    local flame = i <= 7
    puffs[i] = block("puff", "sphere", {}, 0.05, flame and (i % 2 == 0 and "#ff6a1a" or "#ffc23a") or "#6b6866")
    puffs[i].components.Rise = {
      phase = (i + math.random() / 2) / 7, seconds = flame and 1.2 or 7, height = flame and 5 or 20, size = 2.4,
    }
  end
  return { name = "fire", position = plot.position, children = puffs }
end

local function villager(number)
  return {
    name = "villager",
    components = { Stroll = { angle = 2.4 * number, radius = math.random(4, 15), pace = number % 2 * 2.6 - 1.3 } },
    children = {
      block("coat", "sphere", { 0, 0.8, 0 }, { 0.8, 1.6, 0.8 }, COATS[number % #COATS + 1]),
      block("head", "sphere", { 0, 1.8, 0 }, 0.5, "#f0c8a0"),
    },
  }
end

local function settle(number, degrees, distance)
  local x, z = distance * math.sin(math.rad(degrees)), distance * math.cos(math.rad(degrees))
  local plot = { position = { x, 0, z }, rotation = { y = degrees + 180 } }
  local house = block("house", "house", { x, 3.25, z }, { 8, 6.5, 10 })
  house.rotation = plot.rotation
  local treeX, treeZ = x + 0.28 * z * 30 / distance, z - 0.28 * x * 30 / distance

  streaming.add({ house, stage.prop("tree", "tree", treeX, treeZ, 3.5, 6) }, { layer = "village" })
  streaming.add({ ruin(plot), stage.prop("snag", "cube", treeX, treeZ, 0.35, 3, CHARRED) }, { layer = "ruin" })
  streaming.add({ villager(number) }, { layer = "villagers" })
  if number % 3 == 0 then streaming.add({ fire(plot) }, { layer = "fires" }) end
end

local function build()
  for i = 1, 8 do settle(i, 45 * i + 27, 25) end
  for i = 1, 12 do settle(8 + i, 30 * i + 17, math.random(42, 48)) end
  streaming.add({ stage.prop("old tree", "tree", 0, 0, 7, 13, "#fff2b8") }, { layer = "village" })
  streaming.add({ stage.prop("snag", "cube", 0, 0, 0.8, 5, CHARRED) }, { layer = "ruin" })
end

return { build = build }
