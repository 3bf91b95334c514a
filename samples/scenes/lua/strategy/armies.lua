-- Armies are not streamed, since a strategy game asks after all of them. Culling stops those that are out of view.
local culling = require("@builtin::systems.culling")
local map = require("strategy.map")

local PATROL_RADIUS = 19
local RADIANS_PER_SECOND = 0.25

local function patrol(self, dt)
  self.angle = self.angle + RADIANS_PER_SECOND * dt
  local x, z = PATROL_RADIUS * math.cos(self.angle), PATROL_RADIUS * math.sin(self.angle)
  self.entity.position = { self.x + x, map.PLAIN_HEIGHT, self.z + z }
  self.entity.rotation = { y = -math.deg(self.angle) }
end

local function part(mesh, color, position, scale)
  local model = { model = "@builtin::meshes." .. mesh, color = color }
  return { position = position, scale = scale, components = { Model = model } }
end

local function ranks(color)
  local parts = {
    part("cube", "#5b4630", { 0, 8, 7 }, { 0.5, 16, 0.5 }),
    part("cube", color, { 0, 13.5, 3.5 }, { 0.4, 4.5, 7 }),
  }
  for x = -3.4, 3.5, 3.4 do
    for z = -3.4, 3.5, 3.4 do
      parts[#parts + 1] = part("cube", color, { x, 1.8, z }, { 2.1, 3.6, 1.5 })
      parts[#parts + 1] = part("cube", "#dfe3e8", { x, 4.3, z }, 1.3)
    end
  end
  return parts
end

-- Whether the four squares around a corner are all open country.
local function isOpen(x, z)
  for i = 0, 3 do
    local kind = map.kind(x + map.SQUARE * (i % 2 - 0.5), z + map.SQUARE * (i < 2 and -0.5 or 0.5))
    if kind ~= "grass" and kind ~= "field" then return false end
  end
  return true
end

local function muster()
  component.define("Patrol", {
    fields = { x = 0, z = 0, angle = 0 },
    start = function(self) patrol(self, 0) end,
    update = patrol,
  })
  local armies = { total = 0 }
  for x = 0, map.SIZE - 1, 2 * map.SQUARE do
    for z = 0, map.SIZE - 1, 2 * map.SQUARE do
      if isOpen(x, z) then
        armies.total = armies.total + 1
        entity.spawn({
          name = "army_" .. armies.total,
          components = { Cullable = {}, Patrol = { x = x, z = z, angle = 2 * math.pi * math.random() } },
          children = ranks(map.realm(x, z)),
        })
      end
    end
  end
  armies.visible = armies.total
  culling.on("visible", function(come) armies.visible = armies.visible + #come end)
  culling.on("invisible", function(gone) armies.visible = armies.visible - #gone end)
  return armies
end

return { muster = muster }
