package dev.vicinity.lua.api;

import dev.vicinity.Entities;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import java.nio.file.Path;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The global {@code entity}. */
final class EntityModule {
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
