---@meta _

---Makes and finds entities.
---@class vicinity.entity
entity = {}

---@class (exact) vicinity.SpawnRecord: vicinity.Record
---@field parent? vicinity.Entity
---@field replicated? boolean Whether the network owns it, so that streaming leaves it alone.

---Makes an entity, which is not streamed until it is captured.
---@param record vicinity.SpawnRecord|vicinity.Record|string A record, or just a name.
---@return vicinity.Entity
function entity.spawn(record) end

---The standing entity of that name with the lowest id, or nil. A level starts with one named "Player".
---@param name string
---@return vicinity.Entity
function entity.find(name) end

---Every standing entity whose name matches, by id.
---@param glob string `*` matches any text, and `?` one character.
---@return vicinity.Entity[]
function entity.findAll(glob) end

---Every standing entity that has a component of that type, by id.
---@param component vicinity.ComponentType
---@return vicinity.Entity[]
function entity.with(component) end

---The standing entities whose positions lie within a radius of a place, nearest first.
---@param position vicinity.Position
---@param radius number Metres.
---@param options? vicinity.NearOptions
---@return vicinity.Entity[]
function entity.near(position, radius, options) end

---@class (exact) vicinity.NearOptions
---@field component? vicinity.ComponentType Only those that have it.

---The first drawn triangle between two places, or nil. It needs no collider.
---@param from vicinity.Position
---@param to vicinity.Position
---@return vicinity.RayHit?
function entity.pick(from, to) end

---The handle with that id, even if its entity is not standing.
---@param id integer
---@return vicinity.Entity
function entity.byId(id) end

---The root with that key, even if it is not standing or is carried, or nil. It may wait for the disk.
---@param key string
---@return vicinity.Entity
function entity.byKey(key) end

---Spawns the top-level nodes of a scene, and returns them. With a record, returns that entity, with them as children.
---@param path string A `.gltf`, `.glb` or `.j3o` file in the project.
---@param record? vicinity.SpawnRecord|vicinity.Record|string
---@return vicinity.Entity|vicinity.Entity[]
function entity.import(path, record) end

---A handle. While its entity is released or destroyed, only `id` and `exists` may be used.
---@class (exact) vicinity.Entity
---@field name string
---@field position vicinity.Position Metres from its parent. It reads as a copy, with `x`, `y` and `z`.
---@field rotation vicinity.Rotation Relative to its parent. It reads as a quaternion.
---@field scale vicinity.Scale Relative to its parent. It reads as a vector.
---@field parent? vicinity.Entity A new parent leaves it where it is in the world.
---@field replicated boolean Whether the network owns it, so that streaming leaves it alone.
---@field id integer Read only.
---@field key? string The key that its record gave it. Read only.
---@field exists boolean Whether it stands. Read only.
---@field active boolean False while it is only loaded: not drawn, updated or collided with. Read only.
---@field visible boolean False while it is culled: not drawn or updated. Read only.
---@field proxy boolean Whether it is part of a proxy, which only that proxy's own hooks can change. Read only.
---@field worldPosition vicinity.Vector Metres from the origin. Read only.
---@field children vicinity.Entity[] Read only.
---@field destroy fun() Destroys it and its descendants.
---@field attribute vicinity.EntityAttributes Its stored values.
---@field component vicinity.EntityComponents Its components.
local e = {}

---@class vicinity.EntityAttributes
e.attribute = {}

---Stores a value with the entity.
---@param key string
---@param value vicinity.Stored|nil Nil removes it.
function e.attribute.set(key, value) end

---A copy of the value, or nil.
---@param key string
---@return any
function e.attribute.get(key) end

---Removes a value.
---@param key string
function e.attribute.remove(key) end

---The keys of its values.
---@return string[]
function e.attribute.list() end

---@class vicinity.EntityComponents
e.component = {}

---Adds a component. If it has one of that type, sets those fields of it.
---@param type vicinity.ComponentType
---@param fields? table
---@return vicinity.Component
---@overload fun(type: "Model", fields?: vicinity.Model): vicinity.Model
---@overload fun(type: "Light", fields?: vicinity.Light): vicinity.Light
---@overload fun(type: "Camera", fields?: vicinity.Camera): vicinity.Camera
---@overload fun(type: "Needs", fields?: vicinity.Needs): vicinity.Needs
---@overload fun(type: "Cullable", fields?: vicinity.Cullable): vicinity.Cullable
---@overload fun(type: "StreamingSource", fields?: vicinity.StreamingSource): vicinity.StreamingSource
---@overload fun(type: "TerrainStream", fields?: vicinity.TerrainStream): vicinity.TerrainStream
---@overload fun(type: "Collider", fields?: vicinity.Collider): vicinity.Collider
---@overload fun(type: "RigidBody", fields?: vicinity.RigidBody): vicinity.RigidBody
---@overload fun(type: "Character", fields?: vicinity.Character): vicinity.Character
---@overload fun(type: "NavAgent", fields?: vicinity.NavAgent): vicinity.NavAgent
---@overload fun(type: "Animator", fields?: vicinity.Animator): vicinity.Animator
---@overload fun(type: "Particles", fields?: vicinity.Particles): vicinity.Particles
function e.component.add(type, fields) end

---The component, or nil. Assigning to its fields changes it.
---@param type vicinity.ComponentType
---@return vicinity.Component
---@overload fun(type: "Model"): vicinity.Model
---@overload fun(type: "Light"): vicinity.Light
---@overload fun(type: "Camera"): vicinity.Camera
---@overload fun(type: "Needs"): vicinity.Needs
---@overload fun(type: "Cullable"): vicinity.Cullable
---@overload fun(type: "StreamingSource"): vicinity.StreamingSource
---@overload fun(type: "TerrainStream"): vicinity.TerrainStream
---@overload fun(type: "Collider"): vicinity.Collider
---@overload fun(type: "RigidBody"): vicinity.RigidBody
---@overload fun(type: "Character"): vicinity.Character
---@overload fun(type: "NavAgent"): vicinity.NavAgent
---@overload fun(type: "Animator"): vicinity.Animator
---@overload fun(type: "Particles"): vicinity.Particles
function e.component.get(type) end

---Whether it has such a component.
---@param type vicinity.ComponentType
---@return boolean
function e.component.has(type) end

---Removes a component, and returns whether there was one.
---@param type vicinity.ComponentType
---@return boolean
function e.component.remove(type) end

---The types of its components, sorted.
---@return string[]
function e.component.list() end
