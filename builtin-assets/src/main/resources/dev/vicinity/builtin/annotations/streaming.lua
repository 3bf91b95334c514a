---@meta _

---Keeps in the scene only what is near a source.
---@class vicinity.streaming
local streaming = {}

---Stores a group for each record, and spawns none.
---@param records vicinity.Record[]
---@param options? vicinity.Filing
---@return vicinity.Added
function streaming.add(records, options) end

---Hands standing entities to streaming, each with its descendants as a group.
---@param entities vicinity.Entity|vicinity.Entity[]
---@param options? vicinity.CaptureOptions
---@return vicinity.Captured
function streaming.capture(entities, options) end

---Takes standing groups out of streaming, and leaves their entities. Returns how many.
---@param entities vicinity.Entity|vicinity.Entity[]
---@return integer
function streaming.detach(entities) end

---Drops the group with that root, destroying it if it stands. Returns whether there was one.
---@param id integer|vicinity.Entity
---@return boolean
function streaming.remove(id) end

---Drops every group, proxy and generator of a layer, or of all layers. Radii stay.
---@param options? vicinity.InLayer
function streaming.clear(options) end

---Changes an entity even if its group is released, and stores the change. No hook runs.
---@param e integer|vicinity.Entity
---@param fn fun(e: vicinity.Entity)
function streaming.edit(e, fn) end

---Where the group with that root is, or nil. It may wait for the disk.
---@param id integer|vicinity.Entity
---@return vicinity.Location?
function streaming.locate(id) end

---Adds a source that is no entity.
---@param options vicinity.SourceOptions
---@return vicinity.Source
function streaming.addSource(options) end

---Asks a function for sources in every step.
---@param fn fun(): vicinity.SourceOptions[]?
---@return vicinity.Cancel
function streaming.addSourceProvider(fn) end

---Every source, with the radii in force.
---@return vicinity.SourceInfo[]
function streaming.sources() end

---Changes the settings of a layer that are given.
---@param name string
---@param settings vicinity.LayerSettings
function streaming.setLayer(name, settings) end

---Unloads one layer and activates another. In each cell they change places in one step.
---@param from string
---@param to string
function streaming.swapLayers(from, to) end

---Has a function make each cell of a layer when a source nears it. Its records are in world space.
---@param layer string
---@param fn fun(cell: vicinity.Plot): vicinity.Record[]?
---@param options? vicinity.GenerateOptions
function streaming.generate(layer, fn, options) end

---Gives a layer a generator that strews copies of a record, on the ground where there is one.
---@param layer string
---@param options vicinity.ScatterOptions
function streaming.scatter(layer, options) end

---Every layer, by name.
---@return vicinity.LayerInfo[]
function streaming.layers() end

---Gives cells boxes as proxies, from now on. It blocks while it reads the whole store.
---@param options? vicinity.ProxyOptions
---@return vicinity.Derived
function streaming.deriveProxies(options) end

---Gives a cell, even an empty one, a proxy.
---@param key string A cell's key, as `cellAt` gives it.
---@param records? vicinity.Record[] In world space. Nil is no proxy.
---@param options? vicinity.InLayer
function streaming.setProxy(key, records, options) end

---Every proxy.
---@return vicinity.ProxyInfo[]
function streaming.proxies() end

---@class vicinity.BakeOptions
---@field previous? string The world file of the last release. Entities keep their ids, so its saves go on working.
---@field navigation? boolean Whether the file holds the tiles of the navigation mesh. By default, if navigation is on.

---Writes all content as a world file.
---@param path string
---@param options? vicinity.BakeOptions
---@return vicinity.Baked
function streaming.bake(path, options) end

---Streams from a world file, or from an exported folder, which is baked each time.
---@param path string
function streaming.open(path) end

---Empties the store and lets go of the world file. With none open it does nothing.
function streaming.close() end

---The open world's hash, or nil.
---@return string?
function streaming.contentHash() end

---Writes what differs from the open world.
---@param path string
---@param options? vicinity.SaveOptions
function streaming.save(path, options) end

---Puts the store back to a save. Returns the save's `data`, or nil, and a report if the save is of an earlier release.
---@param path string
---@return table?
---@return vicinity.PatchReport?
function streaming.restore(path) end

---Reads what a menu of slots needs of a save, and changes nothing.
---@param path string
---@return vicinity.SaveInfo
function streaming.inspect(path) end

---Takes one step within the budget. No update runs and no time passes. Not for callbacks.
function streaming.step() end

---Steps until nothing is due. Not for callbacks.
function streaming.flush() end

---Whether all stands that a source there would load, and the ground there is solid. It loads nothing itself.
---@param position vicinity.Position
---@param radius? number Metres. By default, the world's `loadRadius`.
---@return boolean
function streaming.isReady(position, radius) end

---Calls a function after a step in which a cell was loaded, activated, deactivated or released, or failed.
---@param event vicinity.Kind
---@param fn fun(cell: vicinity.CellEvent)
---@overload fun(event: vicinity.ShardEventName, fn: fun(event: vicinity.ShardEvent)): vicinity.Cancel
---@return vicinity.Cancel
function streaming.on(event, fn) end

---The cells that hold a group.
---@param query? vicinity.CellQuery
---@return vicinity.CellInfo[]
function streaming.cells(query) end

---The key of the cell at a position.
---@param position vicinity.Position
---@param layer? string
---@return string
function streaming.cellAt(position, layer) end

---The counts, cheap enough for every frame.
---@return vicinity.Stats
function streaming.stats() end

---Why a cell or an entity stands or does not. It may wait for the disk.
---@param subject string|integer|vicinity.Entity A cell's key, or an entity, its id or its key.
---@param options? vicinity.InLayer The layer of a key.
---@return vicinity.Explanation
function streaming.explain(subject, options) end

---What is probably wrong with the world. It is empty if nothing is.
---@return vicinity.Finding[]
function streaming.diagnose() end

---Puts a tuning in force, whole or not at all.
---@param tuning vicinity.Tuning|string A table, or the path of a tuning file.
function streaming.applyTuning(tuning) end

---Changes the settings that are given, and returns all that are in force.
---@param settings vicinity.Settings|vicinity.Config
---@return vicinity.Config
function streaming.configure(settings) end

---The settings in force.
---@return vicinity.Config
function streaming.config() end

return streaming
