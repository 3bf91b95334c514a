-- A door is open while anyone stands before it. The porch, which has the trigger, keeps still, and its child turns.
local OPEN_DEGREES, DEGREES_A_SECOND = 105, 160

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
