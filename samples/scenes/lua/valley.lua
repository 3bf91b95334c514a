-- A ring-shaped valley of over 200,000 entities, kept on disk in three layers. Only what is near stands.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local player = entity.find("Player")
streaming.configure({ cellSize = 64, budget = 1024, store = "vfs" })
player.component.add("StreamingSource", { loadRadius = 400, unloadRadius = 460 })

-- Mountains are seen from anywhere, the woods hand over to a far field, and undergrowth only matters underfoot.
streaming.setLayer("land", { loadRadius = 3000, unloadRadius = 3200 })
streaming.setLayer("undergrowth", { loadRadius = 170, unloadRadius = 210 })
streaming.configure({ proxyRadius = 2400, proxyUnloadRadius = 2600 })
view.setFog(2400)

require("valley.land").build()
require("valley.woods").build()
require("valley.undergrowth").build()

local flight = require("valley.flight").start(player)
require("valley.display").start(flight)
streaming.flush()
