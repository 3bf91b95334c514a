-- Four replicated trucks, kilometres apart, each with solid ground and woods of its own. It needs no window.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local view = require("@builtin::view")
local stage = require("common.stage")
local truck = require("convoy.truck")

local TRACK_RADIUS = 250
local SECONDS_PER_REPORT = 4
local DEPOTS = {
  { name = "Red", color = "#d8452c", x = 0, z = 0 },
  { name = "Blue", color = "#3572d0", x = 4000, z = 3000 },
  { name = "Yellow", color = "#f2c230", x = -9000, z = 2000 },
  { name = "White", color = "#f0f0f0", x = 6000, z = -13000 },
}

entity.spawn("Ground").component.add("TerrainStream", {
  size = 32768, noise = { seed = 7, amplitude = 160, wavelength = 1500 }, drawRadius = 2000,
})
view.setFog(2000)

local function plantBesideTheTrack(depot)
  local trees = {}
  for i = 1, 1200 do
    local angle, distance = 2 * math.pi * math.random(), TRACK_RADIUS + (-1) ^ i * math.random(14, 120)
    local x, z = depot.x + distance * math.sin(angle), depot.z + distance * math.cos(angle)
    trees[i] = stage.prop("tree", "tree", x, z, 6, 12)
    trees[i].onGround, trees[i].position.y = true, 5.7
  end
  streaming.add(trees)
end

local trucks = {}
for i, depot in ipairs(DEPOTS) do
  plantBesideTheTrack(depot)
  trucks[i] = truck.spawn(depot, TRACK_RADIUS)
end

local function report()
  local lines = { ("%.0f s: %d tiles are solid"):format(engine.time(), terrain.stats().tilesSolid) }
  for _, each in ipairs(trucks) do
    local p = each.position
    local ground = terrain.heightAt(p.x, p.z)
    lines[#lines + 1] = ("  %s is at x = %.0f, z = %.0f, %.1f m above ground that is %.0f m high")
      :format(each.name, p.x, p.z, p.y - ground, ground)
  end
  return table.concat(lines, "\n")
end

-- Player is no source. It only carries the view, which moves on to the next truck at each report.
local player, reports = entity.find("Player"), 0
engine.onUpdate(function()
  if engine.time() >= (reports + 1) * SECONDS_PER_REPORT then
    reports = reports + 1
    print(report())
  end
  truck.watch(trucks[reports % #trucks + 1], player)
end)
stage.caption(report)
streaming.flush()
