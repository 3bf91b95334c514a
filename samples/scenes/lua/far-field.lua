-- The far field: a released cell is drawn as its proxy, derived from its content or authored.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local stage = require("common.stage")

local player = entity.find("Player")
player.component.add("StreamingSource", { loadRadius = 160, unloadRadius = 200 })

local town = {}
for x = -300, 300, 24 do
  for z = 0, 1600, 24 do
    if math.random() < 0.6 then
      town[#town + 1] = stage.prop("house", "house", x, z, math.random(9, 14), math.random(7, 16))
    end
  end
end
streaming.add(town, { layer = "town", store = "vfs" })

-- A box over each house, out to four times the unload radius.
streaming.deriveProxies({ layer = "town", granularity = "group" })

-- A cell needs no content to have a proxy: this peak is only ever seen from afar.
local peak = stage.prop("peak", "rock", 520, 520, 360, 170)
streaming.setProxy(streaming.cellAt(peak.position), { peak }, { layer = "backdrop" })

stage.ground()
stage.pace(player, 1000, 45)
stage.caption(function()
  local s = streaming.stats()
  return ("%d of %d houses stand\n%d proxies stand in for more"):format(
    s.entitiesResident, s.entitiesTotal, s.proxiesResident)
end)
streaming.flush()
