-- Trees and villages, and for each cell a proxy of its houses and a few of its trees, grown to fill in for the rest.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local shape = require("valley.shape")
local between, prop = shape.between, shape.prop

local TRIES_PER_CELL = 64
local TREES_PER_STAND_IN = 6
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8", "#d8ffd8" }

local function tree(x, z, height, width)
  return prop("tree", x, z, { width, height, width }, { color = FOLIAGE[math.random(#FOLIAGE)] })
end

-- The houses of every village, by the key of their cell.
local function planVillages()
  local byCell = {}
  for village = 0, shape.VILLAGES - 1 do
    local centreX, centreZ = shape.village(village)
    for ring = 1, 3 do
      for i = 1, 7 * ring do
        local angle = (i + between(-0.15, 0.15)) * 2 * math.pi / (7 * ring)
        local x, z = centreX + 24 * ring * math.sin(angle), centreZ + 24 * ring * math.cos(angle)
        if math.random() < 0.8 and shape.distanceToRiver(x, z) > 32 then
          local key = streaming.cellAt({ x = x, z = z })
          local size = { between(8, 11), between(7, 10), between(10, 13) }
          byCell[key] = byCell[key] or {}
          table.insert(byCell[key], prop("house", x, z, size, { yaw = math.deg(angle) + 180 }))
        end
      end
    end
  end
  return byCell
end

local function build()
  local houses = planVillages()
  shape.eachCell(function(minX, minZ)
    local key = streaming.cellAt({ x = minX, z = minZ })
    local records, standIns = {}, {}
    for _ = 1, TRIES_PER_CELL do
      local x, z = minX + shape.CELL * math.random(), minZ + shape.CELL * math.random()
      if math.random() < shape.forest(x, z) then
        local height = between(8, 16)
        records[#records + 1] = tree(x, z, height, 0.52 * height)
        if #records % TREES_PER_STAND_IN == 1 then
          standIns[#standIns + 1] = tree(x, z, 1.1 * height, 0.95 * height)
        end
      end
    end
    for _, house in ipairs(houses[key] or {}) do
      records[#records + 1] = house
      standIns[#standIns + 1] = house
    end
    streaming.add(records, { layer = "woods" })
    streaming.setProxy(key, standIns, { layer = "woods" })
  end)
end

return { build = build }
