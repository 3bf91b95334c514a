package dev.vicinity.ground.internal.body;

import com.jme3.math.Vector3f;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.internal.entity.LiveEntity;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Lets another module walk a {@code Character}. What it asks for is in no field, so it is never stored. */
public final class Steering {
    private final Solids solids;

    public Steering(Solids solids) {
        this.solids = solids;
    }

    /** The world must have its ground already. */
    public static Steering of(Vicinity world) {
        return world.module(Steering.class, host -> {
            throw new IllegalStateException("the world has no ground");
        });
    }

    /** Whether an entity has a character's body, and that is not held. */
    public boolean isFree(LiveEntity entity) {
        Body body = characterOf(entity);
        return body != null && !body.isHeld();
    }

    /** Has a character walk at a velocity across the ground, whatever its {@code direction} and {@code speed}. */
    public void steer(LiveEntity entity, double alongX, double alongZ) {
        steer(entity, new Vector3f((float) alongX, 0, (float) alongZ));
    }

    /** Hands it back to its fields. */
    public void letGo(LiveEntity entity) {
        steer(entity, null);
    }

    /** How far a character's entity is above its lowest point. Not a number if it has no body. */
    public double heightAboveSole(LiveEntity entity) {
        Body body = characterOf(entity);
        return body == null ? Double.NaN : body.heightAboveSole();
    }

    /** What a ray meets first; null also where nothing can collide. */
    public @Nullable Hit firstHit(Vector3dc from, Vector3dc to, Predicate<LiveEntity> ignored) {
        Simulation simulation = solids.ifNeeded();
        return simulation == null ? null : simulation.raycast(from, to, ignored);
    }

    private void steer(LiveEntity entity, @Nullable Vector3f velocity) {
        Body body = characterOf(entity);
        if (body != null) {
            solids.simulation().steer(body, velocity);
        }
    }

    private @Nullable Body characterOf(LiveEntity entity) {
        Simulation simulation = solids.ifStarted();
        Body body = simulation == null ? null : simulation.bodyOf(entity);
        return body != null && body.blueprint.walks() ? body : null;
    }
}
