-- A plugin for the Lua language server, which .luarc.json names. It leads require to the built-in modules' annotations.
-- Nothing simpler can: a "@meta" name may hold no "@" or ":", and a file's name on Windows no ":".
local FILES = {
  ["@builtin::assets"] = "assets.lua",
  ["@builtin::systems.culling"] = "culling.lua",
  ["@builtin::systems.navigation"] = "nav.lua",
  ["@builtin::systems.network"] = "net.lua",
  ["@builtin::systems.spatialStreaming.spatialStreaming"] = "streaming.lua",
  ["@builtin::systems.terrainSystem"] = "terrain.lua",
  ["@builtin::systems.terrainSystem.package"] = "terrain.lua",
  ["@builtin::view"] = "view.lua",
}

function ResolveRequire(project, name)
  return FILES[name] and { project .. "/annotations/" .. FILES[name] }
end
