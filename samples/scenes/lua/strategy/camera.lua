-- Looks down at a point of the map. It pans over the seam and zooms by itself until a key takes over.
local PITCH = 55
local LOWEST, HIGHEST = 110, 560

local function held(key, other)
  return (input.isDown(key) or input.isDown(other)) and 1 or 0
end

local function start()
  local camera = { x = 150, z = 60, height = LOWEST }
  camera.entity = entity.spawn({
    name = "Overview",
    rotation = { x = PITCH },
    components = { Camera = { fov = 42, near = 10, far = 2000 } },
  })

  local function tour(dt)
    camera.height = LOWEST * (HIGHEST / LOWEST) ^ (0.55 - 0.45 * math.cos(engine.time() / 4))
    camera.x, camera.z = camera.x - 0.25 * camera.height * dt, camera.z - 0.1 * camera.height * dt
  end

  local function byKeys(dt)
    local zoom = held("q", "pgup") - held("e", "pgdn")
    camera.height = math.max(LOWEST, math.min(HIGHEST, camera.height * 2 ^ (zoom * dt)))
    camera.x = camera.x + camera.height * dt * (held("a", "left") - held("d", "right"))
    camera.z = camera.z + camera.height * dt * (held("w", "up") - held("s", "down"))
  end

  local steer = tour
  for _, key in ipairs({ "w", "a", "s", "d", "q", "e", "up", "down", "left", "right", "pgup", "pgdn" }) do
    input.onKey(key, function() steer = byKeys end)
  end

  local function move(dt)
    steer(dt)
    camera.entity.position = { camera.x, camera.height, camera.z - camera.height / math.tan(math.rad(PITCH)) }
  end
  engine.onUpdate(move)
  move(0)
  return camera
end

return { start = start }
