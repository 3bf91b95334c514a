-- The middle of the village: a fire, benches, paths to the doors, and flowers.
local houses = require("village.houses")
local parts = require("village.parts")

-- The player starts on top of a boulder.
local green = { LOOKOUT = { x = -5, z = -10, height = 1.7 } }

local between, block, place = parts.between, parts.block, parts.place

local STONES = { "#fff4e4", "#e8dcc8", "#ffffff" }
local FLOWERS = { "#ffffff", "#ffd840", "#e878b0", "#90a8ff" }

local function fire()
  local children = {
    { name = "flames", position = { y = 0.2 }, components = {
      Particles = { preset = "fire", size = 0.6, rate = 80 },
      Sound = { file = "@builtin::sounds.fire", loop = true, radius = 25 },
    } },
    { name = "sparks", position = { y = 0.6 }, components = { Particles = { preset = "sparks" } } },
    { name = "smoke", position = { y = 1.7 }, components = { Particles = { preset = "smoke", size = 0.4 } } },
    { name = "firelight", position = { y = 1.2 },
      components = { Light = { color = "#ff9040", intensity = 1.6, radius = 11 } } },
    parts.solid(block("ashes", "sphere", { 0, 0, 0 }, { 1.9, 0.2, 1.9 }, "#2b2624")),
  }
  for degrees = 0, 359, 30 do
    local x, z = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    children[#children + 1] = block("a hearth stone", "rock", { 1.05 * x, 0.1, 1.05 * z }, { 0.55, 0.36, 0.45 }, nil,
      { y = degrees })
    if degrees % 60 == 0 then
      children[#children + 1] = block("firewood", "cube", { 0.35 * x, 0.32, 0.35 * z }, { 0.14, 0.14, 1 }, "#4a2e1c",
        { x = 42, y = degrees })
    end
  end
  return { name = "fire", onGround = true, children = children }
end

local function bench()
  return { name = "bench", children = {
    parts.solid(block("a bench", "cube", { 0, 0.44, 0 }, { 2, 0.1, 0.45 }, "#a87848")),
    block("a bench", "cube", { -0.7, 0.15, 0 }, { 0.2, 0.5, 0.36 }, "#6f4b2f"),
    block("a bench", "cube", { 0.7, 0.15, 0 }, { 0.2, 0.5, 0.36 }, "#6f4b2f"),
  } }
end

local function fence()
  local children = {}
  for i = -3, 3 do
    children[#children + 1] = block("a fence", "cube", { 0.34 * i, 0.4, 0 }, { 0.12, 1.1, 0.04 }, "#f0e8d8")
  end
  children[#children + 1] = block("a fence", "cube", { 0, 0.62, -0.04 }, { 2.4, 0.09, 0.04 }, "#f0e8d8")
  return { name = "fence", children = children, components = { Collider = { size = { 2.4, 1.9, 0.1 } } } }
end

local function flagstone()
  local scale = { between(0.6, 0.95), 0.1, between(0.55, 0.75) }
  return block("a flagstone", "rock", nil, scale, STONES[math.random(#STONES)])
end

local function flower()
  return { name = "flower", children = {
    block("a flower", "cube", { 0, 0.1, 0 }, { 0.015, 0.24, 0.015 }, "#4a8e47"),
    block("a flower", "sphere", { 0, 0.23, 0 }, { 0.09, 0.05, 0.09 }, FLOWERS[math.random(#FLOWERS)]),
  } }
end

function green.records()
  local at = green.LOOKOUT
  local boulder = parts.solid(block("a boulder", "rock", { at.x, 0, at.z }, { 2.6, 2 * at.height, 2.6 }), "bounds")
  boulder.onGround = true
  local records = { fire(), boulder }
  local function add(record, degrees, distance) records[#records + 1] = place(record, degrees, distance) end

  for _, degrees in ipairs({ 15, 100, -75 }) do add(bench(), degrees, 3) end
  for _, fir in ipairs({ { 48, 25, 11 }, { 88, 24, 12 }, { -22, 27, 10 }, { -58, 24, 9 } }) do
    local height = fir[3]
    add(block("a fir", "tree", { 0, 0.47 * height }, { 0.55 * height, height, 0.55 * height }), fir[1], fir[2])
  end
  for _, degrees in ipairs({ 12, 47, 87, -21, -58, -67, -76 }) do add(fence(), degrees, 15.5) end
  for distance = 4.4, 6, 0.75 do
    for degrees = 0, 355, 50 / distance do add(flagstone(), degrees, distance + between(-0.08, 0.08)) end
  end
  for _, plot in ipairs(houses.PLOTS) do
    for distance = 6.7, math.min(plot[2], 21) - 5, 0.75 do
      add(flagstone(), plot[1] + math.deg(1.36 / (plot[2] - 5)) + between(-1, 1), distance)
    end
  end
  for _ = 1, 60 do
    local degrees, distance = between(0, 360), between(7.5, 14)
    for _ = 1, 5 do add(flower(), degrees + between(-3, 3), distance + between(-0.5, 0.5)) end
  end
  return records
end

return green
