package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.ground.Physics;
import dev.vicinity.ground.Terrain;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code @builtin::systems.terrainSystem}, the global {@code physics}, and the methods of a {@code Character}. */
final class GroundModules {
    private GroundModules() {}

    static LuaTable terrain(Context context) {
        Terrain terrain = context.ground.terrain();
        return new Functions("terrain")
                .query(
                        "heightAt",
                        call -> context.toLua(
                                terrain.heightAt(call.get("x", Read::number), call.get("z", Read::number))))
                .query(
                        "normalAt",
                        call -> context.toLua(
                                terrain.normalAt(call.get("x", Read::number), call.get("z", Read::number))))
                .query("isReady", call -> context.toLua(terrain.isReady(call.get("position", Vectors::position))))
                .query("stats", call -> context.toLua(terrain.stats()))
                .table();
    }

    static LuaTable physics(Context context) {
        return new Functions("physics")
                .query(
                        "raycast",
                        call -> context.toLua(context.ground
                                .physics()
                                .raycast(call.get("from", Vectors::position), call.get("to", Vectors::position))))
                .table();
    }

    /** Null unless the component is a character and the key names one of its methods. */
    static @Nullable LuaValue method(Context context, Component component, LuaValue self, LuaValue key) {
        Physics physics = context.ground.physics();
        if (!physics.isCharacter(component) || !(key instanceof LuaString)) {
            return null;
        }
        return switch (Read.text(key)) {
            case "move" ->
                Call.function("Character.move", self::equals, call -> {
                    physics.move(component, call.optional("direction", Vectors::position, new Vector3d()));
                    return LuaValue.NONE;
                });
            case "jump" ->
                Call.function("Character.jump", self::equals, call -> LuaValue.valueOf(physics.jump(component)));
            default -> null;
        };
    }
}
