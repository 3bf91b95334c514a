---@meta _

---Defines types of component.
---@class vicinity.component
component = {}

---A component on an entity. Any key that is not one of its type's fields is lost on release.
---@class vicinity.Component
---@field entity vicinity.Entity The entity that it is on.
---@field wakeIn fun(seconds: number?) Has its `wake` run then, standing or not. Nil cancels it.
---@field [string] any

---@class (exact) vicinity.Definition
---@field fields? table<string, vicinity.Stored> The stored fields and their defaults. Use `false` for "none yet".
---@field version? integer 1 by default. Raise it when stored fields need converting.
---@field migrate? fun(fields: table, from: integer): table Converts stored fields of an older version.
---@field side? vicinity.Side|"both" Its hooks run only where `engine.side` is that. By default, on both.
---@field start? fun(self: vicinity.Component) Runs when it is added, and each time that its group has come back.
---@field update? fun(self: vicinity.Component, dt: number) Runs in every frame while active. `dt` is in seconds.
---@field stop? fun(self: vicinity.Component, reason: vicinity.StopReason) Runs before it goes. Changes are stored.
---@field save? fun(self: vicinity.Component) Runs before a save writes it.
---@field wake? fun(self: vicinity.Component) Runs when the time given to `self.wakeIn` has passed.
---@field catchUp? fun(self: vicinity.Component, seconds: number) Runs before `start`, with how long it was away.
---@field activate? fun(self: vicinity.Component) Runs when its entity becomes active, at the earliest after `start`.
---@field deactivate? fun(self: vicinity.Component) Runs when it stops being active, at the latest before `stop`.
---@field becameVisible? fun(self: vicinity.Component) Runs when its entity is no longer culled.
---@field becameInvisible? fun(self: vicinity.Component) Runs when its entity is culled.
---@field entered? fun(self: vicinity.Component, other: vicinity.Entity) A body has come into its entity's `Trigger`.
---@field left? fun(self: vicinity.Component, other: vicinity.Entity, reason: vicinity.LeftReason) It is out again.
---@field collided? fun(self: vicinity.Component, other: vicinity.Entity, speed: number) Its body has struck something.
---@field arrived? fun(self: vicinity.Component) Its entity's `NavAgent` has reached its target, standing or not.
---@field told? fun(self: vicinity.Component, name: string, message: table) Runs for `net.tell`, standing or not.
---@field animationEnded? fun(self: vicinity.Component, clip: string) Runs when a clip that does not loop has ended.

---@alias vicinity.StopReason "released"|"destroyed"

---Adds a type. Do it once, before any record uses the type.
---@param type string
---@param definition? vicinity.Definition
function component.define(type, definition) end

---A copy of the fields of all of an entity's components, as a record holds them.
---@param e vicinity.Entity
---@return vicinity.Components
function component_snapshot(e) end

---@alias vicinity.ComponentType string|"Model"|"Light"|"Camera"|"StreamingSource"
---| "Needs"
---| "Cullable"
---| "TerrainStream"
---| "Collider"
---| "RigidBody"
---| "Character"
---| "Trigger"
---| "NavAgent"
---| "Animator"
---| "Particles"
---| "Sound"

---@class vicinity.Components
---@field Model? vicinity.Model Draws a model.
---@field Light? vicinity.Light Shines along the entity's +Z.
---@field Camera? vicinity.Camera Takes over the view.
---@field StreamingSource? vicinity.StreamingSource Loads the world around the entity.
---@field Needs? vicinity.Needs Keeps the groups of other entities standing.
---@field Cullable? vicinity.Cullable Is switched off while it is out of view.
---@field TerrainStream? vicinity.TerrainStream Makes the world's landscape, centred on the entity.
---@field Collider? vicinity.Collider Is in the way of bodies and rays.
---@field RigidBody? vicinity.RigidBody Falls, rolls and is pushed.
---@field Character? vicinity.Character Walks upright.
---@field Trigger? vicinity.Trigger Tells the entity's scripts of the bodies that come and go.
---@field NavAgent? vicinity.NavAgent Walks the entity to a position or to another entity.
---@field Animator? vicinity.Animator Plays a clip of its model.
---@field Particles? vicinity.Particles Gives off fire, smoke or sparks.
---@field Sound? vicinity.Sound Plays a sound from its place.
---@field [string] table

---@class (exact) vicinity.Builtin
---@field entity? vicinity.Entity The entity that it is on. Read only.

---@class (exact) vicinity.Model: vicinity.Builtin
---@field model? vicinity.ModelName
---@field material? vicinity.MaterialName By default, the model's own.
---@field color? vicinity.Colour A tint. By default, white.

---@class (exact) vicinity.Light: vicinity.Builtin
---@field type? "point"|"spot"|"directional"|"ambient" By default, a point.
---@field color? vicinity.Colour By default, white.
---@field intensity? number By default, 1.
---@field radius? number The range of a point or spot light, in metres. By default, 10.
---@field angle? number The full width of a spot's cone, in degrees. By default, 60.

---@class (exact) vicinity.Camera: vicinity.Builtin
---@field fov? number The vertical field of view, in degrees. By default, 60.
---@field near? number Metres to the near clipping plane. By default, 0.5.
---@field far? number Metres to the far clipping plane. By default, 10000.
---@field enabled? boolean The camera that was enabled last has the view.

---@class (exact) vicinity.Needs: vicinity.Builtin
---@field targets? vicinity.Entity[] While this entity's group is wanted, so are theirs, and it lands after them.

---@class (exact) vicinity.StreamingSource: vicinity.Builtin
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
---@field cellSize? number Sets the world's, in metres.
---@field budget? integer Sets the world's, in entities for each step.

---@class (exact) vicinity.Sound: vicinity.Builtin
---@field file? vicinity.SoundName Setting another starts it afresh.
---@field volume? number By default, 1.
---@field pitch? number 2 is an octave higher, and twice as fast. By default, 1.
---@field loop? boolean By default, false.
---@field playing? boolean False pauses it. It turns false when the sound ends.
---@field radius? number The metres at which it has faded to nothing. 0 is everywhere. By default, 30.
---@field time? number Seconds into the sound.

---@class (exact) vicinity.Particles: vicinity.Builtin
---@field preset? "fire"|"smoke"|"sparks" By default, fire.
---@field rate? number Particles a second. By default, the preset's.
---@field size? number A particle's width in metres, which scales the whole effect. By default, the preset's.
---@field life? number Seconds that a particle lasts. By default, the preset's.
---@field color? vicinity.Colour By default, the preset's.
---@field texture? string An image file of the project.

---@class (exact) vicinity.PlayOptions
---@field fade? number Seconds over which it blends from the last clip. By default, 0.

---@class (exact) vicinity.Animator: vicinity.Builtin
---@field clip? string With none, the model is at rest.
---@field time? number Seconds into the clip.
---@field speed? number By default, 1. Below 0 it plays backward.
---@field loop? boolean By default, true.
---@field playing? boolean By default, true. It turns false when a clip ends.
local animator = {}

---Plays a clip from its start. A looping clip that is playing already goes on.
---@param clip string
---@param options? vicinity.PlayOptions
function animator.play(clip, options) end

---The names of the clips, sorted.
---@return string[]
function animator.clips() end
