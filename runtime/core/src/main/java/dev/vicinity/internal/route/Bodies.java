package dev.vicinity.internal.route;

import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.entity.Components;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;

/** What a replay has to know of a module's bodies, which physics moves after each step. */
final class Bodies {
    private final Components components;

    Bodies(World world) {
        this.components = world.components;
    }

    /** Whether it is a body, or rides on one. */
    boolean carry(LiveEntity entity) {
        return entity.anyAbove(
                each -> ModuleTypes.BODIES.stream().anyMatch(body -> components.hasOffered(each, body.type())));
    }

    /** One that is flown through the air would otherwise gather speed for as long as the route lasts. */
    void bringToRest(LiveEntity entity) {
        for (TypeTraits body : ModuleTypes.BODIES) {
            components.clearOffered(entity, body.type(), body.motionFields());
        }
    }
}
