package dev.vicinity.docs;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.living.Living;
import dev.vicinity.navigation.Navigation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;

/** The fields that the runtime checks, read from where it keeps them so that no list here can fall behind. */
final class Schemas {
    private Schemas() {}

    /** Every type that a level has before it defines any. */
    static Map<String, Schema> ofComponents() throws ReflectiveOperationException {
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            Ground.of(world);
            Living.of(world);
            Navigation.of(world);
            Object types = world.module(World.class, ModuleHost::entities).types;
            Map<String, Schema> schemas = new TreeMap<>();
            ((Map<?, ?>) Bound.read(types.getClass().getDeclaredField("schemas"), types))
                    .forEach((name, schema) -> schemas.put((String) name, (Schema) schema));
            return schemas;
        }
    }

    /** The tables within a {@code TerrainStream}, by their constants' names. */
    static Map<String, Schema> withinTerrain() throws ReflectiveOperationException {
        Map<String, Schema> schemas = new TreeMap<>();
        for (Field field :
                Class.forName("dev.vicinity.ground.internal.tile.TerrainFields").getDeclaredFields()) {
            if (field.getType() == Schema.class && !field.getName().equals("SCHEMA")) {
                schemas.put(field.getName(), (Schema) Bound.read(field, null));
            }
        }
        return schemas;
    }
}
