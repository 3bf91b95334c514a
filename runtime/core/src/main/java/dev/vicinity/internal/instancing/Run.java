package dev.vicinity.internal.instancing;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one cell that look alike and lie near each other. They enter and leave a {@link RunBatch} together. A row's <em>slot</em> is
 * its place among the run's rows.
 */
final class Run {
    /** A change to one row costs by the size of its run, so a larger one is cut. */
    static final int MOST_ROWS = 8192;

    /** Floats that were measured from further away than this, in metres, would be rounded by over a tenth of a millimetre. */
    private static final double WIDEST_PREPARED = 2048;

    private static final int STANDS = 1;
    private static final int DRAWN = 2;

    /** Of a row that the batch's buffers hold. */
    private static final int WRITTEN = 4;

    final Look look;
    final boolean mirrored;

    /** The square of the largest tiles in which its rows lie. */
    final int squareX;

    final int squareZ;

    /** The place of its first row, from which its prepared floats are measured. */
    final Vector3d anchor;

    final Box box = new Box();

    /** By slot: its {@link #STANDS}, {@link #DRAWN} and {@link #WRITTEN}. */
    private byte[] states = {};

    int standingCount;
    int drawnCount;
    private int writtenCount;

    /** How many of the drawn rows the batch's buffers lack. */
    private int unwrittenCount;

    /** Null while none of its rows is drawn. */
    @Nullable
    RunBatch batch;

    /** The batch's first instance that is this run's, while any is written. */
    int writtenAt;

    private final RowInstances owner;
    private int[] rows;
    private int size;

    /** For each layout the matrices of all slots, made off the frame thread and dropped once all are written. */
    private float @Nullable [][] prepared;

    private boolean anyTint;

    Run(RowInstances owner, Look look, Placement first, CellKey square, int expectedRows, boolean prepares) {
        this.owner = owner;
        this.look = look;
        this.mirrored = first.isMirrored();
        this.squareX = square.x();
        this.squareZ = square.z();
        this.anchor = first.transform().position();
        this.rows = new int[Math.min(expectedRows, MOST_ROWS)];
        if (prepares) {
            List<Parts.Layout> layouts = look.parts().instanced();
            prepared = new float[layouts.size()][];
            Arrays.setAll(prepared, i -> new float[Math.multiplyExact(rows.length, floatsOfASlot(layouts.get(i)))]);
        }
    }

    int size() {
        return size;
    }

    /** While it is prepared. Rows come in ascending order. */
    void add(int row, Placement place, boolean isTinted) {
        if (size == rows.length) {
            resize(Math.min(2 * size, MOST_ROWS));
        }
        Transform at = place.transform();
        double reach = look.radius() * place.stretch();
        box.enclose(at.x(), at.y(), at.z(), reach, reach, reach);
        anyTint |= isTinted;
        for (int i = 0; prepared != null && i < prepared.length; i++) {
            Parts.Layout layout = look.parts().instanced().get(i);
            Matrices.write(place, layout, anchor, prepared[i], size * floatsOfASlot(layout));
        }
        rows[size++] = row;
    }

    void endPreparation() {
        if (box.size().length() > WIDEST_PREPARED) {
            prepared = null;
        }
        if (rows.length > size + size / 4) {
            resize(size);
        }
        states = new byte[size];
    }

    /** For the slots from {@code first} to before {@code end}. */
    void set(int first, int end, boolean stand, boolean drawn) {
        int wanted = (stand ? STANDS : 0) | (drawn ? DRAWN : 0);
        for (int slot = first; slot < end; slot++) {
            int before = states[slot];
            int nowDrawn = (drawn ? 1 : 0) - (before & DRAWN) / DRAWN;
            standingCount += (wanted & STANDS) - (before & STANDS);
            drawnCount += nowDrawn;
            unwrittenCount += (before & WRITTEN) == 0 ? nowDrawn : 0;
            states[slot] = (byte) ((before & WRITTEN) | wanted);
        }
    }

    /** The batch's buffers no longer hold any of its rows. */
    void forgetWritten() {
        for (int slot = 0; writtenCount > 0 && slot < size; slot++) {
            states[slot] &= ~WRITTEN;
        }
        writtenCount = 0;
        unwrittenCount = drawnCount;
    }

    /** Moves the instances of its drawn rows down to {@code at}. Returns false, with none written, if the buffers lack one. */
    boolean closeUp(RunBatch buffers, int at) {
        if (unwrittenCount > 0) {
            forgetWritten();
            return false;
        }
        if (writtenCount == drawnCount) {
            buffers.move(writtenAt, at, drawnCount);
        } else {
            dropUndrawn(buffers, at);
        }
        writtenAt = at;
        return true;
    }

    /** The slot of the first of its rows that is not before a row. */
    int slotFrom(int row) {
        if (row <= rows[0] || row > rows[size - 1]) {
            return row <= rows[0] ? 0 : size;
        }
        int found = Arrays.binarySearch(rows, 0, size, row);
        return found < 0 ? -found - 1 : found;
    }

    /** Writes the drawn rows to the buffers, from the instance {@code at} on. */
    void write(InstanceBuffers[] buffers, int at, Vector3dc origin) {
        List<Parts.Layout> layouts = look.parts().instanced();
        for (int i = 0; i < buffers.length; i++) {
            if (prepared == null) {
                compute(buffers[i], layouts.get(i), at, origin);
            } else {
                copy(prepared[i], buffers[i], layouts.get(i).poses.size(), at, origin);
            }
            writeTints(buffers[i], layouts.get(i).poses.size(), at);
        }
        for (int slot = 0; slot < size; slot++) {
            states[slot] |= isDrawn(slot) ? WRITTEN : 0;
        }
        writtenCount = drawnCount;
        unwrittenCount = 0;
        writtenAt = at;
        if (drawnCount == size) {
            prepared = null;
        }
    }

    private boolean isDrawn(int slot) {
        return (states[slot] & DRAWN) != 0;
    }

    /** The first slot from one on that is drawn, or is not; the size if there is none. */
    private int next(int from, boolean drawn) {
        int slot = from;
        while (slot < size && isDrawn(slot) != drawn) {
            slot++;
        }
        return slot;
    }

    private void dropUndrawn(RunBatch buffers, int at) {
        int from = writtenAt;
        int to = at;
        for (int slot = 0, end; slot < size; slot = end) {
            boolean stays = isDrawn(slot);
            end = next(slot, !stays);
            if (stays) {
                buffers.move(from, to, end - slot);
                from += end - slot;
                to += end - slot;
            }
            for (int each = slot; !stays && each < end; each++) {
                from += (states[each] & WRITTEN) / WRITTEN;
                states[each] &= ~WRITTEN;
            }
        }
        writtenCount = drawnCount;
    }

    private void copy(float[] floats, InstanceBuffers into, int poses, int at, Vector3dc origin) {
        int next = at;
        for (int first = next(0, true), end; first < size; first = next(end, true)) {
            end = next(first, false);
            into.putMatrices(next * poses, floats, first * poses, (end - first) * poses);
            next += end - first;
        }
        into.shift(at * poses, drawnCount * poses, anchor.sub(origin, new Vector3d()));
    }

    private void compute(InstanceBuffers into, Parts.Layout layout, int at, Vector3dc origin) {
        RowPlaces places = new RowPlaces(owner.rows);
        int poses = layout.poses.size();
        float[] floats = new float[floatsOfASlot(layout)];
        for (int slot = next(0, true), next = at; slot < size; slot = next(slot + 1, true), next++) {
            Matrices.write(places.of(rows[slot]), layout, origin, floats, 0);
            into.putMatrices(next * poses, floats, 0, poses);
        }
    }

    private void writeTints(InstanceBuffers into, int poses, int at) {
        if (!anyTint) {
            into.putTint(at * poses, drawnCount * poses, null);
            return;
        }
        for (int slot = next(0, true), next = at; slot < size; slot = next(slot + 1, true), next++) {
            into.putTint(next * poses, poses, owner.tintOf(rows[slot]));
        }
    }

    private void resize(int capacity) {
        rows = Arrays.copyOf(rows, capacity);
        for (int i = 0; prepared != null && i < prepared.length; i++) {
            int floats = floatsOfASlot(look.parts().instanced().get(i));
            prepared[i] = Arrays.copyOf(prepared[i], Math.multiplyExact(capacity, floats));
        }
    }

    private static int floatsOfASlot(Parts.Layout layout) {
        return layout.poses.size() * Matrices.FLOATS;
    }
}
