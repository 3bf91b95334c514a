-- A bed of wheat, which grows whether or not anyone is near. Click on a ripe plant to reap it.
local parts = require("village.parts")

local crops = {}

local SECONDS_TO_RIPEN = 240
local GREEN, GOLD = "#6cb048", "#e8c050"

-- Degrees from +Z, and metres from the fire.
local BED = { 84, 11 }

local function show(crop)
  local share = crop.age / SECONDS_TO_RIPEN
  crop.entity.scale = { 1, 0.15 + 0.85 * share, 1 }
  for _, stalk in ipairs(crop.entity.children) do
    stalk.component.get("Model").color = share < 0.8 and GREEN or GOLD
  end
end

local function grow(crop, seconds)
  if crop.age < SECONDS_TO_RIPEN then
    crop.age = math.min(SECONDS_TO_RIPEN, crop.age + seconds)
    show(crop)
  end
end

-- It costs nothing while it is away: catchUp tells it how long that was.
component.define("Crop", { fields = { age = 0 }, start = show, update = grow, catchUp = grow })

-- Returns whether the crop was ripe.
function crops.reap(crop)
  local isRipe = crop.age == SECONDS_TO_RIPEN
  if isRipe then
    crop.age = 0
    show(crop)
  end
  return isRipe
end

local function plant(x, z, age)
  local stalks = {}
  for i = 1, 5 do
    local lean = { x = parts.between(-9, 9), z = parts.between(-9, 9) }
    local at = { parts.between(-0.15, 0.15), 0.5, parts.between(-0.15, 0.15) }
    stalks[i] = parts.block("wheat", "sphere", at, { 0.07, 1.1, 0.07 }, GREEN, lean)
  end
  return { name = "crop", onGround = true, position = { x, 0, z }, components = { Crop = { age = age } },
    children = stalks }
end

function crops.records()
  local children = { parts.block("a bed", "cube", { 0, -0.2, 0 }, { 4.2, 0.5, 2.6 }, "#5a4028") }
  for row = -1, 1 do
    for column = -3, 3 do
      children[#children + 1] = plant(0.55 * column, 0.8 * row, (0.55 - 0.3 * row) * SECONDS_TO_RIPEN)
    end
  end
  -- The collider keeps the villagers off the bed.
  local bed = { name = "bed", children = children, components = { Collider = { size = { 4.2, 1.2, 2.6 } } } }
  return { parts.place(bed, BED[1], BED[2]) }
end

return crops
