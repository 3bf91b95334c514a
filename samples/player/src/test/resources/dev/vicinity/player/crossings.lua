-- Groups, trees and avatars run to and fro over three shards. Each tells a partner numbered pings, and is answered.
-- Once there is a file "rest" all stand still, and each process prints what it has whenever that changes.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local net = require("@builtin::systems.network")
local WALKERS, WEST, EAST, BETWEEN_PINGS = 8, 30, 162, 0.5
local resting, updates, partners = vfs.exists("rest"), 0, {}

local function run(e, state, metres)
  local x = e.position.x + state.heading * metres
  if x < WEST or x > EAST then state.heading = x < WEST and 1 or -1 end
  e.position = { math.max(WEST, math.min(EAST, x)), 0, e.position.z }
end

local function ping(runner)
  runner.sent = runner.sent + 1
  net.tell(partners[runner.partner], "ping", { from = runner.entity, number = runner.sent })
end

component.define("Runner", {
  side = "server",
  fields = { partner = "", speed = 0, heading = 1, due = 0, sent = 0, answered = 0, sum = 0, heard = 0 },
  update = function(self, dt)
    updates = updates + 1
    if resting or self.speed == 0 then return end
    run(self.entity, self, self.speed * math.min(dt, 0.1))
    self.due = self.due - dt
    if self.due <= 0 then
      self.due = BETWEEN_PINGS
      ping(self)
    end
  end,
  told = function(self, name, message)
    if name == "ping" then
      self.heard = self.heard + 1
      net.tell(message.from, "answer", { number = message.number })
    else
      self.answered, self.sum = self.answered + 1, self.sum + message.number
    end
  end,
})

local function runner(name, x, speed, partner)
  return { name = name, position = { x, 0, 32 }, children = { { name = "load" } },
           components = { Runner = { speed = speed, partner = partner } } }
end

streaming.configure({ cellSize = 32, shardSize = 2 })
if engine.args[1] == "bake" then
  -- The bell never stands.
  local records = { runner("bell", 5000, 0, "") }
  for i = 1, WALKERS do
    records[i + 1] = runner("walker" .. i, WEST + 15 * i, 50 + 3 * i, i < WALKERS and "walker" .. i + 1 or "wolf1")
  end
  for _, record in ipairs(records) do record.key = record.name end
  streaming.add(records)
  streaming.bake("crossings.world")
  return
end

streaming.open("crossings.world")
for i, partner in ipairs({ "wolf2", "bell" }) do
  local record = runner("wolf" .. i, 50 * i, 60 + i, partner)
  record.replicated = true
  partners[record.name] = entity.spawn(record)
end
partners.bell = entity.byKey("bell")
for i = 1, WALKERS do partners["walker" .. i] = entity.byKey("walker" .. i) end

local shown, lookedAt = nil, 0
engine.onUpdate(function()
  if engine.time() - lookedAt < 0.2 then return end
  lookedAt = engine.time()
  resting = vfs.exists("rest")
  if not resting then
    shown = nil
    return
  end
  local lines = {}
  for i, e in ipairs(entity.with("Runner")) do
    local r = e.component.get("Runner")
    lines[i] = ("%s,%d,%.2f,%d,%s,%d,%d,%d,%d"):format(
      e.name, e.id, e.position.x, #e.children, r.partner, r.sent, r.answered, r.sum, r.heard)
  end
  local view = table.concat(lines, " ")
  if view == shown then return end
  shown = view
  print("view " .. view)
  for i = 1, engine.side == "server" and WALKERS or 0 do
    assert(entity.byKey("walker" .. i) == partners["walker" .. i], "a key is lost")
  end
end)

if engine.side == "server" then
  streaming.addSource({ position = { 96, 0, 32 }, loadRadius = 100 })
  net.onJoin(function(peer)
    return peer.avatar or entity.spawn(runner(peer.name, 40, 0, peer.name == "ann" and "walker1" or "bell"))
  end)
  net.on("ping", function(_, peer) ping(peer.avatar.component.get("Runner")) end)
  for _, event in ipairs({ "handedOver", "received" }) do
    net.on(event, function() print(event) end)
  end
  local frames, updatesBefore = 0, 0
  engine.onUpdate(function()
    frames = net.stats().suspended and frames + 1 or 0
    if frames == 1 then updatesBefore = updates end
    if frames == 11 then print(("suspended for 10 frames, with %d updates"):format(updates - updatesBefore)) end
  end)
  return
end

entity.find("Player").component.add("StreamingSource", { loadRadius = 170 })
net.onReady(function()
  print("ready")
  local state, due = { heading = 1 }, 0
  engine.onUpdate(function(dt)
    local avatar = net.avatar()
    if resting or not avatar then return end
    run(avatar, state, 45 * math.min(dt, 0.1))
    due = due - dt
    if due <= 0 then
      due = BETWEEN_PINGS
      net.send("ping")
    end
  end)
end)
