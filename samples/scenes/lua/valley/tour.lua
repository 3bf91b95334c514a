-- Flies the player down the river, until a key takes over. F hands it back.
local shape = require("valley.shape")

local SPEED = 45
local TAKE_OVER = { "w", "a", "s", "d", "up", "down", "left", "right", "space", "c" }

local function pointAt(angle)
  local x, z = shape.toWorld(angle, 0.6 * shape.river(angle))
  return { x = x, y = 52 + 26 * math.cos(9 * angle), z = z }
end

local function start(player)
  local flight = { automatic = true }
  local angle = 0

  local function place()
    local here, ahead = pointAt(angle), pointAt(angle + 0.14)
    player.position = here
    player.rotation = { x = 9, y = math.deg(math.atan2(ahead.x - here.x, ahead.z - here.z)) }
  end

  for _, key in ipairs(TAKE_OVER) do
    input.onKey(key, function() flight.automatic = false end)
  end
  input.onKey("f", function()
    angle = shape.fromWorld(player.position.x, player.position.z)
    flight.automatic = true
  end)
  engine.onUpdate(function(dt)
    if flight.automatic then
      angle = angle + SPEED * dt / shape.RADIUS
      place()
    end
  end)
  place()
  return flight
end

return { start = start }
