---@meta _

---The window. Headless, it shows nothing, and answers as a window of 1280 by 720 would.
---@class vicinity.view
local view = {}

---Shows lines of text in the top left corner.
---@param text string `""` hides them.
function view.setText(text) end

---Fades the scene into the sky.
---@param distance number The metres at which nothing shows any more. 0 is no fog.
function view.setFog(distance) end

---@class (exact) vicinity.Sun
---@field direction? vicinity.Position The way that its light travels.
---@field color? vicinity.Colour
---@field intensity? number 0 is no sun. It starts at 0.72.

---Changes the sun. What is left out stays as it was.
---@param sun vicinity.Sun
function view.setSun(sun) end

---Sets the light that comes from all around.
---@param color vicinity.Colour
function view.setAmbient(color) end

---@class (exact) vicinity.Sky
---@field top? vicinity.Colour
---@field horizon? vicinity.Colour The fog's colour too.

---Changes the sky. What is left out stays as it was.
---@param sky vicinity.Sky
function view.setSky(sky) end

---Has the sun cast shadows.
---@param distance number The metres from the camera at which they end. 0 is none.
function view.setShadows(distance) end

---@class vicinity.WindowSize
---@field width integer
---@field height integer

---The window's size in pixels.
---@return vicinity.WindowSize
function view.size() end

---The ends of the ray under a pixel, or with no arguments under the pointer.
---@param x? number From the left.
---@param y? number From the top.
---@return vicinity.Vector from On the camera's near plane.
---@return vicinity.Vector to On its far plane.
function view.ray(x, y) end

return view
