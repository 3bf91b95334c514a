-- A mountain lake in 32 km of terrain, with over 200,000 entities on disk in three layers. Fly, or land and walk.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local player = entity.find("Player")
-- A step is limited by count alone, so that the flight keeps its woods even at a few frames a second.
streaming.configure({ cellSize = 64, budget = 512, budgetMs = 0, store = "vfs" })
player.component.add("StreamingSource", { loadRadius = 400, unloadRadius = 460 })

-- Undergrowth only matters underfoot. The first level of the far field reaches 512 m.
streaming.setLayer("undergrowth", { loadRadius = 170, unloadRadius = 210 })
streaming.configure({ proxyRadius = 512, proxyUnloadRadius = 570 })

local land = require("valley.land")
land.build()
view.setFog(land.HORIZON)

require("valley.villages").build()
require("valley.woods").build()
require("valley.undergrowth").build()

-- Each further level reaches twice as far, so that the fifth ends 8 km away.
for _, layer in ipairs({ "villages", "woods" }) do
  streaming.deriveProxies({ layer = layer, granularity = "merged", levels = 5 })
end

local travel = require("valley.travel").start(player)
require("valley.display").start(travel)
streaming.flush()
