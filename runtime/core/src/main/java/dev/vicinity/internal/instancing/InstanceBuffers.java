package dev.vicinity.internal.instancing;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.art.NativeMemory;
import java.nio.FloatBuffer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The vertex buffers of one layout of a batch, with an entry for each pose of each instance. */
public final class InstanceBuffers {
    static final int FLOATS_PER_TINT = 4;

    /** Beyond this, rounding could add up to a millimetre. */
    private static final double MOST_WEAR = 16_384;

    private static final FloatBuffer NO_FLOATS = FloatBuffer.allocate(0);

    private final Spares spares;
    private final int mostEntriesKept;
    private final Vector3d filledFrom = new Vector3d();
    private FloatBuffer matrices = NO_FLOATS;

    /** Empty while every entry is white. */
    private FloatBuffer colours = NO_FLOATS;

    private @Nullable VertexBuffer transforms;
    private @Nullable VertexBuffer tints;
    private VertexBuffer[] drawn = {};
    private VertexBuffer[] drawnWithTints = {};

    /** How large the floats have been since they were all last written, summed over the jumps since. */
    private double wear;

    private int entries;
    private boolean changed;

    /** Memory for more than {@code mostEntriesKept} is freed, and not kept as a spare. */
    InstanceBuffers(Spares spares, int mostEntriesKept) {
        this.mostEntriesKept = mostEntriesKept;
        this.spares = spares;
    }

    /** Makes it that many entries long. Those that it had, and keeps, stay as they are. */
    public void resize(int newEntries) {
        // The tints come first, and keep their room, in case memory runs out for the matrices.
        if (isTinted() && !suits(colours, FLOATS_PER_TINT, Math.max(entries, newEntries))) {
            colours = regrown(colours, FLOATS_PER_TINT, entries, Math.max(entries, newEntries));
        }
        if (!suits(matrices, Matrices.FLOATS, newEntries)) {
            matrices = regrown(matrices, Matrices.FLOATS, Math.min(entries, newEntries), newEntries);
        }
        changed |= entries != newEntries;
        entries = newEntries;
        matrices.limit(entries * Matrices.FLOATS);
        colours.limit(isTinted() ? entries * FLOATS_PER_TINT : 0);
    }

    public void putMatrices(int entry, float[] floats, int firstEntry, int count) {
        matrices.put(entry * Matrices.FLOATS, floats, firstEntry * Matrices.FLOATS, count * Matrices.FLOATS);
        changed = true;
    }

    /** Null is white. */
    public void putTint(int entry, int count, @Nullable ColorRGBA tint) {
        if (tint != null && !isTinted()) {
            colours = spares.floats(matrices.capacity() / Matrices.FLOATS * FLOATS_PER_TINT);
            colours.limit(entries * FLOATS_PER_TINT);
            putTint(0, entries, null);
        }
        ColorRGBA colour = tint == null ? ColorRGBA.White : tint;
        for (int at = entry * FLOATS_PER_TINT;
                isTinted() && at < (entry + count) * FLOATS_PER_TINT;
                at += FLOATS_PER_TINT) {
            colours.put(at, colour.r)
                    .put(at + 1, colour.g)
                    .put(at + 2, colour.b)
                    .put(at + 3, colour.a);
            changed = true;
        }
    }

    void move(int from, int to, int count) {
        if (from != to) {
            matrices.put(to * Matrices.FLOATS, matrices, from * Matrices.FLOATS, count * Matrices.FLOATS);
            if (isTinted()) {
                colours.put(to * FLOATS_PER_TINT, colours, from * FLOATS_PER_TINT, count * FLOATS_PER_TINT);
            }
            changed = true;
        }
    }

    /**
     * Shifts the floats where they lie, which is far quicker than asking each entity. Returns false instead once that is
     * no longer exact enough.
     */
    boolean follow(Vector3dc origin) {
        if (filledFrom.equals(origin)) {
            return true;
        }
        Vector3d shift = filledFrom.sub(origin, new Vector3d());
        filledFrom.set(origin);
        if (entries == 0) {
            return true;
        }
        wear += shift.length()
                + Math.abs(matrices.get(Matrices.TRANSLATION))
                + Math.abs(matrices.get(Matrices.TRANSLATION + 2));
        if (wear > MOST_WEAR) {
            wear = 0;
            return false;
        }
        shift(0, entries, shift);
        return true;
    }

    void shift(int entry, int count, Vector3dc by) {
        int end = (entry + count) * Matrices.FLOATS;
        for (int at = entry * Matrices.FLOATS + Matrices.TRANSLATION; at < end; at += Matrices.FLOATS) {
            matrices.put(at, (float) (matrices.get(at) + by.x()));
            matrices.put(at + 1, (float) (matrices.get(at + 1) + by.y()));
            matrices.put(at + 2, (float) (matrices.get(at + 2) + by.z()));
        }
        changed = true;
    }

    /** The same objects each time, which keeps the one buffer on the graphics card. */
    VertexBuffer[] forDrawing(boolean withTints) {
        if (changed || transforms == null) {
            transforms = filled(transforms, VertexBuffer.Type.InstanceData, Matrices.FLOATS, matrices);
            tints = isTinted() ? filled(tints, VertexBuffer.Type.Color, FLOATS_PER_TINT, colours) : null;
            spares.onUpload.accept((long) Float.BYTES * (matrices.limit() + colours.limit()));
            drawn = new VertexBuffer[] {transforms};
            drawnWithTints = new VertexBuffer[] {transforms, tints == null ? spares.whites(entries) : tints};
            changed = false;
        }
        return withTints ? drawnWithTints : drawn;
    }

    /** Gives up its memory, on the graphics card too. */
    void free() {
        discard(transforms);
        discard(tints);
        giveUp(matrices, Matrices.FLOATS);
        giveUp(colours, FLOATS_PER_TINT);
        transforms = null;
        tints = null;
        matrices = NO_FLOATS;
        colours = NO_FLOATS;
        entries = 0;
    }

    /** A buffer with that data, which is a new one if {@code buffer} is null. */
    static VertexBuffer filled(@Nullable VertexBuffer buffer, VertexBuffer.Type type, int floats, FloatBuffer data) {
        if (buffer != null) {
            buffer.updateData(data);
            return buffer;
        }
        VertexBuffer made = new VertexBuffer(type);
        made.setInstanced(true);
        made.setupData(VertexBuffer.Usage.Dynamic, floats, VertexBuffer.Format.Float, data);
        return made;
    }

    void putMatrices(int entry, FloatBuffer floats, int firstEntry, int count) {
        matrices.put(entry * Matrices.FLOATS, floats, firstEntry * Matrices.FLOATS, count * Matrices.FLOATS);
        changed = true;
    }

    /** Drops all its entries for those in some direct memory, which is then its own. */
    void takeOver(FloatBuffer memory) {
        free();
        matrices = memory;
        entries = memory.capacity() / Matrices.FLOATS;
        changed = true;
    }

    /** Whoever still holds the buffer finds it empty, and not memory that has been freed or given to another. */
    private static void discard(@Nullable VertexBuffer buffer) {
        if (buffer != null) {
            NativeMemory.dispose(buffer);
            buffer.updateData(NO_FLOATS);
        }
    }

    private void giveUp(FloatBuffer memory, int floats) {
        if (memory.capacity() > mostEntriesKept * floats) {
            NativeMemory.free(memory);
        } else if (memory.capacity() > 0) {
            spares.keep(memory);
        }
    }

    private boolean isTinted() {
        return colours.capacity() > 0;
    }

    /** Each buffer is judged by itself, since a spare may be larger than was asked for. */
    private static boolean suits(FloatBuffer buffer, int floats, int needed) {
        int capacity = buffer.capacity() / floats;
        return needed <= capacity && 4L * needed >= capacity;
    }

    private FloatBuffer regrown(FloatBuffer old, int floats, int kept, int needed) {
        FloatBuffer grown = spares.floats(Math.multiplyExact(needed, floats));
        grown.put(0, old, 0, kept * floats);
        VertexBuffer holder = floats == Matrices.FLOATS ? transforms : tints;
        if (holder != null) {
            holder.updateData(grown);
        }
        giveUp(old, floats);
        return grown;
    }
}
