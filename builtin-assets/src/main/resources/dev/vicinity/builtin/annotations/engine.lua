---@meta _

---Frames, time and the run.
---@class vicinity.engine
engine = {}

---The strings after `--` on the command line.
---@type string[]
engine.args = {}

---What `--side` says. The other side's layers are unloaded.
---@type vicinity.Side
engine.side = "client"

---Calls a function in every frame, with the frame's length in seconds.
---@param fn fun(dt: number)
---@return vicinity.Cancel
function engine.onUpdate(fn) end

---Runs frames now, without drawing them. Not for callbacks.
---@param n? integer How many. By default, 1.
---@param dt? number Seconds for each. By default, 1/60.
function engine.step(n, dt) end

---The seconds that all frames so far add up to.
---@return number
function engine.time() end

---Ends the run. No more Lua runs.
---@param code? integer The exit status, from 0 (the default) to 255.
function engine.quit(code) end

---The keyboard and the mouse.
---@class vicinity.input
input = {}

---A letter, a digit, or the name of another of jME's `KeyInput` constants without `KEY_`.
---@alias vicinity.Key string|"space"|"enter"|"tab"|"shift"|"ctrl"|"alt"|"up"|"down"|"left"|"right"

---Whether a key is held. Headless, none ever is.
---@param key vicinity.Key
---@return boolean
function input.isDown(key) end

---Calls a function once for each frame in which a key was pressed.
---@param key vicinity.Key
---@param fn fun()
---@return vicinity.Cancel
function input.onKey(key, fn) end

---@class vicinity.Mouse
---@field x number Pixels from the window's left edge.
---@field y number Pixels from its top.
---@field dx number How far it moved to the right since the last frame.
---@field dy number How far it moved down.
---@field wheel number Notches that the wheel turned away from the user since the last frame.
---@field left boolean
---@field right boolean
---@field middle boolean

---The pointer's place, motion and buttons. Headless, it rests in the middle.
---@return vicinity.Mouse
function input.mouse() end

---Calls a function when a button is let go where it was pressed, outside the tuning panel.
---@param fn fun(x: number, y: number, button: "left"|"right"|"middle")
---@return vicinity.Cancel
function input.onClick(fn) end

---With false, the keys and the mouse no longer move the player, and Escape no longer quits.
---@param on boolean
function input.setDefaultControls(on) end

---Lines on standard error.
---@class vicinity.log
log = {}

---Writes its arguments as one line.
---@param ... any
function log.info(...) end

---Writes its arguments as one line, marked as a warning.
---@param ... any
function log.warn(...) end

---Writes its arguments as one line, marked as an error. The exit status does not change.
---@param ... any
function log.error(...) end
