-- What stands, against what is stored.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local view = require("@builtin::view")

local KEYS = {
  tour = "Press W, A, S or D to fly, or G to walk",
  fly = "Flying. Drag to look. Space up, C down, Shift fast, G walk, F tour",
  walk = "Walking. Drag to look. Space jump, G fly, F tour",
}

local function thousands(number)
  return number < 1000 and tostring(number) or ("%s,%03d"):format(thousands(math.floor(number / 1000)), number % 1000)
end

local function start(travel)
  engine.onUpdate(function()
    local s = streaming.stats()
    view.setText(table.concat({
      ("Standing: %s of %s entities"):format(thousands(s.entitiesResident), thousands(s.entitiesTotal)),
      ("Records: %.1f of %.1f MB"):format(s.bytesResident / 1e6, s.bytesStored / 1e6),
      ("Far field: %s of %s proxies"):format(thousands(s.proxiesResident), thousands(s.proxies)),
      KEYS[travel.mode],
    }, "\n"))
  end)
end

return { start = start }
