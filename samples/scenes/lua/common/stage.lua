-- What the small samples share: a ground, props, and a player that paces up and down until a key takes over.
local view = require("@builtin::view")

local stage = {}

function stage.ground()
  entity.spawn({
    name = "ground",
    scale = { 20000, 1, 20000 },
    components = { Model = { model = "@builtin::meshes.plane", color = "#79a552" } },
  })
end

-- The record of a built-in mesh.
function stage.block(name, mesh, position, scale, color)
  return {
    name = name, position = position, scale = scale,
    components = { Model = { model = "@builtin::meshes." .. mesh, color = color } },
  }
end

-- The same for one that rests on the ground.
function stage.prop(name, mesh, x, z, width, height, color)
  return stage.block(name, mesh, { x = x, y = height / 2, z = z }, { x = width, y = height, z = width }, color)
end

-- Calls move(dt) in every frame until a key takes over. Returns a function that stops it sooner.
function stage.untilKey(move)
  local cancels = { engine.onUpdate(move) }
  local function stop()
    for _, cancel in ipairs(cancels) do cancel() end
  end
  for _, key in ipairs({ "w", "a", "s", "d", "up", "down", "left", "right" }) do
    cancels[#cancels + 1] = input.onKey(key, stop)
  end
  return stop
end

-- Moves the player along +Z and back, at a height from which the edge of what stands can be seen.
function stage.pace(player, length, height)
  player.position = { y = height }
  player.rotation = { x = 18 }
  stage.untilKey(function()
    player.position = { y = height, z = length / 2 * (1 - math.cos(engine.time() * 60 / length)) }
  end)
end

-- Keeps describe()'s text in the corner of the window.
function stage.caption(describe)
  engine.onUpdate(function() view.setText(describe()) end)
end

return stage
