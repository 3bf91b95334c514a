-- Small worlds for specs. Unless a case says otherwise, cells are 64 wide and the radii are 120 and 180.
local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
local world = { streaming = streaming, FAR = 100000 }

local source

-- Moves the case's one source, taking no step.
function world.place(x, z)
    source = source or streaming.addSource({ name = "eye" })
    source.position = { x = x, z = z or 0 }
    return source
end

function world.go(x, z)
    world.place(x, z)
    streaming.flush()
    return source
end

-- Releases all that is near the origin, and raises it again.
function world.leaveAndReturn()
    world.go(world.FAR)
    assert(streaming.stats().groupsResident == 0, "something still stands")
    world.go(0)
end

function world.put(record, options)
    return entity.byId(streaming.add({ record }, options).ids[1])
end

-- Adds one entity at x, in the row of cells z = 0.
function world.at(name, x, options)
    return world.put({ name = name, position = { x, 0, 1 } }, options)
end

-- Adds entities named prefix1, prefix2, ... to the cell of x, and returns their handles.
function world.crowd(prefix, count, x, components)
    local handles = {}
    for i = 1, count do
        handles[i] = world.put({ name = prefix .. i, position = { x, 0, i % 60 }, components = components })
    end
    return handles
end

function world.count(glob)
    return #entity.findAll(glob)
end

function world.names(handles)
    local names = {}
    for i, handle in ipairs(handles) do names[i] = handle.name end
    return table.concat(names, " ")
end

function world.state(key, layer)
    for _, cell in ipairs(streaming.cells({ layer = layer })) do
        if cell.key == key then return cell.state end
    end
end

-- The standing entities with a Model: the derived boxes, in a world whose content has none.
function world.boxes()
    local boxes = {}
    for _, each in ipairs(entity.findAll("*")) do
        if each.component.has("Model") then boxes[#boxes + 1] = each end
    end
    return boxes
end

-- A table, or with a key a record, that is this many levels deep.
function world.nested(levels, wrap)
    local value = {}
    for _ = 2, levels do value = wrap and { [wrap] = { value } } or { value } end
    return value
end

return world
