-- A generated forest on endless ground. Nothing of it is stored, but for the trees that you fell.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")
local axe = require("endless.axe")
local flight = require("endless.flight")
local forest = require("endless.forest")

local SLOT = "forest.save"

local player = entity.find("Player")
-- A step is limited by count alone, so that the flight keeps its forest even at a few frames a second.
streaming.configure({ budget = 512, budgetMs = 0 })
player.component.add("StreamingSource", { loadRadius = 420, unloadRadius = 480, lookAhead = 2 })

-- With no world file, the save is all that differs from what the generators make.
forest.plant()
local felled = vfs.exists(SLOT) and streaming.restore(SLOT).felled or 0

local function fell()
  axe.fellNearest(player, function()
    felled = felled + 1
    streaming.save(SLOT, { data = { felled = felled } })
  end)
end
input.onKey("e", fell)

local goHome = flight.start(player)
input.onKey("h", goHome)

stage.caption(function()
  local p, stats = player.position, streaming.stats()
  return ("%.1f km from home, among %d entities\nTrees felled: %d\nE fells the nearest tree, and H goes home"):format(
    math.sqrt(p.x ^ 2 + p.z ^ 2) / 1000, stats.entitiesResident, felled)
end)
streaming.flush()
print(("Trees that lay felled at the start: %d"):format(#entity.findAll("felled tree")))
fell()
