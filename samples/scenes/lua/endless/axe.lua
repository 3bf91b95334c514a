-- Felling changes a generated entity, which is what makes streaming keep its cell.
local terrain = require("@builtin::systems.terrainSystem")

local FALL_SECONDS = 1.5
-- Distances are taken from this far ahead, so that the tree that falls is in view.
local AHEAD = 25

local function nearestTree(x, z)
  local nearest, least = nil, math.huge
  for _, tree in ipairs(entity.findAll("tree")) do
    local p = tree.position
    local squared = (p.x - x) ^ 2 + (p.z - z) ^ 2
    if squared < least then nearest, least = tree, squared end
  end
  return nearest
end

component.define("Falling", {
  fields = { seconds = 0, foot = false },
  update = function(self, dt)
    self.seconds = math.min(self.seconds + dt, FALL_SECONDS)
    local tree, foot = self.entity, self.foot
    local half = tree.scale.y / 2
    local slope = math.atan2(terrain.heightAt(foot.x + half, foot.z) - foot.y, half)
    local lean = (math.rad(80) - slope) * (self.seconds / FALL_SECONDS) ^ 2
    tree.rotation = { z = -math.deg(lean) }
    tree.position = { foot.x + half * math.sin(lean), foot.y + half * math.cos(lean), foot.z }
    if self.seconds == FALL_SECONDS then
      local onDown = self.onDown
      tree.component.remove("Falling")
      if onDown then onDown() end
    end
  end,
})

-- Calls onDown() once the tree lies on the ground.
local function fellNearest(player, onDown)
  local here, q = player.position, player.rotation
  local forwardX, forwardZ = 2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x ^ 2 + q.y ^ 2)
  local tree = nearestTree(here.x + AHEAD * forwardX, here.z + AHEAD * forwardZ)
  if tree then
    local p = tree.position
    tree.name = "felled tree"
    tree.component.add("Falling", { foot = { x = p.x, y = terrain.heightAt(p.x, p.z), z = p.z } }).onDown = onDown
  end
end

return { fellNearest = fellNearest }
