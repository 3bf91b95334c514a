-- A village changes places with its ruin, and a save keeps it so: run again, and the ruin is still there.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")
local stage = require("common.stage")
local scenery = require("quest.scenery")
local village = require("quest.village")

local WORLD, SLOT = "village.world", "village.save"
local RAID_AT = 6

local player = entity.find("Player")
-- A step is limited by count alone, so that the swap is quick even at a few frames a second.
streaming.configure({ budget = 512, budgetMs = 0 })
player.component.add("StreamingSource", { loadRadius = 500 })

-- A game would ship this file. The sample bakes it in its first run.
if not vfs.exists(WORLD) then
  scenery.build()
  village.build()
  streaming.setLayer("villagers", { parent = "village" })
  streaming.setLayer("fires", { parent = "ruin" })
  streaming.setLayer("ruin", { state = "unloaded" })
  streaming.bake(WORLD)
  streaming.clear()
end
streaming.open(WORLD)
if vfs.exists(SLOT) then streaming.restore(SLOT) end

-- The script keeps no flag of its own: the layers' states are the quest's progress.
local function isRuined()
  for _, layer in ipairs(streaming.layers()) do
    if layer.name == "ruin" then return layer.enabled end
  end
end

local function swap()
  if isRuined() then
    streaming.swapLayers("ruin", "village")
  else
    streaming.swapLayers("village", "ruin")
  end
  streaming.save(SLOT)
end

-- Unless R is pressed first, a village that stands is raided by itself.
local raidComes = not isRuined()
input.onKey("r", function()
  raidComes = false
  swap()
end)
engine.onUpdate(function()
  if raidComes and engine.time() >= RAID_AT then
    raidComes = false
    swap()
  end
end)

local function circle()
  local angle = 0.5 + engine.time() / 16
  player.position = { -86 * math.sin(angle), 24, -86 * math.cos(angle) }
  player.rotation = { x = 14, y = math.deg(angle) }
end
circle()
stage.untilKey(circle)

stage.ground()
view.setFog(1500)
stage.caption(function()
  if isRuined() then return "The village lies in ruins, and the save says so\nR rebuilds it" end
  local raid = raidComes and (", for %d s more"):format(math.ceil(RAID_AT - engine.time())) or ""
  return "The village is at peace" .. raid .. "\nR lays it waste"
end)
streaming.flush()
print(("%d houses and %d ruins stood at the start"):format(#entity.findAll("house"), #entity.findAll("ruin")))
