-- A strategy map that wraps, with one layer for each zoom, streamed by the camera's view, and armies that are culled.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")
local map = require("strategy.map")
local scenery = require("strategy.scenery")

local SWITCH_HEIGHT = 300

-- A step is limited by count alone, so that the map keeps up even at a few frames a second.
streaming.configure({ cellSize = 128, wrap = { x = map.SIZE, z = map.SIZE }, budget = 2048, budgetMs = 0 })
streaming.setLayer("close", { zoom = { min = 0, max = SWITCH_HEIGHT } })
streaming.setLayer("high", { zoom = { min = SWITCH_HEIGHT, max = 10000 } })
streaming.generate("land", scenery.land)
streaming.generate("close", scenery.close)
streaming.generate("high", scenery.high)

local camera = require("strategy.camera").start()
camera.entity.component.add("StreamingSource", {
  shape = "frustum", loadRadius = 1200, unloadRadius = 1260, nearRadius = 150,
})
local armies = require("strategy.armies").muster()

engine.onUpdate(function()
  local p, stats = camera.entity.position, streaming.stats()
  view.setText(table.concat({
    ("At %.0f, %.0f on a map that repeats every %d m"):format(p.x % map.SIZE, p.z % map.SIZE, map.SIZE),
    ("%d entities stand, in the %s layer and the land"):format(
      stats.entitiesResident, p.y < SWITCH_HEIGHT and "close" or "high"),
    ("%d of %d armies are in view and marching"):format(armies.visible, armies.total),
    "W, A, S and D pan. Q and E zoom",
  }, "\n"))
end)
streaming.flush()
