-- What the raid leaves as it is: the square, the roads, the woods and the hills.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local EARTH = "#c9b78d"
local FOLIAGE = { "#ffffff", "#e4f5d0", "#cfe3c8", "#fff2b8" }

local function build()
  local records = { stage.block("square", "cube", { 0, 0, 0 }, { 28, 0.1, 28 }, EARTH) }
  for _ = 1, 2500 do
    local angle, distance = 2 * math.pi * math.random(), 95 + 330 * math.random() ^ 1.5
    local x, z, height = distance * math.sin(angle), distance * math.cos(angle), math.random(9, 16)
    if math.min(math.abs(x), math.abs(z)) > 8 and math.sin(x / 47) * math.sin(z / 59) > -0.3 then
      records[#records + 1] = stage.prop("tree", "tree", x, z, 0.55 * height, height, FOLIAGE[math.random(#FOLIAGE)])
    end
  end
  streaming.add(records)

  local landmarks = {
    stage.block("road", "cube", { 0, 0, 0 }, { 4, 0.1, 900 }, EARTH),
    stage.block("road", "cube", { 0, 0, 0 }, { 900, 0.1, 4 }, EARTH),
  }
  for i = 1, 22 do
    local angle, distance, width = 2 * math.pi * i / 22, math.random(750, 1000), math.random(400, 600)
    local middle = { distance * math.sin(angle), -40, distance * math.cos(angle) }
    local size = { width, math.random(150, 260), width }
    landmarks[#landmarks + 1] = stage.block("hill", "sphere", middle, size, "#5f8f4a")
  end
  streaming.add(landmarks, { layer = "landmarks" })
  streaming.setLayer("landmarks", { persistent = true })
end

return { build = build }
