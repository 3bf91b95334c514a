-- What stands, against what is stored.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local function thousands(number)
  return number < 1000 and tostring(number) or ("%s,%03d"):format(thousands(math.floor(number / 1000)), number % 1000)
end

local function start(flight)
  engine.onUpdate(function()
    local s = streaming.stats()
    view.setText(table.concat({
      ("Standing: %s of %s entities"):format(thousands(s.entitiesResident), thousands(s.entitiesTotal)),
      ("Records: %.1f of %.1f MB"):format(s.bytesResident / 1e6, s.bytesStored / 1e6),
      ("Far field: %s of %s proxies"):format(thousands(s.proxiesResident), thousands(s.proxies)),
      flight.automatic and "Press W, A, S or D to fly yourself" or "Drag to look. Space up, C down, Shift fast, F tour",
    }, "\n"))
  end)
end

return { start = start }
