-- Capture and layers: hand standing entities to streaming, and let small things go sooner than large ones.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local player = entity.find("Player")
player.component.add("StreamingSource", { cellSize = 32, loadRadius = 240, unloadRadius = 280 })

for z = 0, 1000, 25 do
  entity.spawn(stage.prop("house_" .. z, "house", z % 2 == 0 and -22 or 22, z, 10, 8))
  for i = 1, 30 do
    entity.spawn(stage.prop("rock_" .. i, "rock", math.random(-70, 70), z + math.random(25), 2, 1.2))
  end
end

-- Both stand in the same squares, and each layer streams by its own radii.
streaming.capture(entity.findAll("house_*"), { layer = "buildings" })
streaming.capture(entity.findAll("rock_*"), { layer = "props" })
streaming.setLayer("props", { loadRadius = 70, unloadRadius = 90 })

local propsOn = true
input.onKey("p", function()
  propsOn = not propsOn
  streaming.setLayer("props", { enabled = propsOn })
end)

stage.ground()
stage.pace(player, 800, 25)
stage.caption(function()
  return ("%d houses and %d rocks stand\nP switches the rocks' layer"):format(
    #entity.findAll("house_*"), #entity.findAll("rock_*"))
end)
streaming.flush()
