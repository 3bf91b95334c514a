-- A road through 4 km of woods and hamlets, of which only the part near you is in the scene.
-- Run it with "vicinity run level.lua". Fly with W, A, S and D, hold Shift to hurry, and drag to look around.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local LENGTH, WIDTH = 4000, 1200 -- metres

-- The world loads around each source, and lets go a little further out.
local player = entity.find("Player")
player.position = { y = 22 }
player.rotation = { x = 10 }
player.component.add("StreamingSource", { loadRadius = 260, unloadRadius = 320 })

-- What is spawned is always there.
entity.spawn({
  name = "ground", scale = { x = 20000, z = 20000 },
  components = { Model = { model = "@builtin::meshes.plane", color = "#79a552" } },
})
entity.spawn({
  name = "road", position = { y = 0.2, z = LENGTH / 2 }, scale = { x = 7, z = LENGTH },
  components = { Model = { model = "@builtin::meshes.plane", color = "#c9b48a" } },
})

-- A record describes an entity without making it. This one rests a built-in mesh on the ground.
local function prop(mesh, x, z, size)
  return {
    name = mesh, position = { x, size / 2, z }, rotation = { y = math.random(360) }, scale = size,
    components = { Model = { model = "@builtin::meshes." .. mesh } },
  }
end

local trees, houses, rocks = {}, {}, {}
for z = 0, LENGTH, 16 do
  for x = 16 - WIDTH / 2, WIDTH / 2, 16 do
    local wooded = math.sin(x / 60) * math.sin(z / 70) / 2 + math.random() > 0.45
    if math.abs(x) < 50 and z % 400 > 60 and z % 400 < 170 then
      if math.abs(x) > 10 and math.random() < 0.4 then table.insert(houses, prop("house", x, z, 9)) end
    elseif math.abs(x) > 20 and wooded then
      table.insert(trees, prop("tree", x + math.random(-6, 6), z + math.random(-6, 6), math.random(9, 16)))
    elseif math.random() < 0.3 then
      table.insert(rocks, prop("rock", x, z + math.random(-6, 6), 1 + math.random()))
    end
  end
end

-- What is added is stored, and stands only while a source is near. Each layer can have its own reach.
streaming.add(trees, { layer = "trees" })
streaming.add(houses, { layer = "houses" })
streaming.add(rocks, { layer = "rocks" })
streaming.setLayer("rocks", { loadRadius = 100 })

-- Beyond that reach boxes stand in for the houses, and fog hides the rest.
streaming.deriveProxies({ layer = "houses", granularity = "group" })
view.setFog(600)

engine.onUpdate(function()
  local stats = streaming.stats()
  view.setText(("%d of %d entities stand"):format(stats.entitiesResident, stats.entitiesTotal))
end)

-- Load the first view now, and not over the first frames.
streaming.flush()
