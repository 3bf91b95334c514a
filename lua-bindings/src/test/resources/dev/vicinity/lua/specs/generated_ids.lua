local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

local FAR_X, FAR_Z, FAR_KEY = 64 * 900000, -64 * 70000, "900000:-70000"

local function sow(kind)
    streaming.generate("woods", function(cell)
        return { { name = kind .. " " .. cell.key, position = { cell.minX + 1, 0, cell.minZ + 1 },
            children = { { name = "fruit " .. cell.key } } } }
    end, { seed = 7 })
end

local function sowAgain(kind)
    streaming.clear({ layer = "woods" })
    sow(kind)
    world.go(0)
    return entity.find(kind .. " 0:0")
end

local function farOak()
    sow("oak")
    world.go(FAR_X, FAR_Z)
    local oak = entity.find("oak " .. FAR_KEY)
    world.go(0)
    return oak
end

local function isFound(oak)
    spec.has(streaming.locate(oak), { key = FAR_KEY, layer = "woods" })
end

spec.case("a generator gives the same ids after another of its layer and seed, and after a restore", function()
    local id = sowAgain("oak").id
    spec.same(sowAgain("elm").id, id)
    streaming.save("a.save")
    streaming.restore("a.save")
    spec.same(sowAgain("oak").id, id)
end)

spec.case("what was taken out of a cleared layer keeps its id, and only its new copy gets another", function()
    local oak = sowAgain("oak")
    local fruit, neighbour = oak.children[1], entity.find("oak 1:0").id
    fruit.name = "picked"
    fruit.parent = entity.spawn("Player")
    spec.same({ sowAgain("oak").id, entity.find("oak 1:0").id, fruit.name }, { oak.id, neighbour, "picked" })
    local copy = entity.find("fruit 0:0")
    assert(copy.id ~= fruit.id)
    world.go(world.FAR)
    world.go(0)
    spec.same(copy.name, "fruit 0:0")
end)

local function stowFruitFarOff()
    local fruit = sowAgain("oak").children[1]
    world.at("basket", 0, { layer = "town" })
    streaming.flush()
    fruit.name = "picked"
    fruit.parent = entity.find("basket")
    entity.find("basket").position = { x = world.FAR }
    world.go(-world.FAR)
    world.go(0)
    assert(not fruit.exists)
    return fruit
end

local function checkBoth(fruit)
    local copy = sowAgain("oak").children[1]
    assert(copy.id ~= fruit.id)
    streaming.addSource({ position = { x = world.FAR } })
    streaming.flush()
    spec.same({ fruit.name, copy.name }, { "picked", "fruit 0:0" })
end

spec.case("so does what is stored in another layer", function() checkBoth(stowFruitFarOff()) end)

spec.case("and what a save has there, whose layer was cleared", function()
    local fruit = stowFruitFarOff()
    streaming.clear({ layer = "woods" })
    streaming.save("a.save", { data = { fruit = fruit } })
end, function()
    checkBoth(streaming.restore("a.save").fruit)
    streaming.save("b.save", { data = { copy = entity.find("fruit 0:0") } })
end, function()
    sow("oak")
    local copy = streaming.restore("b.save").copy
    world.go(0)
    spec.same(copy.name, "fruit 0:0")
end)

local function resave()
    streaming.restore("a.save")
    streaming.save("a.save")
end

spec.case("handles in the attributes and fields of groups are found from afar, two saves later", function()
    component.define("Map", { fields = { to = false } })
    local oak = farOak()
    world.put({ name = "sign", attributes = { to = oak } })
    world.put({ name = "map", components = { Map = { to = oak } } })
    streaming.save("a.save")
end, resave, function()
    sow("oak")
    resave()
end, function()
    component.define("Map", { fields = { to = false } })
    sow("oak")
    streaming.restore("a.save")
    world.go(0)
    isFound(entity.find("sign").attribute.get("to"))
    isFound(entity.find("map").component.get("Map").to)
end)

local function saveFarOak() streaming.save("a.save", { data = { oak = farOak() } }) end

spec.case("so is one that inspect gives, before or after the generator is made", saveFarOak, function()
    local oak = streaming.inspect("a.save").data.oak
    sow("oak")
    isFound(oak)
end, function()
    sow("oak")
    isFound(streaming.inspect("a.save").data.oak)
end)

spec.case("and one whose generator was cleared and made again", saveFarOak, function()
    sow("oak")
    local oak = streaming.restore("a.save").oak
    sowAgain("oak")
    isFound(oak)
end)

spec.case("a rider is back on a generated vehicle far off", function()
    sow("oak")
    world.go(FAR_X, FAR_Z)
    local rider = entity.spawn({ name = "rider", components = { StreamingSource = {} } })
    rider.parent = entity.find("oak " .. FAR_KEY)
    streaming.save("a.save", { include = { rider } })
end, function()
    sow("oak")
    streaming.restore("a.save")
    spec.same(entity.find("rider").parent.name, "oak " .. FAR_KEY)
end)

local function signIn(file)
    streaming.open(file)
    world.go(0)
    return entity.find("sign")
end

spec.case("a baked handle is found from afar, also in a later bake, and in a save once a patch drops it", function()
    world.put({ name = "sign", attributes = { to = farOak() } })
    streaming.bake("1.world")
end, function()
    local sign = signIn("1.world")
    sign.attribute.set("painted", true)
    streaming.bake("2.world")
end, function()
    local oak = signIn("2.world").attribute.get("to")
    sow("oak")
    streaming.save("a.save", { data = { oak = oak } })
    isFound(oak)
    entity.find("sign").destroy()
    streaming.bake("3.world")
end, function()
    streaming.open("3.world")
    sow("oak")
    isFound(streaming.restore("a.save").oak)
end)
