-- A village that lives: people, a fire, doors that open as you come near, crops, a merchant, and day and night.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")
local stage = require("common.stage")
local crops = require("village.crops")
local day = require("village.day")
local green = require("village.green")
local houses = require("village.houses")
local land = require("village.land")
local people = require("village.people")
local road = require("village.road")

land.build()
streaming.add(green.records())
streaming.add(houses.records())
streaming.add(people.records())
streaming.add(crops.records())
road.build()
day.start(tonumber(engine.args[1]) or 16.7)

local player = entity.find("Player")
local x, z = green.LOOKOUT.x, green.LOOKOUT.z
player.position = { x, terrain.heightAt(x, z) + green.LOOKOUT.height, z }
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
input.onKey("m", function() road.meet(player) end)

-- Locating one who is away reads the store, so it is done once a second.
local metres, locatedAt = 0, -1
local function merchant()
  if engine.time() >= locatedAt + 1 then metres, locatedAt = road.progress(), engine.time() end
  return ("The merchant is %.0f m down the road. M takes you to him"):format(metres)
end

stage.caption(function()
  return ("%s. N skips an hour\n%s\nW, A, S and D walk, and dragging turns\n%s")
    :format(day.clock(), merchant(), clicked)
end)
streaming.flush()
