---@meta _
-- What the calls of streaming take.

---@alias vicinity.Store "memory"|"vfs"
---@alias vicinity.Granularity "cell"|"group"|"merged"
---@alias vicinity.Bounds "unit"|"mesh"
---@alias vicinity.LayerState "unloaded"|"loaded"|"activated"
---@alias vicinity.Side "client"|"server"
---@alias vicinity.SourceMode "include"|"exclude"
---@alias vicinity.SourceShape "circle"|"frustum"

---@class (exact) vicinity.Filing
---@field layer? string By default, "default".
---@field store? vicinity.Store Where it waits while released: "vfs" is on disk. By default, the world's.

---@class (exact) vicinity.CaptureOptions
---@field layer? string For entities that fit no rule. By default, "default".
---@field store? vicinity.Store Where it waits while released: "vfs" is on disk. By default, the world's.
---@field rules? vicinity.CaptureRule[] The first that an entity fits decides its layer.

---An entity fits it by passing every test that it names. It needs either `layer` or `ignore`.
---@class (exact) vicinity.CaptureRule
---@field match? string A name, in which `*` matches any text and `?` one character.
---@field component? vicinity.ComponentType A type that the entity has.
---@field attribute? string A key whose value is there, and is not false.
---@field minSize? number Metres along the longest side of the box around it and its descendants.
---@field maxSize? number Metres along that side.
---@field layer? string Where it is filed.
---@field ignore? boolean Leaves it alone.

---@class (exact) vicinity.InLayer
---@field layer? string

---@class (exact) vicinity.SourceOptions
---@field name? string
---@field position? vicinity.Position
---@field loadRadius? number Cells load within this many metres. Nil inherits.
---@field unloadRadius? number Cells are released beyond this many metres. Nil inherits.
---@field enabled? boolean By default, true.
---@field capLayers? boolean Keeps every layer within this source's radii.
---@field activateRadius? number Beyond this many metres content is only loaded. Nil inherits.
---@field deactivateRadius? number Active content stays so within this many metres. Nil inherits.
---@field mode? vicinity.SourceMode "exclude" keeps out the cells within its load radius.
---@field layers? string[] The only layers that it bears on. By default, all.
---@field priority? number The cells of a higher one load first. By default, 0.
---@field lookAhead? number Seconds of its own velocity to load ahead, up to 600.
---@field shape? vicinity.SourceShape "frustum" holds what the entity's `Camera` sees.
---@field nearRadius? number Metres within which a frustum holds cells in any direction.

---@class (exact) vicinity.LayerSettings
---@field loadRadius? number Its cells load within this many metres. 0 inherits again.
---@field unloadRadius? number Its cells are released beyond this many metres. 0 inherits again.
---@field enabled? boolean
---@field state? vicinity.LayerState The most that it may be. `enabled` is short for "activated" or "unloaded".
---@field parent? string|false A layer whose state it never exceeds.
---@field activateRadius? number Beyond this many metres its content is only loaded. 0 inherits again.
---@field deactivateRadius? number Its active content stays so within this many metres. 0 inherits again.
---@field cooldown? number|false Seconds that an unwanted cell lingers. False is the world's.
---@field persistent? boolean All of it stands, wherever the sources are.
---@field minRadius? number It is wanted only from this many metres outward.
---@field level? integer Its cells are 2^level times as wide as the world's. From 0 to 20.
---@field cellHeight? number Stacks its cells, each this many metres high. 0 is columns.
---@field zoom? vicinity.Zoom|false Only a source at such a height wants it.
---@field side? vicinity.Side|"both"|false It stands only where `engine.side` is this.
---@field bounds? "cell"|"content" Whether distance is to a cell's square, or to the box around what it holds.

---Metres above y = 0, with both ends included. An end that is left out is open.
---@class (exact) vicinity.Zoom
---@field min? number
---@field max? number

---@class (exact) vicinity.GenerateOptions
---@field seed? integer By default, 0.
---@field area? vicinity.Area|number[] Where it ends, by name or in order. By default, nowhere.

---@class (exact) vicinity.Area
---@field minX number
---@field minZ number
---@field maxX number
---@field maxZ number

---@class (exact) vicinity.ScatterOptions: vicinity.GenerateOptions
---@field record? vicinity.Record What is copied. Its `y` is its height above the ground.
---@field variants? vicinity.Variant[] Several records to copy, in the place of `record`.
---@field density number Copies for each square metre.
---@field scale? number|vicinity.Range|number[] A factor for each copy's size, or the range that it is drawn from.
---@field maxSlope? number Degrees. Steeper ground gets none.
---@field height? vicinity.Range|number[] Lower and higher ground gets none. Either end may be left out.
---@field spacing? number The least distance between two copies, in metres.
---@field mask? string|vicinity.Mask A picture of the density over the `area`: white is all of it, and black none.
---@field avoid? string[] Layers whose content the copies keep clear of.
---@field clearance? number Metres that are left free round what is avoided.
---@field avoidStamps? boolean Leaves the terrain's stamps bare, with their falloffs.

---@class (exact) vicinity.Variant
---@field record vicinity.Record
---@field weight? number Its share of the copies, against the other weights. By default, 1.

---@class (exact) vicinity.Mask
---@field file string A PNG, JPEG or WebP, whose top row lies at the least z.
---@field area? vicinity.Area|number[] What it covers. By default, the scatter's area.

---@class (exact) vicinity.Range
---@field min? number
---@field max? number

---Where the grid's cell 0:0 begins.
---@class (exact) vicinity.GridOrigin
---@field x? number In metres. By default, 0.
---@field z? number In metres. By default, 0.

---Metres after which the map repeats. 0 is never.
---@class (exact) vicinity.Wrap
---@field x? number
---@field z? number

---@class (exact) vicinity.ProxyOptions
---@field granularity? vicinity.Granularity One box for each cell (the default) or each group, or a simplified mesh.
---@field levels? integer Of merged proxies, from 1 (the default) to 8. Each reaches twice as far as the last.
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
---@field gridOrigin? vicinity.GridOrigin Where cell 0:0 begins. Changing it files every group again.
---@field shardSize? integer Cells across the square that one of several servers owns. By default, 16.
---@field loadRadius? number Metres, for sources that name no radius. By default, 120.
---@field unloadRadius? number Metres. It follows `loadRadius` until it is set, and again after 0.
---@field unloadFactor? number The ratio at which an unload radius follows. By default, 1.5.
---@field proxyRadius? number Pins the metres within which proxies stand. 0 undoes both pins.
---@field proxyUnloadRadius? number Pins the metres beyond which proxies go.
---@field budget? integer Entities that one step may raise and release. By default, 256.
---@field budgetMs? number Milliseconds for a step of the frame loop. By default, 2. 0 is no limit.
---@field artCache? integer Bytes of unused art that stay loaded. By default, 64,000,000.
---@field memoryLimit? integer Bytes that standing content and art may take together. By default 0, which is no limit.
---@field uploadBytes? integer Bytes that one frame may send to the graphics card. By default, 4,000,000. 0 is no limit.
---@field store? vicinity.Store For calls that name none. By default, "memory".
---@field directory? string The folder, in the project, where "vfs" keeps its file.
---@field activateRadius? number Beyond this many metres content is only loaded. 0 makes all that stands active.
---@field deactivateRadius? number Metres. It follows `activateRadius` until it is set, and again after 0.
---@field cooldown? number Seconds for which a cell must stay unwanted before it is deactivated or released.
---@field loading? boolean False pauses loading, activating and generating.
---@field unloading? boolean False pauses releasing and deactivating.
---@field wrap? vicinity.Wrap|false Each period is a multiple of every layer's cell side.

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
---@field memoryLimit? integer Bytes that standing content and art may take together. 0 is no limit.
---@field uploadBytes? integer Bytes that one frame may send to the graphics card. 0 is no limit.
---@field activateRadius? vicinity.TunedRadius
---@field deactivateRadius? vicinity.TunedRadius
---@field cooldown? number|"inherit" Seconds.

---@class (exact) vicinity.LayerTuning
---@field loadRadius? vicinity.TunedRadius
---@field unloadRadius? vicinity.TunedRadius
---@field activateRadius? vicinity.TunedRadius
---@field deactivateRadius? vicinity.TunedRadius
---@field cooldown? number|"inherit" Seconds.
---@field minRadius? vicinity.TunedRadius
---@field zoomMin? number|"inherit" The lower end of its zoom, which "inherit" leaves open.
---@field zoomMax? number|"inherit" The upper end.

---@class (exact) vicinity.SourceTuning
---@field loadRadius? vicinity.TunedRadius
---@field unloadRadius? vicinity.TunedRadius
---@field activateRadius? vicinity.TunedRadius
---@field deactivateRadius? vicinity.TunedRadius
---@field lookAhead? number|"inherit" Seconds.
---@field nearRadius? vicinity.TunedRadius
