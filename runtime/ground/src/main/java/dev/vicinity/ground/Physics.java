package dev.vicinity.ground;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.internal.body.Solids;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The bodies of a world's {@code Collider}, {@code RigidBody} and {@code Character} components. */
public final class Physics {
    private final Vicinity world;
    private final Solids solids;

    Physics(Vicinity world, Solids solids) {
        this.world = world;
        this.solids = solids;
    }

    /** The first thing that collides between two places in the world, or null. The terrain's entity stands for its tiles. */
    public @Nullable RayHit raycast(Vector3dc from, Vector3dc to) {
        return raycast(from, to, List.of());
    }

    /** The same, but it passes through some entities and their descendants. A body's parts count as that body. */
    public @Nullable RayHit raycast(Vector3dc from, Vector3dc to, Collection<Entity> ignore) {
        Set<Long> ignored = ignore.stream().map(Entity::id).collect(Collectors.toSet());
        Limits.coordinates(from.x(), from.y(), from.z(), "from");
        Limits.coordinates(to.x(), to.y(), to.z(), "to");
        Hit hit = solids.raycast(from, to, entity -> ignored.contains(entity.id));
        if (hit == null) {
            return null;
        }
        return new RayHit(
                hit.position(),
                hit.normal(),
                hit.entity() == null ? null : world.entities().byId(hit.entity().id));
    }

    /** Has a {@code Character} walk that way across the ground until it is told otherwise. A length under 1 is slower. */
    public void move(Component character, Vector3dc direction) {
        Limits.coordinates(direction.x(), direction.y(), direction.z(), "direction");
        double length = Math.max(1, Math.hypot(direction.x(), direction.z()));
        Vector3d way = new Vector3d(direction.x() / length, 0, direction.z() / length);
        // Telling one that stands to stand is no change to its group.
        if (way.distanceSquared(BodyFields.vector(checked(character).get("direction"))) > 0) {
            character.set("direction", BodyFields.table(way.x, 0, way.z));
        }
    }

    /** Has a {@code Character} jump if it is on the ground, and returns whether it was. */
    public boolean jump(Component character) {
        boolean grounded = Boolean.TRUE.equals(checked(character).get("grounded"));
        if (grounded) {
            Vector3d velocity = BodyFields.vector(character.get("velocity"));
            character.set("velocity", BodyFields.table(velocity.x, character.number("jumpSpeed"), velocity.z));
            character.set("grounded", false);
        }
        return grounded;
    }

    /** Whether a component is a built-in {@code Character}, and not of a type that the game gave that name. */
    public boolean isCharacter(Component component) {
        return component.type().equals(BodyFields.CHARACTER) && solids.isBuiltIn(BodyFields.CHARACTER);
    }

    /**
     * Puts the tiles and bodies into the game's own space, which the game steps, on the frame thread. Its coordinates are
     * the scene's, so at a {@linkplain dev.vicinity.Origin#onJump jump} the game shifts what it has put there itself.
     */
    public void useSpace(com.jme3.bullet.PhysicsSpace space) {
        solids.simulation().useSpace(space);
    }

    private Component checked(Component component) {
        if (!isCharacter(component)) {
            throw InputException.expected("a built-in Character", component.type())
                    .in("character");
        }
        return component;
    }
}
