package dev.vicinity.player.measure;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** What the command reads of a level beyond the public API, to report on it. */
public record LevelView(World entities, RulesInForce rules) {
    public static LevelView of(Vicinity world) {
        return world.module(LevelView.class, host -> new LevelView(host.entities(), host.rules()));
    }

    /** The fields of an entity's {@code TerrainStream}, or null. */
    public static @Nullable Table terrainOf(LiveEntity entity) {
        return entity.fields("TerrainStream");
    }
}
