-- A truck that drives round its depot. The script sets its pace and steadies it; gravity and the ground do the rest.
local terrain = require("@builtin::systems.terrainSystem")

local truck = {}

local SPEED = 20
local STEADYING = 5

local function part(mesh, position, scale, color, shape)
  local components = { Model = { model = "@builtin::meshes." .. mesh, color = color }, Collider = { shape = shape } }
  return { name = mesh, position = position, scale = scale, components = components }
end

local function parts(color)
  local all = {
    part("cube", { 0, 1, -0.9 }, { 2.4, 2, 4 }, color, "box"),
    part("cube", { 0, 0.7, 2.1 }, { 2.2, 1.4, 1.7 }, "#c9ced4", "box"),
  }
  for _, corner in ipairs({ { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } }) do
    all[#all + 1] = part("sphere", { corner[1], -0.2, 2 * corner[2] }, 1.2, "#26282b", "sphere")
  end
  return all
end

local function upOf(q)
  return { x = 2 * (q.x * q.y - q.w * q.z), y = 1 - 2 * (q.x ^ 2 + q.z ^ 2), z = 2 * (q.y * q.z + q.w * q.x) }
end

local function headingOf(q)
  return math.atan2(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x ^ 2 + q.y ^ 2))
end

local function drive(e, depot, radius)
  local p, body = e.position, e.component.get("RigidBody")
  local dx, dz = p.x - depot.x, p.z - depot.z
  local heading = math.atan2(dx, dz) + math.pi / 2 + (math.sqrt(dx * dx + dz * dz) - radius) / 50
  local up, normal = upOf(e.rotation), terrain.normalAt(p.x, p.z)
  body.velocity = { SPEED * math.sin(heading), body.velocity.y, SPEED * math.cos(heading) }
  body.angularVelocity = {
    STEADYING * (up.y * normal.z - up.z * normal.y),
    STEADYING * math.sin(heading - headingOf(e.rotation)),
    STEADYING * (up.x * normal.y - up.y * normal.x),
  }
end

function truck.spawn(depot, radius)
  local x, z = depot.x, depot.z + radius
  local e = entity.spawn({
    name = depot.name,
    replicated = true,
    position = { x, terrain.heightAt(x, z) + 1.5, z },
    rotation = { y = 90 },
    components = { RigidBody = { mass = 3000 }, StreamingSource = { loadRadius = 300 } },
    children = parts(depot.color),
  })
  engine.onUpdate(function() drive(e, depot, radius) end)
  return e
end

-- Puts the player behind a truck, looking at it.
function truck.watch(e, player)
  local p, heading = e.position, headingOf(e.rotation) + 0.4
  local x, z = p.x - 22 * math.sin(heading), p.z - 22 * math.cos(heading)
  player.position = { x, math.max(p.y, terrain.heightAt(x, z)) + 5, z }
  player.rotation = { x = 10, y = math.deg(heading) }
end

return truck
