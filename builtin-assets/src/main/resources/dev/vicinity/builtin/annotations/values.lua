---@meta _
-- The values that many calls share. Lengths are in metres. Y is up, and an entity faces along its +Z.

---A vector as it is read back: a copy, so assign it to make a change count.
---@class (exact) vicinity.Vector
---@field x number
---@field y number
---@field z number

---A rotation as it is read back.
---@class (exact) vicinity.Quaternion
---@field x number
---@field y number
---@field z number
---@field w number

---An axis that is left out is 0, or in a scale 1.
---@alias vicinity.Axes { [string]: number, [integer]: number }

---Metres, as `{ x = 1, y = 2, z = 3 }` or `{ 1, 2, 3 }`.
---@alias vicinity.Position vicinity.Vector|vicinity.Axes

---A factor for each axis, or one for all.
---@alias vicinity.Scale vicinity.Vector|vicinity.Axes|number

---Euler degrees, applied about x, z, then y. With a `w`, a quaternion.
---@alias vicinity.Rotation vicinity.Quaternion|vicinity.Axes

---sRGB: `"#rrggbb"`, `"#rrggbbaa"`, or channels from 0 to 1, by name or in order.
---@alias vicinity.Colour string|{ r?: number, g?: number, b?: number, a?: number, [integer]: number }

---What can be stored: a table holds only such values, and no cycle.
---@alias vicinity.Stored boolean|number|string|vicinity.Entity|table

---Cancels the callback.
---@alias vicinity.Cancel fun()

---A model file in the project, or a built-in mesh, which fits in a 1 m cube.
---@alias vicinity.ModelName string
---| "@builtin::meshes.cube"
---| "@builtin::meshes.sphere"
---| "@builtin::meshes.plane"
---| "@builtin::meshes.rock"
---| "@builtin::meshes.tree"
---| "@builtin::meshes.house"
---| "@builtin::meshes.person"

---A WAV or Ogg file in the project, or a built-in sound.
---@alias vicinity.SoundName string
---| "@builtin::sounds.fire"
---| "@builtin::sounds.wind"
---| "@builtin::sounds.door"
---| "@builtin::sounds.step"
---| "@builtin::sounds.chime"

---A `.j3m` file in the project, or matt white.
---@alias vicinity.MaterialName string
---| "@builtin::materials.default"

---Describes an entity without making it.
---@class (exact) vicinity.Record
---@field name? string
---@field position? vicinity.Position Metres from its parent.
---@field rotation? vicinity.Rotation
---@field scale? vicinity.Scale
---@field attributes? table<string, vicinity.Stored> Stored values by name.
---@field components? vicinity.Components A table of fields by type.
---@field key? string Names it for good: a root in the whole world, and a child among its siblings.
---@field onGround? boolean Measures its position's `y` from the terrain.
---@field children? vicinity.Record[]
---@field prefab? string The path of a `.prefab.json` file, of which this is a copy.
---@field overrides? table<string, vicinity.Override|false> A copy's changes to children, by their path of names.
---@field without? string[] What a copy lacks, such as "attributes.paint" or "components.Light".

---What a copy has in place of one child of its prefab.
---@class (exact) vicinity.Override
---@field name? string
---@field key? string
---@field position? vicinity.Position Metres from its parent.
---@field rotation? vicinity.Rotation
---@field scale? vicinity.Scale
---@field onGround? boolean Measures its position's `y` from the terrain.
---@field attributes? table<string, vicinity.Stored> Each takes the place of the prefab's.
---@field components? vicinity.Components Each field takes the place of the prefab's.
---@field without? string[] What it lacks, such as "attributes.paint" or "components.Light".
---@field children? vicinity.Record[] They come after the prefab's.
