local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming = world.streaming

local function trees(cell)
    return { { name = "tree " .. cell.key, position = { cell.minX + cell.random() * cell.size, 0, cell.minZ } } }
end

spec.case("an unchanged cell is stored nowhere, and its handles work again when it is made again", function()
    streaming.generate("trees", trees, { seed = 4 })
    world.place(0)
    spec.same(streaming.isReady({}), false)
    local tree = world.go(0) and entity.find("tree 1:0")
    local x, known = tree.position.x, streaming.stats().groups
    for i = 1, 20 do world.go(1024 * i) end
    spec.same({ streaming.stats().groups, tree.exists }, { known, false })
    world.go(0)
    spec.same(tree.position.x, x)
    world.go(0).remove()
    streaming.flush()
    spec.has(streaming.stats(), { cells = 0, bytesStored = 0, pending = 0 })
end)

spec.case("what is added to a generated layer stays, beside what is made", function()
    streaming.generate("trees", trees)
    world.at("planted", 5, { layer = "trees" })
    world.go(0)
    world.go(5000)
    world.go(0)
    spec.same({ world.count("planted"), world.count("tree 0:0") }, { 1, 1 })
end)

spec.case("an area ends it, and bake and deriveProxies cover all of that", function()
    streaming.generate("trees", trees, { area = { 0, 0, 6400, 128 } })
    streaming.generate("weeds", trees)
    world.go(0)
    spec.same(streaming.bake("wood.world").entities, 200)
    spec.has({ streaming.deriveProxies({ layer = "trees" }), #streaming.proxies() }, { { cells = 200 }, 200 })
    world.go(-300)
    spec.same({ #streaming.cells({ layer = "trees" }), #world.boxes() > 0 }, { 200, true })
end, function()
    streaming.open("wood.world")
    streaming.generate("trees", trees, { area = { minX = 0, minZ = 0, maxX = 6400, maxZ = 128 } })
    world.go(3000)
    spec.same({ world.count("tree 46:0"), streaming.stats().groups }, { 1, 200 })
end)

spec.case("a generator that fails is reported and tried again, and clear ends it", function()
    local broken, failures = true, 0
    streaming.on("failed", function() failures = failures + 1 end)
    streaming.generate("trees", function(cell) return broken and { { position = "here" } } or trees(cell) end,
        { area = { 0, 0, 64, 64 } })
    world.go(0)
    spec.logged("cell 0:0: records[1].position: expected a vector")
    spec.same({ failures, streaming.stats().failed }, { 1, 1 })
    broken = false
    engine.step(40)
    spec.same({ world.count("tree*"), streaming.stats().failed }, { 1, 0 })
    streaming.clear({ layer = "trees" })
    streaming.flush()
    spec.same(world.count("tree*"), 0)
end)

spec.case("scatter keeps to its density, scale and slope, on the ground", function()
    land.make({ noise = { seed = 1, amplitude = 150, wavelength = 400 } })
    local area = { 0, 0, 320, 320 }
    streaming.scatter("all", { record = { name = "any" }, density = 0.01, area = area })
    streaming.scatter("firs", { record = { name = "fir", position = { y = 1 } }, density = 0.01, scale = { 2, 3 },
        maxSlope = 10, area = area })
    streaming.configure({ loadRadius = 500 })
    world.go(0)
    land.near(world.count("any"), 1024, 10)
    assert(world.count("fir") > 20 and world.count("fir") < 900, world.count("fir"))
    for _, fir in ipairs(entity.findAll("fir")) do
        local p = fir.position
        assert(fir.scale.x >= 2 and fir.scale.x <= 3 and land.terrain.normalAt(p.x, p.z).y > math.cos(math.rad(12)))
        land.near(land.clearance(fir), fir.scale.y, 1e-6)
    end
end)

spec.case("what a generator cannot go with is refused", function()
    streaming.generate("trees", trees)
    spec.fails("has a generator: clear it first", function() streaming.generate("trees", trees) end)
    spec.fails("needs an area", function() streaming.setLayer("trees", { persistent = true }) end)
    spec.fails("cannot have a cellHeight", function() streaming.setLayer("trees", { cellHeight = 9 }) end)
    spec.fails("density: expected a finite number, got nil", function() streaming.scatter("x", { record = {} }) end)
    spec.fails("area: expected maxX above minX",
        function() streaming.generate("x", trees, { area = { 5, 0, 1, 1 } }) end)
    world.go(0)
    spec.fails("once cells have been generated", function() streaming.configure({ cellSize = 32 }) end)
end)

spec.case("an entity of a forgotten cell can be located, edited and removed", function()
    streaming.generate("woods", function(cell)
        return { { name = "a " .. cell.key, position = { cell.minX + 1, 0, cell.minZ + 1 } },
            { name = "b " .. cell.key, position = { cell.minX + 2, 0, cell.minZ + 2 } } }
    end)
    world.go(0)
    local seen, edited, removed = entity.find("b 1:0"), entity.find("b -1:-1"), entity.find("a 0:0")
    world.go(world.FAR)
    local groups = streaming.stats().groups
    spec.has(streaming.locate(seen), { key = "1:0", layer = "woods" })
    streaming.flush()
    spec.same(streaming.stats().groups, groups)
    streaming.edit(edited, function(e) e.attribute.set("carved", true) end)
    spec.same(streaming.remove(removed), true)
    streaming.flush()
    world.go(0)
    spec.same({ seen.exists, edited.attribute.get("carved"), removed.exists }, { true, true, false })
end)

for how, options in pairs({ bare = false, boxes = {}, levels = { granularity = "merged", levels = 2 } }) do
    spec.case("unchanged cells are made again on other ground: " .. how, function()
        local function scatter()
            streaming.scatter("rocks", { density = 0.002, maxSlope = 20, area = { -512, -512, 512, 512 },
                record = { name = "rock", components = { Model = { model = "@builtin::meshes.cube" } } } })
            if options then streaming.deriveProxies(options) end
            world.go(0)
        end
        local function rocks()
            local seen = {}
            for _, rock in ipairs(entity.findAll("rock")) do
                local p = rock.position
                assert(land.terrain.normalAt(p.x, p.z).y >= math.cos(math.rad(20.001)), "too steep")
                seen[#seen + 1] = ("%.3f %.3f %.3f"):format(p.x, p.y, p.z)
            end
            table.sort(seen)
            return { seen, #streaming.proxies() }
        end
        scatter()
        local flat = #entity.findAll("rock")
        land.make({ noise = { seed = 1, amplitude = 200, wavelength = 400 } })
        streaming.flush()
        local again = rocks()
        spec.same(#again[1] > 0 and #again[1] < flat, true)
        streaming.clear()
        scatter()
        spec.same(again, rocks())
    end)
end
