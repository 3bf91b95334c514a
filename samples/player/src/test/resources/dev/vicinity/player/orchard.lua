-- The arguments are the release, and "bake" to bake it. A player prints what it finds, fells a tree, and moves on.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local net = require("@builtin::systems.network")
local release, task = engine.args[1], engine.args[2]

component.define("Count", { fields = { n = 0 }, told = function(self) self.n = self.n + 1 end })
streaming.configure({ cellSize = 32, shardSize = release == "1" and 2 or 4 })

if task == "bake" then
  for i, kind in ipairs({ "apple", "pear", "plum", release == "2" and "quince" or nil }) do
    streaming.add({ { name = "tree " .. kind, key = kind, position = { 40 * i, 0, 10 } } })
  end
  streaming.bake(release .. ".world", { previous = release == "2" and "1.world" or nil })
  return
end

streaming.open(release .. ".world")
local dog = entity.spawn({ name = "dog", position = { 70, 0, 5 }, replicated = true, components = { Count = {} } })

if engine.side == "server" then
  net.onJoin(function(peer)
    return peer.avatar or entity.spawn({ name = peer.name, position = { 0, 0, 5 }, components = { Count = {} } })
  end)
  net.on("fell", function(message, peer)
    local felled = peer.avatar.component.get("Count")
    felled.n = felled.n + 1
    streaming.remove(message.tree.id)
    streaming.add({ { name = "stump", position = { 20, 0, 20 } } }, { layer = "'; drop table é" })
    net.tell(dog, "bark")
  end)
  return
end

local function count(e) return e.component.get("Count").n end

entity.find("Player").component.add("StreamingSource", { loadRadius = 200 })
net.onReady(function()
  local me, before = net.avatar(), nil
  engine.onUpdate(function()
    if not before and dog.exists and streaming.isReady({ 80, 0, 10 }, 90) then
      local trees = {}
      for i, tree in ipairs(entity.findAll("tree *")) do trees[i] = tree.key end
      print(("%s at %d has felled %d; %s; %d stumps; %d dog, %d barks"):format(me.name, me.position.x, count(me),
        table.concat(trees, " "), #entity.findAll("stump"), #entity.findAll("dog"), count(dog)))
      before = count(dog)
      me.position = { me.position.x + 10, 0, 5 }
      net.send("fell", { tree = entity.byKey(trees[1]) })
    elseif before and count(dog) > before then
      engine.quit(0)
    end
  end)
end)
