---@meta _

---The landscape of the world's `TerrainStream` component.
---@class vicinity.terrain
local terrain = {}

---The height of the ground, loaded or not. Nil off the landscape, and in a hole.
---@param x number
---@param z number
---@return number?
function terrain.heightAt(x, z) end

---The unit vector that points straight out of the ground. Nil off the landscape, and in a hole.
---@param x number
---@param z number
---@return vicinity.Vector?
function terrain.normalAt(x, z) end

---Whether the ground under a position is solid. True too where there is none.
---@param position vicinity.Position
---@return boolean
function terrain.isReady(position) end

---How much of the terrain stands.
---@return vicinity.TerrainStats
function terrain.stats() end

---Levels a disc or a rectangle, after all the stamps so far.
---@param options vicinity.FlattenOptions
---@return vicinity.StampHandle
function terrain.flatten(options) end

---Lays a smooth bed through some points, level from side to side.
---@param options vicinity.RoadOptions
---@return vicinity.StampHandle
function terrain.road(options) end

---Takes the ground away within a disc or a rectangle.
---@param options vicinity.HoleOptions
---@return vicinity.StampHandle
function terrain.hole(options) end

---All the stamps, the world file's too, in the order in which they apply.
---@return vicinity.StampHandle[]
function terrain.stamps() end

---@class (exact) vicinity.FlattenOptions
---@field position vicinity.Position Its middle. The y plays no part.
---@field radius? number Metres. Give this or a size.
---@field size? number|vicinity.Position The sides of a rectangle, along x and z.
---@field rotation? number Degrees about the y axis.
---@field height? number By default, the ground's at its middle.
---@field falloff? number The width of its bank, in metres. By default, 8.
---@field color? vicinity.Colour

---@class (exact) vicinity.RoadOptions
---@field points vicinity.Position[] Two or more. One with no y takes the ground's.
---@field width? number Metres. By default, 6.
---@field falloff? number The width of each bank, in metres. By default, 6.
---@field color? vicinity.Colour

---@class (exact) vicinity.HoleOptions
---@field position vicinity.Position Its middle. The y plays no part.
---@field radius? number Metres. Give this or a size.
---@field size? number|vicinity.Position The sides of a rectangle, along x and z.
---@field rotation? number Degrees about the y axis.

---A stamp. It has the fields that its kind takes, and setting one reshapes the ground.
---@class (exact) vicinity.StampHandle
---@field id string What files know it by. Read-only.
---@field kind "flatten"|"road"|"hole" Read-only.
---@field exists boolean Read-only.
---@field position vicinity.Position
---@field radius? number
---@field size? number|vicinity.Position
---@field rotation number
---@field height? number
---@field points vicinity.Position[]
---@field width number
---@field falloff number
---@field color? vicinity.Colour
---@field remove fun(): boolean Gives the ground back its shape. False if the stamp was gone already.

---@class (exact) vicinity.TerrainStats
---@field tiles integer Those that are solid, and those that are built to be drawn.
---@field tilesSolid integer
---@field pending integer Tiles that are wanted and not yet built.
---@field bytes integer The size of the tiles' heights and vertices.

---@class (exact) vicinity.TerrainStream: vicinity.Builtin
---@field size? number The side of the landscape, in metres. By default, 16384. 0 is endless, but not for a heightmap.
---@field noise? vicinity.Noise With neither this nor a heightmap, it is flat.
---@field heightmap? vicinity.Heightmap
---@field tileSize? number The side of a tile, in metres. By default, 128.
---@field resolution? integer Samples along a tile's side. By default, 65.
---@field drawRadius? number Metres. Nil or 0 follows the far field.
---@field collisionRadius? number Metres. Nil or 0 follows each source.
---@field material? vicinity.MaterialName By default, coloured by height and slope.
---@field uv? "tile"|"landscape" What the texture coordinates of a `material` span once. By default, each tile.
---@field budget? integer Tiles that one step may bring and take. By default, 16.
---@field budgetMs? number Milliseconds for that, in the frame loop. By default, 1. 0 is no limit.

---@class (exact) vicinity.Noise
---@field seed? integer By default, 0.
---@field amplitude? number The most metres above or below the entity. By default, 100.
---@field wavelength? number The width of the largest hills, in metres. By default, 1000.
---@field octaves? integer Levels of ever finer detail. By default, 5.

---@class (exact) vicinity.Heightmap
---@field file string A `.png`, `.r16` or `.raw` file in the project.
---@field minHeight? number Metres for the least value that a sample can hold. By default, 0.
---@field maxHeight? number Metres for the greatest. By default, 100.
---@field width? integer Samples in a row, for a raw file that is not square.

return terrain
