---@meta _

---The window. Headless, its calls do nothing.
---@class vicinity.view
local view = {}

---Shows lines of text in the top left corner.
---@param text string `""` hides them.
function view.setText(text) end

---Fades the scene into the sky.
---@param distance number The metres at which nothing shows any more. 0 is no fog.
function view.setFog(distance) end

return view
