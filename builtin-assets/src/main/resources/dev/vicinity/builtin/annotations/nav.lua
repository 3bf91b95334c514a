---@meta _

---A navigation mesh that follows the sources.
---@class vicinity.nav
local nav = {}

---Turns the mesh on, for one size of walker. What is left out has its default, whatever an earlier call said.
---@param settings? vicinity.NavSettings
function nav.configure(settings) end

---The corners of the shortest way, and where it ends. There are none if `from` is not near the mesh.
---@param from vicinity.Position
---@param to vicinity.Position
---@return vicinity.Vector[] corners
---@return "complete"|"partial"|"blocked" result At the target, where the tiles end, or as near as can be reached.
function nav.path(from, to) end

---The nearest point of the mesh. Nil if there is none within a tile's side, or if the position's tile is not loaded.
---@param position vicinity.Position
---@return vicinity.Vector?
function nav.nearest(position) end

---Whether the tile of a position is loaded.
---@param position vicinity.Position
---@return boolean
function nav.isReady(position) end

---How many tiles there are, and where they came from.
---@return vicinity.NavStats
function nav.stats() end

---@class (exact) vicinity.NavAgent: vicinity.Builtin
---@field target? vicinity.Position|vicinity.Entity Where it walks to. With no `y`, on the ground. Nil once it is there.
---@field speed? number Metres a second, across the ground. By default, 3.
---@field state? "idle"|"walking"|"waiting"|"blocked" The agent sets it.

---@class (exact) vicinity.NavSettings
---@field radius? number Metres kept from walls and drops. By default, 0.4.
---@field height? number Metres of headroom. By default, 1.8.
---@field step? number The highest step, in metres. By default, 0.35.
---@field slope? number The steepest slope, in degrees. By default, 45.
---@field loadRadius? number Metres. Nil or 0 follows each source.

---@class (exact) vicinity.NavStats
---@field tiles integer Those that are loaded.
---@field pending integer Tiles that are wanted and not yet made, or that may be out of date.
---@field failed integer Tiles that could not be made, and will be tried again.
---@field polygons integer
---@field bytes integer About what the tiles take of the heap.
---@field made integer How many times a tile has been made.
---@field read integer How many times a tile has come from the world file instead.

return nav
