-- The road to a town 2 km off, and the merchant who walks there and back, seen or not.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local terrain = require("@builtin::systems.terrainSystem")
local houses = require("village.houses")
local parts = require("village.parts")

local road = {}

local DEGREES, START, LENGTH = 100, 32, 2000
local ALONG_X, ALONG_Z = math.sin(math.rad(DEGREES)), math.cos(math.rad(DEGREES))
local TOWN_RADIUS = 40
local SECONDS_OF_TRADE = 30

local function at(metres, aside)
  return { x = metres * ALONG_X + (aside or 0) * ALONG_Z, z = metres * ALONG_Z - (aside or 0) * ALONG_X }
end

local function along(x, z)
  return x * ALONG_X + z * ALONG_Z
end

-- He trades at the first stop and the third. The others keep his straight line on the road.
local STOPS = { at(7), at(START), at(LENGTH), at(START) }

local function setOut(merchant)
  merchant.stop = merchant.stop % #STOPS + 1
  merchant.entity.component.get("NavAgent").target = STOPS[merchant.stop]
  merchant.entity.component.get("Animator").clip = "walk"
end

-- Both hooks also run while he is away.
component.define("Merchant", {
  fields = { stop = 2, trades = 0 },
  wake = setOut,
  arrived = function(self)
    if self.stop % 2 == 0 then return setOut(self) end
    self.trades = self.trades + 1
    self.entity.component.get("Animator").clip = "idle"
    self.wakeIn(SECONDS_OF_TRADE)
  end,
})

-- Whether a place is on the road or in the town.
function road.covers(x, z)
  local metres, aside = along(x, z), x * ALONG_Z - z * ALONG_X
  local isOnTheRoad = metres > 0 and metres < LENGTH and math.abs(aside) < 9
  return isOnTheRoad or (metres - LENGTH) ^ 2 + aside ^ 2 < TOWN_RADIUS ^ 2
end

local function records()
  local all = {}
  for metres = START, LENGTH, 1.6 do
    local place, size = at(metres, parts.between(-0.3, 0.3)), parts.between(1, 1.5)
    all[#all + 1] = parts.block("the road", "rock", place, { size, 0.16, size }, "#e8dcc8", { y = metres * 70 })
    all[#all].onGround = true
  end
  local town = at(LENGTH)
  for i, degrees in ipairs({ -20, 25, 70, 115, 160, 205 }) do
    local plot = houses.PLOTS[i]
    local house = parts.place(houses.house(plot[3], plot[4]), degrees, 20)
    house.position = { house.position[1] + town.x, 0, house.position[3] + town.z }
    all[#all + 1] = house
  end
  return all
end

local merchant

function road.build()
  streaming.add(records())
  merchant = streaming.add({ { name = "the merchant", onGround = true, position = STOPS[1], components = {
    Model = { model = "@builtin::meshes.person", color = "#682848" },
    Animator = { clip = "walk" },
    Character = {},
    NavAgent = { speed = 1.8, target = STOPS[2] },
    Merchant = {},
  } } }).ids[1]
end

-- How many metres from the fire the merchant has got.
function road.progress()
  local place = streaming.locate(merchant).position
  return along(place.x, place.z)
end

-- Puts the player beside the road, a little beyond the merchant and looking back at him.
function road.meet(player)
  local place = at(math.max(START, road.progress()) + 15, 2)
  player.position = { place.x, terrain.heightAt(place.x, place.z) + 0.3, place.z }
  player.rotation = { y = DEGREES + 180 }
end

return road
