-- The clock, and the light of each hour.
local view = require("@builtin::view")

local day = {}

local SECONDS_AN_HOUR = 15

local NIGHT = { sun = 0x8fa8ff, intensity = 0.22, ambient = 0x303a5c, top = 0x050a20, horizon = 0x1a2446 }
local TWILIGHT = { sun = 0xff7040, intensity = 0, ambient = 0x5c5878, top = 0x22305e, horizon = 0xc87868 }
local LOW_SUN = { sun = 0xffc484, intensity = 1.25, ambient = 0x7c84a0, top = 0x3878c0, horizon = 0xf4dcb4 }
local NOON = { sun = 0xfff4de, intensity = 0.9, ambient = 0x8890a0, top = 0x4c8ae0, horizon = 0xcce0f2 }

-- The sun and the moon change places at twilight, when neither shines.
local DAWN, DUSK = 5, 19
local HOURS = {
  { 0, NIGHT }, { 3.5, NIGHT }, { DAWN, TWILIGHT }, { 7, LOW_SUN }, { 10, NOON },
  { 14, NOON }, { 17, LOW_SUN }, { DUSK, TWILIGHT }, { 20.5, NIGHT }, { 24, NIGHT },
}

local hour = 12

local function mix(from, to, share)
  return from + (to - from) * share
end

local function mixColours(from, to, share)
  local colour = {}
  for i, place in ipairs({ 0x10000, 0x100, 1 }) do
    colour[i] = mix(math.floor(from / place) % 256, math.floor(to / place) % 256, share) / 255
  end
  return colour
end

-- The way that the light travels: it rises at +X and sets at -X.
local function direction()
  local isDay = hour >= DAWN and hour < DUSK
  local share = isDay and (hour - DAWN) / (DUSK - DAWN) or (hour - DUSK) % 24 / (24 - DUSK + DAWN)
  return { -math.cos(share * math.pi), -0.05 - math.sin(share * math.pi), 0.15 }
end

local function light()
  local i = 1
  while HOURS[i + 1][1] <= hour do i = i + 1 end
  local from, to = HOURS[i][2], HOURS[i + 1][2]
  local share = (hour - HOURS[i][1]) / (HOURS[i + 1][1] - HOURS[i][1])
  local function colour(name) return mixColours(from[name], to[name], share) end
  view.setSun({ direction = direction(), color = colour("sun"), intensity = mix(from.intensity, to.intensity, share) })
  view.setAmbient(colour("ambient"))
  view.setSky({ top = colour("top"), horizon = colour("horizon") })
end

function day.skip(hours)
  hour = (hour + hours) % 24
  light()
end

function day.start(firstHour)
  day.skip(firstHour - hour)
  view.setShadows(90)
  engine.onUpdate(function(dt) day.skip(dt / SECONDS_AN_HOUR) end)
end

function day.clock()
  return ("%02d:%02d"):format(math.floor(hour), math.floor(hour % 1 * 60))
end

return day
