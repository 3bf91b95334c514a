local spec, world = require("support.spec"), require("support.world")
local land = require("support.land")
local streaming = world.streaming

local function filled(options)
    options.density = options.density or 0.01
    options.record = options.record or (not options.variants and { name = "tree" } or nil)
    return options
end

local function scatter(options)
    streaming.scatter("woods", filled(options))
end

spec.case("variants weigh 1 unless they say otherwise", function()
    scatter({ variants = { { record = { name = "oak" }, weight = 4 }, { record = { name = "ash" } } }, density = 0.1 })
    world.go(0)
    local ratio = #entity.findAll("oak") / #entity.findAll("ash")
    spec.same(ratio > 3.6 and ratio < 4.4, true)
end)

for how, height in pairs({ both = { -5, 10 }, least = { min = -5 }, most = { max = 10 } }) do
    spec.case("a range of heights: " .. how, function()
        land.make({ noise = { seed = 1, amplitude = 200, wavelength = 200 } })
        scatter({ height = height })
        world.go(0)
        local low, high = math.huge, -math.huge
        for _, tree in ipairs(entity.findAll("tree")) do
            low, high = math.min(low, tree.position.y), math.max(high, tree.position.y)
        end
        spec.same({ low < high, low >= -5, high <= 10 }, { true, how ~= "most", how ~= "least" })
    end)
end

spec.case("a collider with no model is avoided, and a character is not", function()
    streaming.add({
        { position = { 30, 0, 0 }, components = { Collider = { size = { 40, 1, 40 } } } },
        { position = { -30, 0, 0 }, scale = { 40, 1, 40 }, components = { Character = {} } },
    }, { layer = "town" })
    streaming.setLayer("town", { enabled = false })
    scatter({ avoid = { "town" }, density = 0.05 })
    world.go(0)
    local east, west = false, false
    for _, tree in ipairs(entity.findAll("tree")) do
        local p = tree.position
        east = east or (math.abs(p.x - 30) < 20 and math.abs(p.z) < 20)
        west = west or (math.abs(p.x + 30) < 20 and math.abs(p.z) < 20)
    end
    spec.same({ east, west }, { false, true })
end)

spec.case("a misspelt layer to avoid is diagnosed", function()
    streaming.add({ { name = "inn" } }, { layer = "houses" })
    scatter({ avoid = { "house" } })
    world.go(0)
    spec.has(streaming.diagnose()[1], { code = "unknown-layer" })
end)

spec.case("wrong options are named, and leave no generator", function()
    local tree = { record = { name = "tree" } }
    for text, options in pairs({
        ["variants: expected at least one"] = { variants = {} },
        ["variants: cannot go with record"] = { variants = { tree }, record = {} },
        ["variants[2].weight"] = { variants = { tree, { record = {}, weight = -1 } } },
        ["variants[2].record.key"] = { variants = { tree, { record = { key = "only" } } } },
        ["spacing"] = { spacing = -1 },
        ["clearance"] = { clearance = -1 },
        ["height: expected a max of at least"] = { height = { min = 3, max = 2 } },
        ["mask: it needs an area"] = { mask = "notes.png" },
        ["mask.area"] = { mask = { file = "notes.png", area = { 0, 0, 0, 0 } } },
        ['there is no file "none.png"'] = { mask = "none.png", area = { 0, 0, 9, 9 } },
        ["avoid: expected an array of layers' names"] = { avoid = "town" },
        ["avoid[2]"] = { avoid = { "town", "" } },
        ["cannot avoid itself"] = { avoid = { "woods" } },
    }) do
        spec.fails(text, function() streaming.scatter("woods", filled(options)) end)
    end
    scatter({})
end)
