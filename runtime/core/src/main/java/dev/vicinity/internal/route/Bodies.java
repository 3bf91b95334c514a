package dev.vicinity.internal.route;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.Table;
import java.util.List;

/** What a replay has to know of the ground module's bodies, which physics moves after each step. */
final class Bodies {
    private static final List<String> TYPES = List.of("RigidBody", "Character");

    private final World world;

    Bodies(World world) {
        this.world = world;
    }

    /** Whether it is a body, or rides on one. */
    boolean carry(LiveEntity entity) {
        return entity.anyAbove(each -> TYPES.stream().anyMatch(type -> has(each, type)));
    }

    /** One that is flown through the air would otherwise gather speed for as long as the route lasts. */
    void bringToRest(LiveEntity entity) {
        for (String type : TYPES) {
            if (has(entity, type)) {
                Table fields = world.components.require(entity, type);
                world.components.put(entity, type, fields.with("velocity", null).with("angularVelocity", null));
            }
        }
    }

    private boolean has(LiveEntity entity, String type) {
        return entity.fields(type) != null && world.types.isOffered(type);
    }
}
