-- Walking content: a root that moves is filed where it ends up, and its component's fields go with it.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local player = entity.find("Player")
player.component.add("StreamingSource", { cellSize = 32, loadRadius = 110, unloadRadius = 130 })

local returns = 0

component.define("Walker", {
  fields = { heading = 0, speed = 5, walked = 0 },
  start = function(self)
    if self.walked > 0 then returns = returns + 1 end
  end,
  update = function(self, dt)
    self.heading = self.heading + (math.random() - 0.5) * 4 * dt
    self.walked = self.walked + self.speed * dt
    local p = self.entity.position
    p.x = p.x + math.sin(self.heading) * self.speed * dt
    p.z = p.z + math.cos(self.heading) * self.speed * dt
    self.entity.position = p
    self.entity.rotation = { y = math.deg(self.heading) }
  end,
})

local flock = {}
for i = 1, 300 do
  local sheep = stage.prop("sheep", "sphere", math.random(-90, 90), math.random(0, 500), 2.6, 2)
  sheep.components.Walker = { heading = 2 * math.pi * math.random(), speed = 2 + 4 * math.random() }
  sheep.children = { {
    name = "head", position = { y = 0.25, z = 0.55 }, scale = 0.4,
    components = { Model = { model = "@builtin::meshes.cube", color = "#3a3330" } },
  } }
  flock[i] = sheep
end
local first = streaming.add(flock).ids[1]

stage.ground()
stage.pace(player, 300, 16)
stage.caption(function()
  local s = streaming.stats()
  local place = entity.byId(first).exists and "walking" or "stored"
  return ("%d of %d sheep stand; %d came back and walked on\nThe first is %s"):format(
    s.groupsResident, s.groups, returns, place)
end)
streaming.flush()
