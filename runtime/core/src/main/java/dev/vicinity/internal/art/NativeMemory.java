package dev.vicinity.internal.art;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import com.jme3.util.NativeObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Frees direct buffers without the collector. jME's default allocator cannot on Java 17, so this goes through
 * {@code sun.misc.Unsafe}. On a Java that has withdrawn that, they are left to the collector.
 */
public final class NativeMemory {
    private static final @Nullable Object UNSAFE = findUnsafe();
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    /** Where a buffer of each class keeps the buffer that it is a view of. */
    private static final ClassValue<Optional<Object>> VIEWED = offsetsOf("att");

    private static final ClassValue<Optional<Object>> CLEANER = offsetsOf("cleaner");

    private NativeMemory() {}

    /** Frees all the memory that a buffer is a view of. Reading any view of it afterwards would crash the process. */
    public static void free(Buffer buffer) {
        if (UNSAFE != null && buffer.isDirect() && allocationOf(buffer) instanceof ByteBuffer allocation) {
            if (isOfTheJvm(allocation)) {
                call("invokeCleaner", new Class<?>[] {ByteBuffer.class}, allocation);
            } else {
                BufferUtils.destroyDirectBuffer(allocation);
            }
        }
    }

    /** On the frame thread: frees a buffer that nothing draws any more, on the graphics card too, and leaves it empty. */
    public static void free(VertexBuffer buffer) {
        Buffer data = buffer.getData();
        dispose(buffer);
        if (data != null && data.capacity() > 0) {
            empty(buffer);
            free(data);
        }
    }

    /** On the frame thread, and once: has the renderer delete its copy, if it has one. */
    public static void dispose(NativeObject object) {
        if (object.getId() > 0) {
            object.dispose();
        }
    }

    /** Parts a vertex buffer from its memory, so that whoever still holds it finds nothing rather than freed memory. */
    static void empty(VertexBuffer buffer) {
        if (buffer.getData() != null) {
            buffer.updateData(ByteBuffer.allocate(0));
        }
    }

    /** The buffer whose memory this one shows, which is itself unless it is a view or a slice. */
    static Buffer allocationOf(Buffer buffer) {
        return field(buffer, VIEWED) instanceof Buffer viewed ? allocationOf(viewed) : buffer;
    }

    /** Whether the JVM allocated it, and so counts it against its limit on direct memory. LWJGL's allocator has none. */
    static boolean isOfTheJvm(Buffer allocation) {
        return UNSAFE == null || field(allocation, CLEANER) != null;
    }

    private static @Nullable Object field(Buffer buffer, ClassValue<Optional<Object>> offsets) {
        return offsets.get(buffer.getClass())
                .map(offset -> call("getObject", new Class<?>[] {Object.class, long.class}, buffer, offset))
                .orElse(null);
    }

    private static ClassValue<Optional<Object>> offsetsOf(String name) {
        return new ClassValue<>() {
            @Override
            protected Optional<Object> computeValue(Class<?> type) {
                try {
                    return Optional.ofNullable(
                            call("objectFieldOffset", new Class<?>[] {Field.class}, type.getDeclaredField(name)));
                } catch (NoSuchFieldException ofAHeapBuffer) {
                    return Optional.empty();
                }
            }
        };
    }

    private static @Nullable Object call(String method, Class<?>[] types, Object... arguments) {
        try {
            if (UNSAFE != null && !METHODS.containsKey(method)) {
                METHODS.put(method, UNSAFE.getClass().getMethod(method, types));
            }
            return UNSAFE == null ? null : requireNonNull(METHODS.get(method)).invoke(UNSAFE, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("direct memory cannot be freed", e);
        }
    }

    private static @Nullable Object findUnsafe() {
        try {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            type.getMethod("invokeCleaner", ByteBuffer.class).invoke(unsafe, ByteBuffer.allocateDirect(1));
            return unsafe;
        } catch (ReflectiveOperationException | RuntimeException withdrawn) {
            return null;
        }
    }
}
