---@meta _
-- What the calls of streaming give back.

---@alias vicinity.CellState "released"|"loading"|"resident"|"releasing"|"failed"
---@alias vicinity.Kind "loaded"|"released"|"failed"|"activated"|"deactivated"
---@alias vicinity.Origin "layer"|"source"|"world"

---A handle to a source that is no entity. Its fields can be written.
---@class (exact) vicinity.Source: vicinity.SourceOptions
---@field name string
---@field position vicinity.Position It reads as a copy, with `x`, `y` and `z`.
---@field remove fun() Takes the source away.

---@class vicinity.Added
---@field groups integer
---@field entities integer Descendants included.
---@field ids integer[] The roots' ids, in the order of the records.

---@class vicinity.Captured
---@field groups integer
---@field entities integer Descendants included.
---@field refused integer Groups with a replicated member.
---@field skipped integer Entities already in that layer, under another that was listed, part of a proxy, or ignored.

---@class vicinity.Location
---@field key string The cell in which the group is filed.
---@field layer string
---@field position vicinity.Vector Its root's, in metres.
---@field standing boolean

---@class vicinity.SourceInfo
---@field name string
---@field position vicinity.Vector
---@field loadRadius number Metres within which cells load.
---@field unloadRadius number Metres beyond which cells are released.
---@field proxyRadius number Metres within which proxies stand.
---@field proxyUnloadRadius number Metres beyond which proxies go.
---@field enabled boolean
---@field capLayers boolean Whether it keeps every layer within its radii.
---@field entity? vicinity.Entity The entity, if the source is a `StreamingSource`.
---@field activateRadius? number Metres, or nil if all that it loads is active.
---@field deactivateRadius? number Metres, or nil if all that it loads is active.
---@field mode vicinity.SourceMode
---@field layers? string[] Nil for all.
---@field priority number
---@field lookAhead number Seconds.
---@field shape vicinity.SourceShape
---@field memoryRadius? number Metres to its nearest cell that `memoryLimit` has cut, or nil if there is none.
---@field nearRadius number Metres.

---@class vicinity.LayerInfo
---@field name string
---@field loadRadius? number Metres, or nil if it inherits.
---@field unloadRadius? number Metres, or nil if it inherits.
---@field enabled boolean
---@field cells integer Cells that hold a group.
---@field groups integer Standing or not.
---@field entities integer Standing or not.
---@field state vicinity.LayerState Its own.
---@field effectiveState vicinity.LayerState Its own, held down by its ancestors' and by its side.
---@field parent? string
---@field activateRadius? number Metres, or nil if it inherits.
---@field deactivateRadius? number Metres, or nil if it inherits.
---@field cooldown? number Seconds, or nil if it inherits.
---@field persistent boolean
---@field minRadius number Metres.
---@field level integer
---@field cellHeight number Metres, or 0 for columns.
---@field zoom? vicinity.Zoom
---@field side? vicinity.Side Nil for both.
---@field bounds "cell"|"content"

---A cell for a generator to fill.
---@class vicinity.Plot
---@field key string
---@field minX number
---@field minZ number
---@field size number Metres across.
---@field random fun(): number From 0 up to 1: the same numbers for the same seed, layer and key.

---@class vicinity.Derived
---@field cells integer Cells with a derived proxy.
---@field records integer Their boxes or meshes, and those of the levels above.

---@class vicinity.ProxyInfo
---@field key string Its cell, or above level 0 its block.
---@field layer string
---@field level integer It stands for 2^level cells on a side.
---@field derived boolean False if `setProxy` set it.
---@field records integer The records that it is made of.
---@field entities integer The entities of it that stand.

---@class vicinity.Baked
---@field contentHash string
---@field cells integer
---@field entities integer
---@field bytes integer The size of the file.
---@field kept integer Entities that have their ids from `previous`. Without one, this and the next three are 0.
---@field added integer Entities that have new ids.
---@field removed integer Entities of `previous` that are no more.
---@field doubtful integer Those of the added that may well be some of the removed.
---@field doubts vicinity.Doubt[] The first thousand of those, without their descendants.

---@class vicinity.Doubt
---@field name string
---@field key? string
---@field path string The names from its root down, parted by slashes.
---@field layer string
---@field position vicinity.Vector In the world.

---@class vicinity.SaveInfo
---@field data? table
---@field contentHash? string That of the world it was made in.
---@field fits boolean Whether `restore` would accept it now.
---@field patched boolean Whether it is of an earlier release of the open world.
---@field reason? string Why it does not fit.

---@class vicinity.PatchReport
---@field from string The hash of the save's world.
---@field to string The hash of the open world.
---@field conflicts vicinity.Conflict[] The properties that both the player and the patch changed.
---@field dropped vicinity.Record[] What the player had changed and the patch has taken away.

---@class vicinity.Conflict
---@field entity vicinity.Entity
---@field name string
---@field property string Such as `"position"`, `"attributes.open"` or `"components.Door.locked"`.
---@field saved any The player's value.
---@field patched any The patch's value.

---@class vicinity.CellInfo
---@field key string
---@field layer string
---@field state vicinity.CellState
---@field groups integer Standing or not.
---@field entities integer Standing or not.
---@field bytes integer The groups' encoded size.
---@field active boolean Whether all its groups are active.

---@class vicinity.CellEvent
---@field kind vicinity.Kind
---@field key string
---@field layer string
---@field bounds vicinity.Square
---@field cause? string Why it failed.

---A cell's extent on the ground, in metres.
---@class vicinity.Square
---@field minX number
---@field minZ number
---@field maxX number
---@field maxZ number

---@class vicinity.Explanation
---@field state vicinity.CellState
---@field reason string A code that does not change between releases, such as "too-far".
---@field text string One sentence, for people.
---@field key? string The cell's. Nil for an entity that is in none.
---@field layer? string The cell's. Nil for an entity that is in none.
---@field sources vicinity.ExplainedSource[] The enabled ones, starting with that which comes closest to holding it.
---@field active boolean Whether all of the cell stands, and is drawn and updated.

---@class vicinity.ExplainedSource
---@field name string
---@field distance number Metres from the cell.
---@field loadRadius number Metres, in the cell's layer.
---@field unloadRadius number Metres, in the cell's layer.
---@field radiiFrom vicinity.Origin Whose radii those are.
---@field activateRadius? number Metres, in the cell's layer. Nil where all that stands is active.
---@field deactivateRadius? number Metres, in the cell's layer. Nil where all that stands is active.

---@class vicinity.Finding
---@field code string It does not change between releases.
---@field text string What is wrong, and what to do.

---@class vicinity.Config
---@field cellSize number Metres across a cell.
---@field gridOrigin vicinity.GridOrigin Where cell 0:0 begins.
---@field shardSize integer Cells across the square that one of several servers owns.
---@field loadRadius number Metres, for sources that name no radius.
---@field unloadRadius number Metres, for sources that name no radius.
---@field unloadFactor number The ratio at which an unload radius follows.
---@field proxyRadius number Metres within which proxies stand.
---@field proxyUnloadRadius number Metres beyond which proxies go.
---@field budget integer Entities that one step may raise and release.
---@field budgetMs number Milliseconds for a step of the frame loop. 0 is no limit.
---@field artCache integer Bytes of unused art that stay loaded.
---@field memoryLimit integer Bytes that standing content and art may take together. 0 is no limit.
---@field uploadBytes integer Bytes that one frame may send to the graphics card. 0 is no limit.
---@field store vicinity.Store For calls that name none.
---@field directory string Where "vfs" keeps its file.
---@field activateRadius? number Metres, or nil if all that stands is active.
---@field deactivateRadius? number Metres, or nil if all that stands is active.
---@field cooldown number Seconds that an unwanted cell lingers.
---@field loading boolean False while loading is paused.
---@field unloading boolean False while releasing is paused.
---@field wrap? vicinity.Wrap

---Proxies are counted apart from content.
---@class vicinity.Stats
---@field cells integer Cells that hold a group, in each layer.
---@field cellsResident integer Cells that are resident.
---@field groups integer All groups.
---@field groupsResident integer Groups that stand.
---@field entitiesTotal integer Entities in all groups.
---@field entitiesResident integer Entities in groups that stand.
---@field entitiesActive integer Those of them that are active.
---@field bytesArt integer The meshes, textures and shapes that are loaded, as decoded, the cache included.
---@field models integer The distinct models among them.
---@field bytesStored integer The size of all groups when last encoded.
---@field bytesResident integer The size of those that stand.
---@field proxies integer All proxies.
---@field proxiesResident integer Proxies that stand.
---@field entitiesProxy integer Entities in proxies that stand.
---@field bytesProxy integer The encoded size of all proxies.
---@field sources integer
---@field pending integer Cells with work due.
---@field failed integer Cells that could not be read.
---@field spawned integer Entities of groups that steps have raised so far.
---@field released integer Entities of groups that steps have released so far.
