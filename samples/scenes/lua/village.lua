-- A village that lives: people, a fire, doors that open as you come near, crops, a merchant, and day and night.
-- All that is placed is in the folder village/map, which "vicinity edit village" opens.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")
local stage = require("common.stage")
local crops = require("village.crops")
local day = require("village.day")
local land = require("village.land")
local merchant = require("village.merchant")
local people = require("village.people")
require("village.doors")

land.build()
streaming.open("village/map")
day.start(tonumber(engine.args[1]) or 16.7)

-- The player starts on top of a boulder.
local player = entity.find("Player")
local boulder = entity.byKey("lookout")
local lookout = boulder and streaming.locate(boulder.id).position or { x = 0, z = -10 }
player.position = { lookout.x, terrain.heightAt(lookout.x, lookout.z) + 1.7, lookout.z }
player.rotation = { x = 5, y = 27 }
player.component.add("StreamingSource", { loadRadius = 200, unloadRadius = 240 })
player.component.add("Character")

local clicked = "Click on anything"
input.onClick(function(across, down)
  local hit = entity.pick(view.ray(across, down))
  local villager = hit and hit.entity.component.get("Villager")
  if villager then people.greet(villager, player.position) end
  clicked = hit and "You clicked: " .. hit.entity.name or "You clicked the sky"
  local crop = hit and hit.entity.parent and hit.entity.parent.component.get("Crop")
  if crop then clicked = crops.reap(crop) and "You reaped the wheat" or "The wheat is not ripe" end
end)
input.onKey("n", function() day.skip(1) end)
input.onKey("m", function() merchant.meet(player) end)

-- Locating one who is away reads the store, so it is done once a second.
local metres, locatedAt = 0, -1
local function news()
  if engine.time() >= locatedAt + 1 then metres, locatedAt = merchant.progress(), engine.time() end
  return ("The merchant is %.0f m down the road. M takes you to him"):format(metres)
end

stage.caption(function()
  return ("%s. N skips an hour\n%s\nW, A, S and D walk, and dragging turns\n%s")
    :format(day.clock(), news(), clicked)
end)
streaming.flush()
