---@meta _

---Tells of entities with a `Cullable` as they leave the camera's view and come back.
---@class vicinity.culling
local culling = {}

---Calls back before a frame's updates, with all that changed in that way.
---@param kind "visible"|"invisible"
---@param fn fun(entities: vicinity.Entity[])
---@return fun() cancel
function culling.on(kind, fn) end

---Those still standing whose visibility has changed since the last call, each once.
---@return vicinity.Entity[]
function culling.changes() end

---@class (exact) vicinity.Cullable: vicinity.Builtin
---@field margin? number Metres added to every side of the box around its meshes and its descendants'.

return culling
