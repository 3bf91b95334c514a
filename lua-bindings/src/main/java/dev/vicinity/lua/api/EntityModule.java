package dev.vicinity.lua.api;

import dev.vicinity.Entities;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.Vectors;
import java.nio.file.Path;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The global {@code entity}. */
final class EntityModule {
    private static final Fields.Shape NEAR = new Fields.Shape("option", "component");

    private final Context context;
    private final Entities entities;
    private final Records records;

    EntityModule(Context context) {
        this.context = context;
        this.records = new Records(context.world.entities());
        this.entities = context.world.entities();
    }

    LuaTable table() {
        return new Functions("entity")
                .query("spawn", 1, call -> {
                    Records.Spawn spawn = records.spawn(call.raw());
                    return context.toLua(entities.spawn(spawn.record(), spawn.parent(), spawn.replicated()));
                })
                .query("find", 1, call -> context.toLua(entities.find(call.get("name", Read::text))))
                .query("findAll", 1, call -> context.toLua(entities.findAll(call.get("glob", Read::text))))
                .query("with", 1, call -> context.toLua(entities.with(call.get("component", Read::text))))
                .query(
                        "near",
                        3,
                        call -> context.toLua(entities.near(
                                call.get("position", Vectors::position),
                                call.get("radius", Read::number),
                                NEAR.readOptional(call.raw()).get("component", Read::text))))
                .query(
                        "pick",
                        2,
                        call -> context.toLua(
                                entities.pick(call.get("from", Vectors::position), call.get("to", Vectors::position))))
                .query("byId", 1, call -> context.toLua(entities.byId(call.get("id", Read::id))))
                .query("byKey", 1, call -> context.toLua(entities.byKey(call.get("key", Read::text))))
                .query("import", 2, this::importScene)
                .table();
    }

    private LuaValue importScene(Call call) {
        Path file = context.project.root().relativize(call.get("path", context::path));
        String asset = file.toString().replace(file.getFileSystem().getSeparator(), "/");
        LuaValue record = call.raw();
        if (record.isnil()) {
            return context.toLua(entities.importScene(asset));
        }
        Records.Spawn root = Read.named("record", record, records::spawn);
        return context.toLua(entities.importScene(asset, root.record(), root.parent(), root.replicated()));
    }
}
