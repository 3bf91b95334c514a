-- How the player gets about: the mode is "tour" until a key takes over, and then "fly" or "walk".
local terrain = require("@builtin::systems.terrainSystem")
local land = require("valley.land")
local tour = require("valley.tour")

local TAKE_OVER = { "w", "a", "s", "d", "up", "down", "left", "right", "space", "c" }
local START_ANGLE = 0
local SWIMMING_DEPTH = 0.9
local MOVED_OFF_THE_TOUR = 30

-- The lowest that the player can be at a place: on the ground, or afloat.
local function floorAt(p)
  return math.max(terrain.heightAt(p.x, p.z) or 0, -SWIMMING_DEPTH)
end

local function keepAfloat(player)
  local p = player.position
  if p.y < -SWIMMING_DEPTH then
    player.position = { p.x, -SWIMMING_DEPTH, p.z }
    player.component.get("Character").velocity = {}
  end
end

local function start(player)
  local travel = { mode = "tour" }
  local angle = START_ANGLE
  local toured -- where the tour last put the player

  local function switchTo(mode)
    travel.mode = mode
    toured = nil
    if mode == "walk" then
      local p = player.position
      local roof = physics.raycast({ p.x, floorAt(p) + 20, p.z }, { p.x, floorAt(p), p.z })
      player.position = { p.x, roof and roof.position.y or floorAt(p), p.z }
      player.component.add("Character", { speed = 7 })
    else
      player.component.remove("Character")
    end
  end

  for _, key in ipairs(TAKE_OVER) do
    input.onKey(key, function()
      if travel.mode == "tour" then switchTo("fly") end
    end)
  end
  input.onKey("g", function() switchTo(travel.mode == "walk" and "fly" or "walk") end)
  input.onKey("f", function()
    angle = land.angleOf(player.position.x, player.position.z)
    switchTo("tour")
  end)

  engine.onUpdate(function(dt)
    local p = player.position
    -- A double click on the panel's map takes over, as a key does.
    if toured and math.abs(p.x - toured.x) + math.abs(p.z - toured.z) > MOVED_OFF_THE_TOUR then switchTo("fly") end
    if travel.mode == "tour" then
      angle = tour.advance(angle, dt)
      tour.place(player, angle)
      toured = { x = player.position.x, z = player.position.z }
    elseif travel.mode == "walk" then
      keepAfloat(player)
    elseif p.y < floorAt(p) then
      player.position = { p.x, floorAt(p), p.z }
    end
  end)
  tour.place(player, angle)
  return travel
end

return { start = start }
