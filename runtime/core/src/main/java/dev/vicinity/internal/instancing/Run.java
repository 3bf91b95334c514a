package dev.vicinity.internal.instancing;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import java.util.Arrays;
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

    private static final int STANDS = 1;
    private static final int DRAWN = 2;

    /** Of a row that the batch's buffers hold. */
    private static final int WRITTEN = 4;

    final Look look;
    final boolean mirrored;

    /** The square of the largest tiles in which its rows lie. */
    final int squareX;

    final int squareZ;

    /** The place of its first row, which chooses its tile. */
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

    /** Null once all its rows are written, and in a world that is not drawn. */
    private @Nullable PreparedMatrices prepared;

    private boolean anyTint;

    Run(
            RowInstances owner,
            Look look,
            Placement first,
            CellKey square,
            int expectedRows,
            @Nullable Vector3dc drawnFrom) {
        this.owner = owner;
        this.look = look;
        this.mirrored = first.isMirrored();
        this.squareX = square.x();
        this.squareZ = square.z();
        this.anchor = first.transform().position();
        this.rows = new int[Math.min(expectedRows, MOST_ROWS)];
        if (drawnFrom != null) {
            Vector3dc near = drawnFrom.distance(anchor) < PreparedMatrices.FURTHEST ? drawnFrom : anchor;
            prepared = new PreparedMatrices(look.parts().instanced(), near, rows.length);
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
        if (prepared != null) {
            prepared.put(size, place);
        }
        rows[size++] = row;
    }

    void endPreparation(Lease lease) {
        if (box.size().length() > PreparedMatrices.FURTHEST) {
            prepared = null;
        }
        if (rows.length > size + size / 4) {
            resize(size);
        }
        states = new byte[size];
        if (prepared != null && RunTiles.isDrawnAlone(this)) {
            lease.onClose(this::dropPreparedUnlessStanding);
            prepared.moveToDirectMemory(size);
        }
    }

    void dropPreparedUnlessStanding() {
        if (standingCount == 0) {
            dropPrepared();
        }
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
            states[slot] &= STANDS | DRAWN;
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
        if (prepared == null) {
            compute(buffers, at, origin);
        } else {
            for (int first = next(0, true), to = at, end; first < size; first = next(end, true)) {
                end = next(first, false);
                prepared.copy(first, end, buffers, to, origin);
                to += end - first;
            }
        }
        endWriting(buffers, at);
        if (drawnCount == size) {
            dropPrepared();
        }
    }

    /** As {@link #write}, for buffers that are to hold this run alone, and with no copy. Returns false if it cannot. */
    boolean handOver(InstanceBuffers[] buffers, Vector3dc origin) {
        if (drawnCount < size || prepared == null || !prepared.handOver(buffers, origin)) {
            return false;
        }
        prepared = null;
        endWriting(buffers, 0);
        return true;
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
                states[each] &= STANDS | DRAWN;
            }
        }
        writtenCount = drawnCount;
    }

    private void endWriting(InstanceBuffers[] buffers, int at) {
        for (int i = 0; i < buffers.length; i++) {
            writeTints(buffers[i], look.parts().instanced().get(i).poses.size(), at);
        }
        for (int slot = 0; slot < size; slot++) {
            states[slot] |= (byte) ((states[slot] & DRAWN) / DRAWN * WRITTEN);
        }
        writtenCount = drawnCount;
        unwrittenCount = 0;
        writtenAt = at;
    }

    void dropPrepared() {
        if (prepared != null) {
            prepared.free();
            prepared = null;
        }
    }

    private void compute(InstanceBuffers[] buffers, int at, Vector3dc origin) {
        RowPlaces places = new RowPlaces(owner.rows);
        PreparedMatrices one = new PreparedMatrices(look.parts().instanced(), origin, 1);
        for (int slot = next(0, true), to = at; slot < size; slot = next(slot + 1, true), to++) {
            one.put(0, places.of(rows[slot]));
            one.copy(0, 1, buffers, to, origin);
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
        if (prepared != null) {
            prepared.resize(capacity);
        }
    }
}
