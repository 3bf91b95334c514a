-- A baked world with a save slot: open a chest, quit, run again, and it is still open.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")
local road = require("chests.road")

local WORLD, SLOT = "road.world", "slot.save"
local REACH, PACE = 7, 4

local player = entity.find("Player")
player.component.add("StreamingSource", { loadRadius = 250 })
player.rotation = { x = 6 }

-- A game would ship this file. The sample bakes it in its first run.
if not vfs.exists(WORLD) then
  road.build()
  streaming.bake(WORLD)
  streaming.clear()
end
streaming.open(WORLD)
local opened = vfs.exists(SLOT) and streaming.restore(SLOT).opened or 0
stage.ground()
streaming.flush()

-- Counted from the lids themselves, wherever they are stored, so that it shows what the save brought back.
local function countOpen()
  local count = 0
  local chest = entity.find("signpost").attribute.get("next")
  while chest do
    streaming.edit(chest, function(e)
      count = count + (road.isOpen(e) and 1 or 0)
      chest = e.attribute.get("next")
    end)
  end
  return count
end
print(("%d of %d chests were open at the start"):format(countOpen(), road.CHESTS))

local function closedChestInReach()
  local here = player.position
  for _, chest in ipairs(entity.findAll("chest")) do
    local there = chest.position
    if (there.x - here.x) ^ 2 + (there.z - here.z) ^ 2 < REACH ^ 2 and not road.isOpen(chest) then return chest end
  end
end

local function openChest()
  local chest = closedChestInReach()
  if chest then
    road.open(chest)
    opened = opened + 1
    streaming.save(SLOT, { data = { opened = opened } })
  end
  return chest
end
input.onKey("e", openChest)

-- Until a key takes over, the player walks to the first chest that is closed, and opens it.
local stopWalking
stopWalking = stage.untilKey(function(dt)
  if opened == road.CHESTS or openChest() then
    stopWalking()
  else
    player.position = { z = player.position.z + PACE * (1 + opened) * dt }
  end
end)

stage.caption(function()
  return ("%d of %d chests are open\n%s"):format(
    opened, road.CHESTS, closedChestInReach() and "E opens this one, and saves" or "Walk up to a closed one")
end)
