local spec, world, town = require("support.spec"), require("support.world"), require("support.town")
local streaming = world.streaming

local player
local function start()
    player = entity.spawn("Player")
    town.open()
end

spec.nowAndLater("an included root takes over its namesake, with what it carries", start, function()
    player.position = { 1, 2, 3 }
    entity.find("coin").parent = player
    entity.find("lever").parent = player
    local torch = entity.spawn({ name = "torch", parent = player })
    town.save({ include = { torch, player, player }, data = { me = player, torch = torch } })
end, function()
    for _ = 1, 2 do
        player.position = { 9, 9, 9 }
        entity.spawn({ name = "later", parent = player })
        local data = town.restore()
        spec.same({ data.me, data.torch.parent, player.position }, { player, player, { x = 1, y = 2, z = 3 } })
        spec.same(world.names(player.children), "coin lever torch")
        world.leaveAndReturn()
        spec.same({ world.count("*"), #entity.find("chest").children }, { 6, 0 })
    end
end)

spec.nowAndLater("what was taken from the world since the save goes back", start, town.save, function()
    local coin, lever, tree = entity.find("coin"), entity.find("lever"), entity.find("tree")
    coin.parent = player
    streaming.detach(lever)
    tree.parent = entity.find("chest")
    town.restore()
    spec.same({ coin.parent.name, #player.children, streaming.locate(lever).standing }, { "chest", 0, true })
    spec.same({ world.count("*"), tree.parent }, { 5 })
end)

spec.nowAndLater("baked entities stay in the groups and layers that they were moved to", start, function()
    entity.find("coin").parent = entity.find("tree")
    streaming.capture(entity.find("lever"), { layer = "plants" })
    town.save({ data = { coin = entity.find("coin"), lever = entity.find("lever") } })
end, function()
    entity.find("coin").parent = player
    local data = town.restore()
    spec.same({ data.coin.parent.name, streaming.locate(data.lever).layer }, { "tree", "plants" })
    spec.same(world.count("*"), 5)
end)

spec.case("a detached baked entity keeps its id, and takes over no namesake even if it is included", function()
    start()
    local chest, tree = entity.find("chest"), entity.find("tree")
    streaming.detach({ chest, tree })
    town.save({ include = { chest }, data = { id = chest.id, tree = tree } })
end, function()
    local namesake = entity.spawn({ name = "chest", attributes = { other = true } })
    start()
    local data = town.restore()
    spec.same({ entity.byId(data.id).name, data.tree.exists, streaming.locate(data.id) }, { "chest", true })
    spec.same(namesake.attribute.get("other"), true)
end)

spec.nowAndLater("an included child of an entity that is not saved keeps its place in the world", start, function()
    player.parent = entity.spawn({ name = "cart", position = { 30, 0, 0 } })
    player.position = { 1, 0, 0 }
    town.save({ include = { player } })
end, function()
    town.restore()
    spec.same(player.worldPosition.x, 31)
end)

spec.nowAndLater("a player in a streamed cart stands after a restore, with no other source", function()
    player = entity.spawn({ name = "Player", components = { StreamingSource = {} } })
end, function()
    local cart = entity.spawn("cart")
    player.parent = cart
    cart.position = { 3000, 0, 0 }
    streaming.capture(cart)
    town.save({ include = { player } })
end, function()
    town.restore()
    spec.same({ world.count("Player"), player.parent.name, player.worldPosition.x }, { 1, "cart", 3000 })
end)

spec.case("so does one whose id differs from the run that saved it", function()
    local cart = entity.spawn({ name = "cart", position = { 3000, 0, 0 } })
    player = entity.spawn({ name = "Player", parent = cart, components = { StreamingSource = {} } })
    streaming.capture(cart)
    town.save({ include = { player }, data = { me = player } })
end, function()
    player = entity.spawn("Player")
    spec.same(town.restore().me, player)
    spec.same({ world.count("Player"), player.parent.name }, { 1, "cart" })
end)

spec.case("saved entities make way for unrelated ones of this run, and handles follow", function()
    component.define("Pet", { fields = { owner = false } })
    player = entity.spawn("Player")
    local dog = world.put({ name = "dog", components = { Pet = { owner = player } } })
    player.attribute.set("likes", { [dog] = true })
    town.save({ include = { player }, data = { dog = dog, unsaved = entity.spawn("unsaved") } })
end, function()
    component.define("Pet", { fields = { owner = false } })
    for _ = 1, 5 do entity.spawn("menu") end
    player = entity.spawn("Player")
    world.go(0)
    local data = town.restore()
    spec.same({ data.dog.component.get("Pet").owner, data.unsaved.exists }, { player, false })
    spec.same({ player.attribute.get("likes")[data.dog], world.count("menu") }, { true, 5 })
    spec.same(town.restore().dog, data.dog)
    for _ = 1, 9 do entity.spawn("new") end
    spec.same({ world.count("*"), data.unsaved.exists }, { 16, false })
end)

spec.case("two saves of one earlier run never give two entities one id", function()
    world.at("first", 0)
    streaming.save("early.save")
    world.crowd("more", 5, 0)
    streaming.save("late.save")
end, function()
    entity.spawn("menu")
    world.place(0)
    for _ = 1, 2 do
        town.restore("early.save")
        spec.same(world.count("*"), 2)
        town.restore("late.save")
        spec.same(world.count("*"), 7)
    end
end)

spec.nowAndLater("a second restore knows its entities though they were renamed", start, function()
    entity.spawn({ name = "torch", parent = player })
    world.at("dog", 0)
    town.save({ include = { player } })
end, function()
    town.restore()
    local torch, dog, count = entity.find("torch"), entity.find("dog"), world.count("*")
    torch.parent = nil
    streaming.detach(dog)
    player.name, torch.name, dog.name = "Sir Player", "ashes", "Rex"
    town.restore()
    spec.same({ world.names({ player, torch, dog }), world.count("*") }, { "Player torch dog", count })
end)

spec.case("included roots of one name each take over one, and replication stays the run's own", function()
    town.save({ include = { entity.spawn("twin"), entity.spawn("twin"), entity.spawn({}) } })
end, function()
    for _ = 1, 4 do entity.spawn("menu") end
    local twin = entity.spawn({ name = "twin", replicated = true })
    for _ = 1, 2 do
        town.restore()
        spec.same({ world.count("twin"), world.count("*"), twin.replicated }, { 2, 7, true })
    end
end)

spec.case("an included root does not take over a namesake that the save holds too", function()
    local carried, lying = entity.spawn("sword"), world.at("sword", 7)
    world.go(0)
    town.save({ include = { carried } })
    carried.destroy()
    town.restore()
    spec.same({ carried.position.x, lying.position.x }, { 0, 7 })
end)
