-- A wood for several players, on one server or several: they see each other walk, and fell trees.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local net = require("@builtin::systems.network")
local wood = require("woodcutters.wood")

-- Shards of one cell, so that a short walk leads from one server to the next.
streaming.configure({ shardSize = 1 })
wood.plant()

if net.role() == "server" then
  require("woodcutters.server").start()
else
  require("woodcutters.client").start()
end
