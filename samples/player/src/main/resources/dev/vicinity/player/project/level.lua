-- Hills to build on. Place things with "vicinity edit level.lua", and play with "vicinity run level.lua".
-- Walk with W, A, S and D, hold Shift to hurry, and drag to look around.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")

local HORIZON = 800 -- metres

-- A size of 0 is endless. Fog hides the end of what is drawn.
entity.spawn("Ground").component.add("TerrainStream", {
  size = 0, noise = { seed = 7, amplitude = 40, wavelength = 700 }, drawRadius = HORIZON,
})
view.setFog(HORIZON)

-- A component of the game's own. Give it to an entity in the editor, and set these fields there.
component.define("Spinner", {
  fields = {
    speed = 45,    -- degrees a second
    spins = true,
    faces = false, -- an entity to look at instead
  },
  update = function(self)
    if self.faces and self.faces.exists then
      local from, to = self.entity.worldPosition, self.faces.worldPosition
      self.entity.rotation = { y = math.deg(math.atan2(to.x - from.x, to.z - from.z)) }
    elseif self.spins then
      self.entity.rotation = { y = self.speed * engine.time() }
    end
  end,
})

-- The folder that the editor keeps. Open it after the types are defined.
streaming.open("map")

-- The map stands around each source, and is let go a little further out.
local player = entity.find("Player")
player.position = { y = terrain.heightAt(0, 0) }
player.component.add("Character")
player.component.add("StreamingSource", { loadRadius = 260, unloadRadius = 320 })

-- Load the first view now, and not over the first frames.
streaming.flush()
