---@meta _
-- What the sandbox adds to Lua 5.2's library, and what it keeps of the parts that .luarc.json turns off.

---The project's files.
---@class vicinity.vfs
vfs = {}

---The bytes of a file. A missing file is an error.
---@param path string Relative to the project's folder.
---@return string
function vfs.read(path) end

---Whether there is such a file. A folder does not count.
---@param path string Relative to the project's folder.
---@return boolean
function vfs.exists(path) end

---Values as JSON text.
---@class vicinity.json
json = {}

---A table whose keys are exactly 1 to n becomes an array, and any other an object.
---@param value any
---@return string
function json.encode(value) end

---Strict: no comments and no trailing commas. `null` becomes nil.
---@param text string
---@return any
function json.decode(text) end

---@alias vicinity.ModuleName string
---| "@builtin::assets"
---| "@builtin::systems.culling"
---| "@builtin::systems.navigation"
---| "@builtin::systems.network"
---| "@builtin::systems.spatialStreaming.spatialStreaming"
---| "@builtin::systems.terrainSystem"
---| "@builtin::systems.terrainSystem.package"
---| "@builtin::view"

---Runs a file of the project once, or gives a `@builtin::` module.
---@param name vicinity.ModuleName `"ai.patrol"` is `ai/patrol.lua`, or else `ai/patrol/init.lua`.
---@return unknown
function require(name) end

---How `require` finds and keeps modules.
---@class vicinity.package
package = {}

---What each module returned, by its name. Clear an entry to have that module run again.
---@type table<string, any>
package.loaded = {}

---Functions that make a module, by its name. They come before the project's files.
---@type table<string, function>
package.preload = {}

---The functions that `require` asks in turn.
---@type function[]
package.searchers = {}
package.loaders = package.searchers

---Where in the project `require` looks, with a `?` for the name.
package.path = "?.lua;?/init.lua"
package.cpath = ""
package.config = "/\n;\n?\n!\n-\n"

---The first file of the project that fits, or else nil and those that were tried.
---@param name string
---@param path string
---@param separator? string
---@param replacement? string
---@return string?
---@return string?
function package.searchpath(name, path, separator, replacement) end

---Always fails, since scripts cannot load native code.
---@param library string
---@param name string
---@return nil
---@return string
function package.loadlib(library, name) end

unpack = table.unpack
loadstring = load

---Dates and times.
---@class vicinity.os
os = {}

---The seconds since Lua started.
---@return number
function os.clock() end

---The seconds since 1970: now, or at a date.
---@param date? table With `year`, `month` and `day`, and optionally `hour`, `min`, `sec` and `isdst`.
---@return integer
function os.time(date) end

---A time as text, or with the format `"*t"` as a table.
---@param format? string
---@param time? integer Seconds since 1970. By default, now.
---@return any
function os.date(format, time) end

---The seconds from one time to another.
---@param later integer
---@param earlier integer
---@return number
function os.difftime(later, earlier) end

---The call stack.
---@class vicinity.debug
debug = {}

---A message with the call stack after it.
---@param message? any
---@param level? integer
---@return string
---@overload fun(thread: thread, message?: any, level?: integer): string
function debug.traceback(message, level) end
