---@meta _

---Answers questions about the project's art.
---@class vicinity.assets
local assets = {}

---The box around a model, in the pose that its file gives it. One that cannot be loaded is an error.
---@param name string As in a `Model`.
---@return vicinity.ModelBounds
function assets.bounds(name) end

---@class (exact) vicinity.ModelBounds
---@field min vicinity.Vector
---@field max vicinity.Vector

return assets
