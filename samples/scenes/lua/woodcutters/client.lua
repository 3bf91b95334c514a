-- A player walks, and asks for trees to be felled. With no server it fells them itself.
local net = require("@builtin::systems.network")
local terrain = require("@builtin::systems.terrainSystem")
local stage = require("common.stage")
local wood = require("woodcutters.wood")

local PACE, PATH_LENGTH = 3, 120

local player = entity.find("Player")
local news = ""

local function fellNearest()
  local nearest, least = nil, wood.REACH
  for _, tree in ipairs(entity.findAll("tree")) do
    local distance = wood.distance(tree, player)
    if distance < least then nearest, least = tree, distance end
  end
  if not nearest then
    news = "No tree is in reach"
  elseif net.role() == "client" then
    net.send("fell", { tree = nearest })
  else
    wood.fell(nearest)
  end
end

-- Until a key takes over, the player walks up and down the path.
local function play()
  local character, heading = player.component.add("Character", { speed = PACE }), 1
  stage.untilKey(function()
    local z = player.position.z
    heading = z > PATH_LENGTH and -1 or z < 0 and 1 or heading
    player.rotation = { y = 90 - 90 * heading }
    character.move({ z = heading })
  end)
  input.onKey("e", fellNearest)
  stage.caption(function()
    return ("%s, %d m along the path\nFelled trees in sight: %d\nE fells the nearest\n%s"):format(
      player.name, player.position.z, #entity.findAll("felled tree"), news)
  end)
end

local function start()
  player.component.add("StreamingSource", { loadRadius = 220 })
  entity.spawn({
    name = "camera", parent = player, position = { 0, 3.5, -7 }, rotation = { x = 12 }, components = { Camera = {} },
  })
  if net.role() == "client" then
    net.on("news", function(message) news = message.text end)
    net.onReady(play)
  else
    player.position = { wood.PATH_X, terrain.heightAt(wood.PATH_X, 10), 10 }
    player.component.add("Model", { model = "@builtin::meshes.person" })
    play()
  end
end

return { start = start }
