-- What every side makes for itself: the types, the ground and the trees. A tree does not travel until it changes.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local net = require("@builtin::systems.network")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")

local wood = { PATH_X = 32, REACH = 16 }

local FALL_SECONDS, TREES_IN_A_CELL, PATH_WIDTH = 1.5, 60, 9

-- Where there is a server, only that runs the hook, and the players see what it does.
component.define("Falling", {
  side = net.role() ~= "alone" and "server" or nil,
  fields = { seconds = 0, foot = false },
  update = function(self, dt)
    self.seconds = math.min(self.seconds + dt, FALL_SECONDS)
    local tree, foot = self.entity, self.foot
    local lean, half = math.rad(82) * (self.seconds / FALL_SECONDS) ^ 2, tree.scale.y / 2
    tree.rotation = { x = math.deg(lean) }
    tree.position = { foot.x, foot.y + half * math.cos(lean), foot.z + half * math.sin(lean) }
    if self.seconds == FALL_SECONDS then tree.component.remove("Falling") end
  end,
})

-- Has a body walk on the spot while its player moves it.
component.define("Gait", {
  side = "server",
  update = function(self, dt)
    local here = self.entity.position
    local hasMoved = self.last and (here.x ~= self.last.x or here.z ~= self.last.z)
    self.last, self.still = here, hasMoved and 0 or (self.still or math.huge) + dt
    local animator, clip = self.entity.component.get("Animator"), self.still < 0.3 and "walk" or "idle"
    if animator.clip ~= clip then animator.play(clip, { fade = 0.2 }) end
  end,
})

local function trees(cell)
  local records = {}
  for _ = 1, TREES_IN_A_CELL do
    local x, z = cell.minX + cell.size * cell.random(), cell.minZ + cell.size * cell.random()
    local height = 7 + 5 * cell.random()
    if math.abs(x - wood.PATH_X) > PATH_WIDTH / 2 then
      records[#records + 1] = {
        name = "tree", onGround = true, position = { x, 0.48 * height, z },
        scale = { 0.5 * height, height, 0.5 * height },
        components = { Model = { model = "@builtin::meshes.tree" } },
      }
    end
  end
  return records
end

function wood.plant()
  entity.spawn("Ground").component.add("TerrainStream", {
    size = 0, noise = { seed = 3, amplitude = 12, wavelength = 400 }, drawRadius = 500,
  })
  view.setFog(220)
  streaming.generate("trees", trees, { seed = 1 })
end

function wood.distance(a, b)
  return math.sqrt((a.position.x - b.position.x) ^ 2 + (a.position.z - b.position.z) ^ 2)
end

function wood.fell(tree)
  local p = tree.position
  tree.name = "felled tree"
  tree.component.add("Falling", { foot = { x = p.x, y = terrain.heightAt(p.x, p.z), z = p.z } })
end

return wood
