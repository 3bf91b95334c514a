-- Wheat, which grows whether or not anyone is near. Click on a ripe plant to reap it.
local crops = {}

local SECONDS_TO_RIPEN = 240
local GREEN, GOLD = "#6cb048", "#e8c050"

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

return crops
