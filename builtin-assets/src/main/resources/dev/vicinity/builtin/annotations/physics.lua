---@meta _

---Asks about what collides.
---@class vicinity.physics
physics = {}

---The first collider, body or solid tile between two places, or nil.
---@param from vicinity.Position
---@param to vicinity.Position
---@param options? vicinity.RaycastOptions
---@return vicinity.RayHit?
function physics.raycast(from, to, options) end

---@class (exact) vicinity.RaycastOptions
---@field ignore? vicinity.Entity|vicinity.Entity[] The ray passes through these and their descendants.

---@class (exact) vicinity.RayHit
---@field position vicinity.Vector
---@field normal vicinity.Vector A unit vector out of the surface.
---@field entity vicinity.Entity For a tile, the terrain's.

---@class (exact) vicinity.Collider: vicinity.Builtin
---@field shape? "box"|"sphere"|"capsule"|"bounds"|"mesh" By default, a box. The first three fill the 1 m cube.
---@field size? vicinity.Position Of the box that the shape fills, before the scale. An axis left out is unchanged.
---@field offset? vicinity.Position Moves the shape in the entity's own space, before the scale.

---@class (exact) vicinity.Trigger: vicinity.Builtin
---@field shape? "box"|"sphere"|"capsule"|"bounds"|"mesh" By default, a box. A mesh counts as the hull around it.
---@field size? vicinity.Position Of the box that the shape fills, before the scale. An axis left out is unchanged.
---@field offset? vicinity.Position Moves the shape in the entity's own space, before the scale.

---@alias vicinity.LeftReason "moved"|"released"|"destroyed"

---@class (exact) vicinity.RigidBody: vicinity.Builtin
---@field mass? number Kilograms. By default, 1. With 0 it does not move.
---@field velocity? vicinity.Position Metres a second, of its centre of mass.
---@field angularVelocity? vicinity.Position Radians a second, about the world's axes.

---@class (exact) vicinity.Character: vicinity.Builtin
---@field speed? number Metres a second. By default, 5.
---@field jumpSpeed? number Metres a second, upward. By default, 5.
---@field stepHeight? number The highest step that it walks onto, in metres. By default, 0.35.
---@field grounded? boolean Whether it stands on something. Physics sets it.
---@field direction? vicinity.Position Where `move` last told it to walk.
---@field velocity? vicinity.Position Metres a second. Physics sets it.
local character = {}

---Walks that way until it is told otherwise. A length under 1 is slower.
---@param direction? vicinity.Position Its `y` plays no part. With none, it stops.
function character.move(direction) end

---Jumps if it is on the ground, and returns whether it was.
---@return boolean
function character.jump() end
