---@meta _
-- What the calls of streaming take.

---@alias vicinity.Store "memory"|"vfs"
---@alias vicinity.Granularity "cell"|"group"
---@alias vicinity.Bounds "unit"|"mesh"

---@class (exact) vicinity.Filing
---@field layer? string By default, "default".
---@field store? vicinity.Store Where it waits while released: "vfs" is on disk. By default, the world's.

---@class (exact) vicinity.InLayer
---@field layer? string

---@class (exact) vicinity.SourceOptions
---@field name? string
---@field position? vicinity.Position
---@field loadRadius? number Cells load within this many metres. Nil inherits.
---@field unloadRadius? number Cells are released beyond this many metres. Nil inherits.
---@field enabled? boolean By default, true.
---@field capLayers? boolean Keeps every layer within this source's radii.

---@class (exact) vicinity.LayerSettings
---@field loadRadius? number Its cells load within this many metres. 0 inherits again.
---@field unloadRadius? number Its cells are released beyond this many metres. 0 inherits again.
---@field enabled? boolean

---@class (exact) vicinity.ProxyOptions
---@field granularity? vicinity.Granularity One box for each cell (the default), or for each group.
---@field bounds? vicinity.Bounds Takes an entity for a 1 m cube at its scale (the default), or measures its mesh.
---@field padding? number Metres added on each side.
---@field material? vicinity.MaterialName By default, matt white.
---@field layer? string By default, every layer.
---@field overwrite? boolean Whether to replace what `setProxy` set.

---@class (exact) vicinity.SaveOptions
---@field data? table Stored values, which `restore` returns.
---@field include? vicinity.Entity|vicinity.Entity[] Entities that are not streamed, to save too.

---@class (exact) vicinity.CellQuery
---@field layer? string By default, every layer.
---@field near? vicinity.Position
---@field radius? number Metres around `near`. By default, the world's `loadRadius`.

---@class (exact) vicinity.Settings
---@field cellSize? number Metres across a cell. By default, 64. Changing it files every group again.
---@field loadRadius? number Metres, for sources that name no radius. By default, 120.
---@field unloadRadius? number Metres. It follows `loadRadius` until it is set, and again after 0.
---@field unloadFactor? number The ratio at which an unload radius follows. By default, 1.5.
---@field proxyRadius? number Pins the metres within which proxies stand. 0 undoes both pins.
---@field proxyUnloadRadius? number Pins the metres beyond which proxies go.
---@field budget? integer Entities that one step may raise and release. By default, 256.
---@field budgetMs? number Milliseconds for a step of the frame loop. By default, 2. 0 is no limit.
---@field store? vicinity.Store For calls that name none. By default, "memory".
---@field directory? string The folder, in the project, where "vfs" keeps its file.

---Metres, or "inherit" to hand the radius back.
---@alias vicinity.TunedRadius number|"inherit"

---@class (exact) vicinity.Tuning
---@field version? 1 The format's, as a tuning file has it.
---@field world? vicinity.WorldTuning
---@field layers? table<string, vicinity.LayerTuning> By name.
---@field sources? table<string, vicinity.SourceTuning> By name, for sources that come later too.

---@class (exact) vicinity.WorldTuning
---@field loadRadius? vicinity.TunedRadius
---@field unloadRadius? vicinity.TunedRadius
---@field unloadFactor? number The ratio at which an unload radius follows.
---@field proxyRadius? vicinity.TunedRadius
---@field proxyUnloadRadius? vicinity.TunedRadius
---@field budget? integer Entities that one step may raise and release.
---@field budgetMs? number Milliseconds for a step of the frame loop. 0 is no limit.

---@class (exact) vicinity.LayerTuning
---@field loadRadius? vicinity.TunedRadius
---@field unloadRadius? vicinity.TunedRadius

---@class (exact) vicinity.SourceTuning
---@field loadRadius? vicinity.TunedRadius
---@field unloadRadius? vicinity.TunedRadius
