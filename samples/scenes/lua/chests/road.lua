-- The content of the chests sample: a road between trees, with a chest every few metres.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local road = { CHESTS = 40 }

local SPACING = 9
local WOOD, DARK_WOOD, GOLD = "#a5682f", "#6e4220", "#ffd24a"

local function block(name, position, scale, color)
  return {
    name = name, position = position, scale = scale,
    components = { Model = { model = "@builtin::meshes.cube", color = color } },
  }
end

local function chest(number, following)
  local side = number % 2 == 0 and 1 or -1
  return {
    name = "chest", position = { x = 2.5 * side, z = 5 + number * SPACING }, rotation = { y = 25 * side },
    attributes = { next = following },
    children = {
      { name = "hinge", position = { 0, 0.8, 0.5 }, children = {
        block("lid", { 0, 0.15, -0.5 }, { 1.7, 0.3, 1.1 }, DARK_WOOD),
        block("latch", { 0, 0.05, -1.07 }, { 0.2, 0.3, 0.06 }, GOLD),
      } },
      block("box", { 0, 0.4, 0 }, { 1.6, 0.8, 1 }, WOOD),
      block("gold", { 0, 0.85, 0 }, { 1.3, 0.3, 0.7 }, GOLD),
    },
  }
end

-- The signpost holds a handle to the first chest, and each chest one to the next.
function road.build()
  local following
  for number = road.CHESTS, 1, -1 do
    following = entity.byId(streaming.add({ chest(number, following) }).ids[1])
  end
  local signpost = block("signpost", { 3, 1, -2 }, { 0.2, 2, 0.2 }, DARK_WOOD)
  signpost.attributes = { next = following }

  local scenery = { signpost }
  for z = 0, (road.CHESTS + 2) * SPACING, SPACING do
    scenery[#scenery + 1] = block("road", { 0, 0, z }, { 3, 0.06, SPACING }, "#c9b78d")
    for _, side in ipairs({ -1, 1 }) do
      local x = side * math.random(9, 30)
      scenery[#scenery + 1] = stage.prop("tree", "tree", x, z + math.random(SPACING), 6, math.random(7, 11))
    end
  end
  streaming.add(scenery)
end

function road.open(e)
  e.children[1].rotation = { x = 100 }
end

function road.isOpen(e)
  return e.children[1].rotation.x ~= 0
end

return road
