package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.ManifoldPoints;
import com.jme3.bullet.collision.PersistentManifolds;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.EntityRef;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what has struck the bodies whose scripts ask, from the contacts that each tick has solved. */
public final class Collisions {
    public static final String EVENT = "collided";

    /** Two that meet more slowly, in metres a second, only touch: as a body does that returns to where it lay. */
    private static final float SLOWEST = 0.3f;

    /** A contact that is lost for no more ticks than this has not ended. */
    private static final int TICKS_TO_PART = 3;

    private record Touch(LiveEntity body, LiveEntity other) {}

    private final Space space;
    private final Roster roster;

    /** By Bullet's id: the bodies whose scripts ask, in this tick. */
    private final Long2ObjectMap<Body> asking = new Long2ObjectLinkedOpenHashMap<>();

    /** With the last tick in which each was seen. */
    private final Map<Touch, Long> touches = new HashMap<>();

    private final Map<Touch, Float> speeds = new LinkedHashMap<>();
    private final Deque<Map.Entry<Touch, Float>> untold = new ArrayDeque<>();
    private long tick;

    Collisions(Space space, Roster roster) {
        this.space = space;
        this.roster = roster;
    }

    /** For each body, before a tick. */
    void consider(Body body) {
        if (Hooks.hears(body.entity, EVENT)) {
            asking.put(body.rigid.nativeId(), body);
        }
    }

    /** While each body's pace is still that with which it began the tick. */
    void afterTick() {
        if (asking.isEmpty() && touches.isEmpty()) {
            return;
        }
        tick++;
        for (long manifold : space.bullet.listManifoldIds()) {
            long first = PersistentManifolds.getBodyAId(manifold);
            long second = PersistentManifolds.getBodyBId(manifold);
            read(manifold, asking.get(first), second, 1);
            read(manifold, asking.get(second), first, -1);
        }
        for (Body body : asking.values()) {
            Gait.Landing landing = body.landing();
            if (landing != null && landing.on().getUserObject() instanceof LiveEntity other) {
                speeds.merge(new Touch(body.entity, other), landing.speed(), Math::max);
            }
        }
        speeds.forEach((touch, speed) -> {
            if (touches.put(touch, tick) == null && speed >= SLOWEST) {
                untold.add(Map.entry(touch, speed));
            }
        });
        touches.values().removeIf(seen -> seen < tick - TICKS_TO_PART);
        speeds.clear();
        asking.clear();
    }

    void tell(Hooks hooks) {
        while (!untold.isEmpty()) {
            Map.Entry<Touch, Float> next = untold.remove();
            Touch touch = next.getKey();
            hooks.send(
                    touch.body,
                    EVENT,
                    List.of(new EntityRef(touch.other.id), next.getValue().doubleValue()));
        }
    }

    /** {@code side} turns Bullet's normals toward the body. */
    private void read(long manifold, @Nullable Body body, long otherId, int side) {
        if (body == null
                || !(PhysicsCollisionObject.findInstance(otherId).getUserObject() instanceof LiveEntity other)) {
            return;
        }
        Touch touch = new Touch(body.entity, other);
        Vector3f closing = paceOf(roster.bodies.get(other)).subtract(paceOf(body));
        Vector3f normal = new Vector3f();
        for (long point : PersistentManifolds.listPointIds(manifold)) {
            if (touches.containsKey(touch) || ManifoldPoints.getAppliedImpulse(point) > 0) {
                ManifoldPoints.getNormalWorldOnB(point, normal);
                speeds.merge(touch, side * closing.dot(normal), Math::max);
            }
        }
    }

    private static Vector3f paceOf(@Nullable Body body) {
        return body == null || body.isHeld() ? Vector3f.ZERO : body.rigid.pace;
    }
}
