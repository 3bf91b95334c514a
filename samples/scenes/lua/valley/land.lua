-- The ground, the mountains on both sides, the river and the fields.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local shape = require("valley.shape")
local between, prop = shape.between, shape.prop

local TURN = 2 * math.pi
local CROPS = { "#d9c064", "#b9c25a", "#8f6f48", "#c9a94e", "#7fae4e" }

local function addRidge(records, across, height, color)
  local count = math.floor(TURN * (shape.RADIUS + across) / (0.9 * height + 60))
  for i = 1, count do
    local x, z = shape.toWorld((i + between(-0.3, 0.3)) * TURN / count, across + between(-40, 40))
    local size = height * between(0.7, 1.35)
    local box = { between(2.2, 3) * size, 1.5 * size, between(2.2, 3) * size }
    records[#records + 1] = prop("rock", x, z, box, { name = "mountain", sunk = 0.35, color = color })
  end
end

local function addRiver(records)
  local stretches = 700
  for i = 1, stretches do
    local from, to = i * TURN / stretches, (i + 1) * TURN / stretches
    local x, z = shape.toWorld(from, shape.river(from))
    local nextX, nextZ = shape.toWorld(to, shape.river(to))
    local yaw = math.deg(math.atan2(nextX - x, nextZ - z))
    records[#records + 1] = prop("cube", x, z, { 34, 0.15, 30 }, { name = "bank", yaw = yaw, color = "#c4b88a" })
    records[#records + 1] = prop("cube", x, z, { 25, 0.4, 28 }, { name = "river", yaw = yaw, color = "#4f93c4" })
  end
end

local function addFields(records)
  for village = 0, shape.VILLAGES - 1 do
    local centreX, centreZ = shape.village(village)
    for i = 1, 14 do
      local angle = i * TURN / 14
      local x, z = centreX + 122 * math.sin(angle), centreZ + 122 * math.cos(angle)
      if shape.distanceToRiver(x, z) > 62 then
        local options = { name = "field", yaw = math.deg(angle), color = CROPS[math.random(#CROPS)] }
        records[#records + 1] = prop("cube", x, z, { 39, 0.4, between(44, 58) }, options)
      end
    end
  end
end

local function build()
  entity.spawn({
    name = "ground",
    scale = { 16000, 1, 16000 },
    components = { Model = { model = "@builtin::meshes.plane", color = "#79a552" } },
  })
  local records = {}
  for _, side in ipairs({ -1, 1 }) do
    addRidge(records, side * 500, 70, "#a6d47c")
    addRidge(records, side * 660, 170, "#b9d0a6")
    addRidge(records, side * 950, 340, "#eef2ff")
  end
  addRiver(records)
  addFields(records)
  streaming.add(records, { layer = "land" })
end

return { build = build }
