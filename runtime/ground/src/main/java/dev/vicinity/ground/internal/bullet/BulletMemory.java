package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.NativePhysicsObject;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import dev.vicinity.internal.art.NativeMemory;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Frees Bullet's objects without the collector. Minie frees each when a weak reference to it is queued, and this queues
 * that reference early. A reference is only ever queued once, so nothing is freed twice. Under a Minie that keeps them
 * otherwise, they are left to the collector.
 */
final class BulletMemory {
    private static final @Nullable Object TRACKERS = read(NativePhysicsObject.class, "map", null);

    private BulletMemory() {}

    /** Nothing may refer to it any more, in Bullet or in Java. */
    static void free(NativePhysicsObject object) {
        if (TRACKERS instanceof Map<?, ?> trackers
                && trackers.get(object.nativeId()) instanceof Reference<?> tracker
                && tracker.get() == object) {
            tracker.enqueue();
            if (object instanceof HullCollisionShape
                    && read(HullCollisionShape.class, "directBuffer", object) instanceof Buffer points) {
                NativeMemory.free(points);
            }
        }
    }

    private static @Nullable Object read(Class<?> type, String name, @Nullable Object object) {
        try {
            Field field = type.getDeclaredField(name);
            return field.trySetAccessible() ? field.get(object) : null;
        } catch (ReflectiveOperationException ofAnotherMinie) {
            return null;
        }
    }
}
