-- Several sources: a cell stands as long as any one of them holds it.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local forest = {}
for x = -400, 400, 10 do
  for z = -100, 800, 10 do
    forest[#forest + 1] = stage.prop("tree", "tree", x + 6 * math.random(), z + 6 * math.random(), 5, 10)
  end
end
streaming.configure({ cellSize = 16 })
streaming.add(forest)

-- The player, a scout with a thin shell of its own, and a fixed point.
local player = entity.find("Player")
player.component.add("StreamingSource", { loadRadius = 130, unloadRadius = 150 })

local scout = entity.spawn(stage.prop("Scout", "sphere", 0, 300, 12, 12, "#e8542c"))
scout.component.add("StreamingSource", { loadRadius = 30, unloadRadius = 40 })
engine.onUpdate(function()
  local angle = engine.time() / 4
  scout.position = { x = 160 * math.sin(angle), y = 22, z = 380 - 130 * math.cos(angle) }
end)

entity.spawn(stage.prop("Beacon", "cube", -170, 420, 6, 60, "#f2c230"))
streaming.addSource({ name = "Beacon", position = { x = -170, z = 420 }, loadRadius = 55 })

stage.ground()
stage.pace(player, 200, 70)
stage.caption(function()
  local lines = {}
  for i, source in ipairs(streaming.sources()) do
    lines[i] = ("%s holds %d m around it"):format(source.name, source.loadRadius)
  end
  return table.concat(lines, "\n")
end)
streaming.flush()
