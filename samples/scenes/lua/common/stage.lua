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

-- The record of a built-in mesh that rests on the ground.
function stage.prop(name, mesh, x, z, width, height, color)
  return {
    name = name,
    position = { x = x, y = height / 2, z = z },
    scale = { x = width, y = height, z = width },
    components = { Model = { model = "@builtin::meshes." .. mesh, color = color } },
  }
end

-- Moves the player along +Z and back, at a height from which the edge of what stands can be seen.
function stage.pace(player, length, height)
  player.position = { y = height }
  player.rotation = { x = 18 }
  local stop = engine.onUpdate(function()
    player.position = { y = height, z = length / 2 * (1 - math.cos(engine.time() * 60 / length)) }
  end)
  for _, key in ipairs({ "w", "a", "s", "d" }) do
    input.onKey(key, stop)
  end
end

-- Keeps describe()'s text in the corner of the window.
function stage.caption(describe)
  engine.onUpdate(function() view.setText(describe()) end)
end

return stage
