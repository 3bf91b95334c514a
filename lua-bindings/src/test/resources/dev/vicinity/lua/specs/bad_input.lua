local spec, world = require("support.spec"), require("support.world")
local streaming = world.streaming

spec.stores("a bad record is named by its path, and nothing of the call is kept", function()
    for text, record in pairs({
        ['records[2].position.x: expected a finite number, got "12"'] = { position = { x = "12" } },
        ["records[2].position[2]: expected a finite number, got nan"] = { position = { 1, 0 / 0 } },
        ["records[2].position.z: expected a number between -1e10 and 1e10"] = { position = { z = -1.1e10 } },
        ["records[2].position: expected a vector"] = { position = 3 },
        ['records[2].position: unknown field "X"; did you mean "x"?'] = { position = { X = 1 } },
        ["records[2].position.x: given both by name and by index"] = { position = { 1, x = 2 } },
        ["records[2].scale: expected a finite number, got inf"] = { scale = 1 / 0 },
        ["records[2].rotation"] = { rotation = { w = 0 } },
        ["records[2].name: expected a string, got 7"] = { name = 7 },
        ['records[2]: unknown field "childen"; did you mean "children"?'] = { childen = {} },
        ['records[2]: unknown field "replicated"'] = { replicated = true },
        ['records[2]: expected a table of fields, got "rock"'] = "rock",
        ["records[2].children: expected an array of records, got a table with the key"] = { children = { name = "" } },
        ["records[2].children[2].name: expected a string, got true"] = { children = { {}, { name = true } } },
        ['records[2].components: unknown component type "Lihgt"'] = { components = { Lihgt = {} } },
        ["records[2].components.Model.model: expected a string, got 1"] = { components = { Model = { model = 1 } } },
        ["records[2].components.Model: expected a table, got true"] = { components = { Model = true } },
        ["records[2].attributes: expected an attribute's name as a key, got 1"] = { attributes = { "a" } },
        ['records[2].attributes["a b"][1]: expected a boolean'] = { attributes = { ["a b"] = { print } } },
    }) do
        spec.fails("streaming.add: " .. text, function() streaming.add({ { name = "fine" }, record }) end)
    end
    spec.same(streaming.stats().groups, 0)
end)

spec.case("a bad spawn leaves nothing behind", function()
    spec.fails("entity.spawn: children[2].components: unknown component type",
        function() entity.spawn({ children = { {}, { components = { Nope = {} } } } }) end)
    spec.fails("entity.spawn: expected a record or a name, got nil", function() entity.spawn() end)
    spec.fails('parent: expected an entity, got "Player"', function() entity.spawn({ parent = "Player" }) end)
    spec.same(world.count("*"), 0)
end)

spec.case("a bad capture takes nothing", function()
    local e, gone = entity.spawn("e"), entity.spawn("gone")
    gone.destroy()
    spec.fails("streaming.capture: entities[2]: expected an entity, got 4", function() streaming.capture({ e, 4 }) end)
    spec.fails("entities[2]: expected an entity, got nil", function() streaming.capture({ e, nil, e }) end)
    spec.fails("it was destroyed", function() streaming.capture({ e, gone }) end)
    spec.fails("expected an entity or an array of entities, got nil", function() streaming.capture(nil) end)
    spec.fails('unknown store "vsf"; did you mean "vfs"?', function() streaming.capture(e, { store = "vsf" }) end)
    spec.fails('unknown option "layr"; did you mean "layer"?', function() streaming.capture(e, { layr = "a" }) end)
    spec.fails('expected a table of options, got "props"', function() streaming.capture(e, "props") end)
    spec.fails("layer: expected a layer's name", function() streaming.capture(e, { layer = "" }) end)
    spec.same(streaming.stats().groups, 0)
end)

spec.case("a bad setting changes none", function()
    local before = streaming.config()
    for text, settings in pairs({
        ["cellSize: expected a number above 0, got 0"] = { cellSize = 0 },
        ["loadRadius: expected a number of 0 or more, got -1"] = { loadRadius = -1 },
        ["unloadRadius: expected at least the loadRadius of 90, got 80"] = { loadRadius = 90, unloadRadius = 80 },
        ["budget: expected a whole number of 1 or more, got 0"] = { budget = 0 },
        ["budget: expected a whole number of 1 or more, got 1.5"] = { budget = 1.5 },
        ["unloadFactor: expected a number of 1 or more, got 0.5"] = { unloadFactor = 0.5 },
        ["proxyRadius: expected a finite number, got inf"] = { proxyRadius = math.huge },
        ['unknown option "cellsize"; did you mean "cellSize"?'] = { cellsize = 3 },
    }) do
        settings.budgetMs = 9
        spec.fails("streaming.configure: " .. text, function() streaming.configure(settings) end)
    end
    spec.same(streaming.config(), before)
end)

spec.case("a malformed key is refused", function()
    for _, key in ipairs({ "", "4", "4:", "4,0", "a:b", "1.5:0", " 1:0", "1:2:3", "2147483648:0", "٣:0" }) do
        spec.fails("streaming.setProxy: key: expected a cell key", function() streaming.setProxy(key, { {} }) end)
    end
    spec.same(streaming.proxies(), {})
end)

spec.case("other calls name their argument", function()
    spec.fails("a proxy may not hold a source",
        function() streaming.setProxy("0:0", { { children = { { components = { StreamingSource = {} } } } } }) end)
    spec.fails('unknown event "load"; did you mean "loaded"?', function() streaming.on("load", print) end)
    spec.fails("streaming.on: fn: expected a function, got nil", function() streaming.on("loaded") end)
    spec.fails('did you mean "group"?', function() streaming.deriveProxies({ granularity = "groups" }) end)
    spec.fails("padding: expected a number of 0 or more", function() streaming.deriveProxies({ padding = -1 }) end)
    spec.fails("enabled: expected a boolean, got 0", function() streaming.setLayer("a", { enabled = 0 }) end)
    spec.fails("unloadRadius", function() streaming.setLayer("a", { loadRadius = 9, unloadRadius = 8 }) end)
    spec.fails("loadRadius: expected a number of 0 or more", function() streaming.addSource({ loadRadius = -2 }) end)
    spec.fails("radius: expected a number of 0 or more", function() streaming.isReady({}, -1) end)
    spec.fails("radius: expected a number of 0 or more", function() streaming.cells({ near = {}, radius = -1 }) end)
    spec.fails("streaming.locate: id: expected a whole number, got 1.5", function() streaming.locate(1.5) end)
    spec.fails('expected a table of options, got "decor"', function() streaming.clear("decor") end)
    spec.fails("engine.step: n: expected a number of 0 or more, got -1", function() engine.step(-1) end)
    spec.fails("engine.step: dt: expected a finite number", function() engine.step(1, 0 / 0) end)
    spec.fails("engine.quit: code: expected a whole number from 0 to 255", function() engine.quit(256) end)
    spec.fails('unknown key "spcae"; did you mean "space"?', function() input.isDown("spcae") end)
    spec.same({ streaming.layers(), streaming.sources() }, { {}, {} })
end)

spec.stores("a hierarchy may be 128 deep", function()
    local root = world.put(world.nested(128, "children"))
    world.go(0)
    world.leaveAndReturn()
    local all = entity.findAll("*")
    spec.same({ #all, all[1] }, { 128, root })
    spec.fails("nested more than 128", function() entity.spawn({ parent = all[128] }) end)
    spec.fails("nested more than 128", function() root.parent = entity.spawn("top") end)
    spec.fails("nested more than 128", function() streaming.add({ world.nested(129, "children") }) end)
end)

spec.case("a record that holds itself, or spells out over a million entities, is refused", function()
    local loop, wide = {}, {}
    loop.children = { loop }
    for _ = 1, 30 do wide = { children = { wide, wide } } end
    spec.fails("nested more than 128", function() streaming.add({ loop }) end)
    spec.fails("at most 1000000 entities", function() streaming.add({ wide }) end)
end)

spec.case("a place past a 32-bit cell index is refused", function()
    streaming.configure({ cellSize = 1 })
    spec.fails("records[2].position.x", function() streaming.add({ {}, { position = { 3e9 } } }) end)
    spec.fails("position.x", function() streaming.cellAt({ 3e9 }) end)
    spec.fails("32-bit", function() streaming.capture({ entity.spawn("e"), entity.spawn({ position = { 3e9 } }) }) end)
    spec.same(streaming.stats().groups, 0)
end)

spec.case("a root that is moved past a 32-bit cell index is not lost", function()
    streaming.configure({ cellSize = 1 })
    local e = world.at("e", 0)
    world.go(0)
    spec.fails("32-bit", function() e.position = { 3e9 } end)
    world.leaveAndReturn()
    spec.same(e.exists, true)
end)
