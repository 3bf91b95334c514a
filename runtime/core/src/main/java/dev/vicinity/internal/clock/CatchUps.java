package dev.vicinity.internal.clock;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import java.util.List;

/** Tells the components that have a hook for it how long they were away. */
public final class CatchUps implements EntityListener {
    public static final String CATCH_UP = "catchUp";

    private final World world;
    private final WorldClock clock;

    public CatchUps(World world, WorldClock clock) {
        this.world = world;
        this.clock = clock;
    }

    /** Runs just before a component's first start. One that has never stood is told nothing. */
    public void beforeStart(Running component) {
        if (component.type().events().containsKey(CATCH_UP)
                && Stamps.in(component.entity(), Builtin.AWAY)
                                .get(component.type().name())
                        instanceof Double since) {
            world.hooks.send(component, CATCH_UP, List.of(Math.max(0, clock.now() - since)));
        }
    }

    @Override
    public void storing(LiveEntity entity) {
        if (Hooks.hears(entity, CATCH_UP)) {
            for (String type : entity.components().names()) {
                Running running = entity.running(type);
                if (running != null
                        && running.hasEverStarted()
                        && running.type().events().containsKey(CATCH_UP)) {
                    clock.use();
                    Stamps.put(world, entity, Builtin.AWAY, type, clock.now());
                }
            }
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        if (entity.fields(Builtin.AWAY) != null) {
            Stamps.put(world, entity, Builtin.AWAY, type, null);
        }
    }
}
