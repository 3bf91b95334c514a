-- What each square of the map is. Every wave in it repeats with the map, so the seam does not show.
local map = { SIZE = 2560, SQUARE = 32, PLAIN_HEIGHT = 6 }

local COLOURS = { "#d9342b", "#2b62d9", "#f2c12e", "#9b3fd1" }

local function wave(x, z, alongX, alongZ, phase)
  return math.sin(2 * math.pi * (alongX * x + alongZ * z) / map.SIZE + phase)
end

local function elevation(x, z)
  local bend = wave(x, z, 3, -4, 1)
  return 0.3 + 0.45 * wave(x, z, 2, 1, bend) + 0.4 * wave(x, z, -1, 3, 2 + wave(x, z, 5, 2, 0))
    + 0.2 * wave(x, z, 7, -5, 2 * bend) + 0.08 * wave(x, z, 13, 17, 4)
end

-- The kind of the square whose middle is at x and z.
function map.kind(x, z)
  local height = elevation(x, z)
  if height < -0.3 then return "sea" end
  if height < -0.08 then return "shallows" end
  if height < 0.06 then return "beach" end
  if height > 1.12 then return "peak" end
  if height > 0.92 then return "hill" end
  if wave(x, z, 6, 4, 2 * wave(x, z, -3, 7, 0)) > 0.4 then return "forest" end
  local settled = wave(x, z, 9, 2, 1) + wave(x, z, -2, 9, 0.5)
  return settled > 1.72 and "town" or settled > 1.05 and "field" or "grass"
end

-- The colour of the realm that owns a place.
function map.realm(x, z)
  return COLOURS[1 + (wave(x, z, 2, 0, 1) > 0 and 1 or 0) + (wave(x, z, 0, 2, 0.6) > 0 and 2 or 0)]
end

return map
