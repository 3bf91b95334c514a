-- The houses round the green. Each has a lantern, and a door that is open while anyone stands before it.
local parts = require("village.parts")

local houses = {}

local block = parts.block

local OPEN_DEGREES, DEGREES_A_SECOND = 105, 160
local TIMBER = "#5c3d28"

-- Degrees from +Z, metres from the fire, and the colours of the walls and the door.
houses.PLOTS = {
  { -4, 22, "#ffffff", "#3f7a70" }, { 29, 21, "#ffe0b8", "#a03c30" }, { -39, 19, "#fff2dc", "#3c5c94" },
  { 67, 20, "#e8ecf0", "#c08c30" }, { 108, 19, "#ffd8c8", "#3f7a70" }, { 152, 22, "#fff2dc", "#a03c30" },
  { 13, 35, "#ffd8c8", "#3c5c94" },
}

component.define("Door", {
  fields = { visitors = 0, angle = 0 },
  entered = function(self) self.visitors = self.visitors + 1 end,
  left = function(self) self.visitors = self.visitors - 1 end,
  update = function(self, dt)
    local gap = (self.visitors > 0 and OPEN_DEGREES or 0) - self.angle
    if gap ~= 0 then
      if self.angle == 0 then self.entity.component.get("Sound").playing = true end
      self.angle = self.angle + math.max(-DEGREES_A_SECOND * dt, math.min(gap, DEGREES_A_SECOND * dt))
      self.entity.children[1].rotation = { y = -self.angle }
    end
  end,
})

-- The trigger keeps still, and its child turns.
local function porch(color)
  return {
    name = "porch", position = { -1.92, 0, 4.6 },
    components = {
      Door = {},
      Trigger = { shape = "box", size = { 4, 3, 4 }, offset = { 0.56, 1.5, 2 } },
      Sound = { file = "@builtin::sounds.door", playing = false, radius = 15 },
    },
    children = { { name = "hinge", children = {
      block("a door", "cube", { 0.56, 1.1, 0 }, { 1.12, 2.2, 0.07 }, color),
      block("a door knob", "sphere", { 0.98, 1.05, 0.07 }, 0.09, "#e8c060"),
    } } },
  }
end

function houses.house(color, doorColor)
  return { name = "house", children = {
    parts.solid(block("a house", "house", { 0, 3, 0 }, { 8, 6, 10 }, color), "mesh"),
    parts.solid(block("a footing", "cube", { 0, -0.7, 0.2 }, { 7, 1.5, 9.6 }, "#8c8a86")),
    block("a doorway", "cube", { -1.36, 1.1, 4.51 }, { 1.12, 2.2, 0.02 }, "#1c120c"),
    block("a beam", "cube", { 0, 2.95, 4.42 }, { 6.7, 0.22, 0.12 }, TIMBER),
    block("a post", "cube", { -3.3, 1.6, 4.36 }, { 0.26, 3.2, 0.26 }, TIMBER),
    block("a post", "cube", { 3.3, 1.6, 4.36 }, { 0.26, 3.2, 0.26 }, TIMBER),
    block("a window box", "cube", { 1.36, 0.9, 4.6 }, { 1.7, 0.24, 0.34 }, TIMBER),
    block("geraniums", "rock", { 1.36, 1.08, 4.62 }, { 1.7, 0.36, 0.34 }, "#ff6070"),
    block("a lantern", "cube", { -0.3, 2.3, 4.6 }, { 0.2, 0.3, 0.2 }, "#ffe9a8"),
    { name = "lamplight", position = { -0.3, 2.3, 5.3 },
      components = { Light = { color = "#ffb060", intensity = 0.7, radius = 6 } } },
    { name = "chimney", position = { 1.76, 6, -2 }, components = { Particles = { preset = "smoke" } } },
    porch(doorColor),
  } }
end

function houses.records()
  local records = {}
  for i, plot in ipairs(houses.PLOTS) do
    records[i] = parts.place(houses.house(plot[3], plot[4]), plot[1], plot[2])
  end
  return records
end

return houses
