-- The generators of the three layers: the land, its detail from close by, and its symbols from high up.
local map = require("strategy.map")

local SQUARE, PLAIN = map.SQUARE, map.PLAIN_HEIGHT
local GROUND = {
  sea = { 1, "#2a6aa8", "#2c6eac" },
  shallows = { 1, "#4a9cc9", "#4ea2ce" },
  beach = { 3, "#e3d29a", "#dccb92" },
  grass = { PLAIN, "#82b356", "#7bad50", "#88b85b" },
  field = { PLAIN, "#d6bb57", "#b5bd58", "#c9a74e" },
  town = { PLAIN, "#b9ab8c" },
  forest = { PLAIN, "#5c9447", "#578e43" },
  hill = { 13, "#8f9a68", "#97a070" },
  peak = { 21, "#a09d94", "#aaa79e" },
}

local function prop(mesh, x, y, z, width, height, color, yaw)
  return {
    name = mesh,
    position = { x, y + height / 2, z },
    rotation = { y = yaw or 0 },
    scale = { width, height, width },
    components = { Model = { model = "@builtin::meshes." .. mesh, color = color } },
  }
end

-- Makes a generator that calls fill(put, kind, x, z, random) for the middle of each square.
local function bySquare(fill)
  return function(cell)
    local records = {}
    local function put(...) records[#records + 1] = prop(...) end
    for x = cell.minX + SQUARE / 2, cell.minX + cell.size, SQUARE do
      for z = cell.minZ + SQUARE / 2, cell.minZ + cell.size, SQUARE do
        fill(put, map.kind(x, z), x, z, cell.random)
      end
    end
    return records
  end
end

local function land(put, kind, x, z, random)
  local ground = GROUND[kind]
  put("cube", x, 0, z, SQUARE, ground[1], ground[2 + math.floor(random() * (#ground - 1))])
  if kind == "peak" then
    put("rock", x, ground[1] - 8, z, 38, 26 + 22 * random(), nil, 360 * random())
  end
end

local function close(put, kind, x, z, random)
  local function off(reach) return reach * (2 * random() - 1) end
  if kind == "forest" then
    for _ = 1, 7 do
      local height = 10 + 6 * random()
      put("tree", x + off(14), PLAIN, z + off(14), 0.55 * height, height, nil, 360 * random())
    end
  elseif kind == "town" then
    for i = 0, 3 do
      local yaw = 90 * math.floor(4 * random())
      put("house", x - 8 + 16 * (i % 2) + off(2), PLAIN, z + (i < 2 and -8 or 8) + off(2), 10, 9 + off(2), nil, yaw)
    end
  elseif kind == "field" then
    for _ = 1, 3 do put("sphere", x + off(12), PLAIN - 1, z + off(12), 3, 3.4, "#ecd06a") end
  elseif kind == "hill" then
    for _ = 1, 2 do put("rock", x + off(11), GROUND.hill[1] - 1, z + off(11), 8, 6, nil, 360 * random()) end
  end
end

local function high(put, kind, x, z, random)
  if kind == "forest" then
    put("tree", x, PLAIN, z, 25, 30 + 8 * random(), nil, 360 * random())
  elseif kind == "town" then
    put("cube", x, PLAIN, z, SQUARE, 1, map.realm(x, z))
    put("house", x, PLAIN, z, 21, 20)
  end
end

return { land = bySquare(land), close = bySquare(close), high = bySquare(high) }
