package dev.vicinity.lua.ground;

import dev.vicinity.Component;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.Physics;
import dev.vicinity.ground.StampHandle;
import dev.vicinity.ground.Terrain;
import dev.vicinity.internal.stamp.StampTables;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.LuaStamp;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.record.Stamp;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code @builtin::systems.terrainSystem}, the global {@code physics}, and the methods of a {@code Character}. */
public final class GroundModule implements LuaModule {
    private static final Fields.Shape RAYCAST = new Fields.Shape("option", "ignore");

    @Override
    public void install(Context context) {
        Ground ground = Ground.of(context.world);
        ground.terrain().findFilesWith(name -> context.pathToRead(Text.toLua(name)));
        LuaTable terrain = terrain(context, ground.terrain());
        context.sandbox.provide("@builtin::systems.terrainSystem", terrain);
        context.sandbox.provide("@builtin::systems.terrainSystem.package", terrain);
        List.of("entered", "left", "collided").forEach(context::addEvent);
        Physics physics = ground.physics();
        context.sandbox.globals().set("physics", physics(context, physics));
        context.addMethods("Character", (component, self, name) -> characterMethod(physics, component, self, name));
    }

    private static LuaTable terrain(Context context, Terrain terrain) {
        return new Functions("terrain")
                .query(
                        "heightAt",
                        2,
                        call -> context.toLua(
                                terrain.heightAt(call.get("x", Read::number), call.get("z", Read::number))))
                .query(
                        "normalAt",
                        2,
                        call -> context.toLua(
                                terrain.normalAt(call.get("x", Read::number), call.get("z", Read::number))))
                .query("isReady", 1, call -> context.toLua(terrain.isReady(call.get("position", Vectors::position))))
                .query("stats", 0, call -> context.toLua(terrain.stats()))
                .query(
                        "flatten",
                        1,
                        call -> new LuaStamp(context, terrain.flatten((Stamp.Flatten)
                                LuaStamp.describe(StampTables.FLATTEN, call.raw()))))
                .query(
                        "road",
                        1,
                        call -> new LuaStamp(
                                context, terrain.road((Stamp.Road) LuaStamp.describe(StampTables.ROAD, call.raw()))))
                .query(
                        "hole",
                        1,
                        call -> new LuaStamp(
                                context, terrain.hole((Stamp.Hole) LuaStamp.describe(StampTables.HOLE, call.raw()))))
                .query("stamps", 0, call -> {
                    LuaTable all = new ScriptTable();
                    int index = 0;
                    for (StampHandle stamp : terrain.stamps()) {
                        all.rawset(++index, new LuaStamp(context, stamp));
                    }
                    return all;
                })
                .table();
    }

    private static LuaTable physics(Context context, Physics physics) {
        return new Functions("physics")
                .query(
                        "raycast",
                        3,
                        call -> context.toLua(physics.raycast(
                                call.get("from", Vectors::position),
                                call.get("to", Vectors::position),
                                RAYCAST.readOptional(call.raw()).get("ignore", Read::entities, List.of()))))
                .table();
    }

    /** Null for another name, and for a type that the game itself has named Character. */
    private static @Nullable LuaValue characterMethod(
            Physics physics, Component component, LuaValue self, String name) {
        if (!physics.isCharacter(component)) {
            return null;
        }
        return switch (name) {
            case "move" ->
                Call.function("Character.move", 1, self::equals, call -> {
                    physics.move(component, call.optional("direction", Vectors::position, new Vector3d()));
                    return LuaValue.NONE;
                });
            case "jump" ->
                Call.function("Character.jump", 0, self::equals, call -> LuaValue.valueOf(physics.jump(component)));
            default -> null;
        };
    }
}
