---@meta _

---One world for many players. A server and its clients run the same script.
---@class vicinity.net
local net = {}

---What this run is: started by `vicinity serve`, started with `--connect`, or neither.
---@return "server"|"client"|"alone"
function net.role() end

---Decides who may join a server. It takes the place of an earlier function. With none, anyone may, under any name.
---@param fn fun(peer: vicinity.Peer): vicinity.Entity?, string? Returns the avatar, or nil and a reason.
function net.onJoin(fn) end

---Calls a function on a server when a player leaves, while the avatar still stands.
---@param fn fun(peer: vicinity.Peer, reason: string)
---@return vicinity.Cancel
function net.onLeave(fn) end

---Judges each move that a client makes of its avatar. It takes the place of an earlier function.
---@param fn fun(peer: vicinity.Peer, position: vicinity.Vector): boolean|vicinity.Position|nil False refuses it.
function net.onMove(fn) end

---Calls a function on a client once it has its avatar, and what has changed around that.
---@param fn fun()
---@return vicinity.Cancel
function net.onReady(fn) end

---Calls a function on a client that is refused or loses its connection. With none, the run ends with status 1.
---@param fn fun(reason: string)
---@return vicinity.Cancel
function net.onLost(fn) end

---Has a client whose connection is lost join its first server anew.
function net.reconnect() end

---Calls a function with each message of a name, or with each event of shards.
---@param name string|vicinity.ShardEventName
---@param fn fun(message: table, peer: vicinity.Peer) A client gets no `peer`.
---@return vicinity.Cancel
function net.on(name, fn) end

---Sends a message from a client to the server that has its avatar. It arrives once, and in order.
---@param name string
---@param message? table Stored values.
function net.send(name, message) end

---Sends a message from a server to every player, on the other servers too.
---@param name string
---@param message? table Stored values.
function net.broadcast(name, message) end

---Runs the `told` hooks of an entity, whichever server has it, and whether it stands or not. A client cannot.
---@param e vicinity.Entity|integer
---@param name string
---@param message? table Stored values.
function net.tell(e, name, message) end

---Makes an entity replicated, and has it exist on every client. False gives it the usual radii again.
---@param e vicinity.Entity
---@param always boolean
function net.setAlwaysRelevant(e, always) end

---The players whose avatars this server has, in the order in which they came.
---@return vicinity.Peer[]
function net.peers() end

---A client's own avatar. Nil until it has joined.
---@return vicinity.Entity?
function net.avatar() end

---The shards that any server has had, as this server last heard. Empty with no database.
---@return vicinity.ShardInfo[]
function net.shards() end

---The connections, and what has gone over them.
---@return vicinity.NetStats
function net.stats() end

---A player, as a server sees it.
---@class vicinity.Peer
---@field name string What its client gave as `--name`. Nothing proves it but your check of the token.
---@field token? string What its client gave as `--token`.
---@field address string Where it connects from.
---@field avatar? vicinity.Entity In `onJoin`, the one that was kept under its name, if any.
---@field send fun(name: string, message: table?) Sends it a message.
---@field kick fun(reason: string?) Ends its connection. Its `onLost` gets the reason.

---@alias vicinity.ShardEventName "shardGained"|"shardLost"|"handedOver"|"received"

---@class vicinity.ShardEvent
---@field shard string The key of the shard that was gained or lost, or that the entity has entered.
---@field entity? vicinity.Entity The root that was handed over or received.
---@field server? string The name of the other server, if it is known.
---@field peer? vicinity.Peer The player whose avatar was received.

---@class (exact) vicinity.ShardInfo
---@field key string Its indices, as in "1:0".
---@field owner? string The name of its server.
---@field fence integer A number that rises with each new owner.

---@class (exact) vicinity.NetStats
---@field connections integer Of a server, its players and those who look in from other servers. Of a client, servers.
---@field bytesSent integer
---@field bytesReceived integer
---@field suspended boolean Whether a server has stopped its game, since it cannot prove that its shards are its own.
---@field checkpointing boolean Whether a checkpoint is being written.

return net
