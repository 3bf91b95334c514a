-- The server gives each player a body, and decides which trees fall.
local net = require("@builtin::systems.network")
local terrain = require("@builtin::systems.terrainSystem")
local wood = require("woodcutters.wood")

local TUNICS = { "#b03030", "#3050b0", "#d0a020", "#803090", "#209090" }

local function newAvatar(name)
  local number = name:byte() % #TUNICS
  local x, z = wood.PATH_X - 2 + number, 10 + 2 * number
  return entity.spawn({
    name = name, position = { x, terrain.heightAt(x, z), z },
    components = {
      Model = { model = "@builtin::meshes.person", color = TUNICS[number + 1] },
      Animator = { clip = "idle" },
      Gait = {},
    },
  })
end

-- A client may send anything, so its message is checked before it is believed.
local function fell(message, peer)
  local tree = message.tree
  local isTree = type(tree) == "userdata" and tree.exists and tree.name == "tree"
  if isTree and wood.distance(tree, peer.avatar) < 1.5 * wood.REACH then
    wood.fell(tree)
    net.broadcast("news", { text = peer.name .. " has felled a tree" })
  end
end

local function start()
  net.onJoin(function(peer) return peer.avatar or newAvatar(peer.name) end)
  net.on("fell", fell)
  net.on("received", function(event)
    if not event.peer then return end
    for _, shard in ipairs(net.shards()) do
      if shard.key == event.shard then
        event.peer.send("news", { text = ("You have crossed to server %s"):format(shard.owner) })
      end
    end
  end)
end

return { start = start }
