package dev.vicinity.internal.stream.cell;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import org.jspecify.annotations.Nullable;

/** An idle cell as a few bytes. A field of {@link CellContent} that must outlast idleness belongs here too. */
public final class PackedCell {
    private PackedCell() {}

    /** Whether a cell has no work due and nothing refers to it. A baked cell goes with its page instead. */
    public static boolean isIdle(Cell cell) {
        ProxySlot proxy = cell.proxy();
        Layer.Levels levels = cell.layer().pyramid;
        return cell.aim() == Aim.RELEASED
                && cell.announced() == Aim.RELEASED
                && cell.task() == CellTask.NONE
                && cell.standing().count() == 0
                && cell.load() == null
                && !cell.standing().anyExpected()
                && !(cell.stored().isInWorldFile() || cell.standing().anyDormant() || cell.hasFailed())
                && !(cell.isListedAsWanted() || cell.isFrozen() || cell.isMasked() || cell.isChanging())
                && (proxy == null || (proxy.shown() == null && proxy.read() == null && !proxy.isInReach()))
                && (levels == null || !levels.refersTo(cell));
    }

    static byte[] pack(Cell cell) {
        ByteWriter out = new ByteWriter();
        CellContent stored = cell.stored();
        ProxySlot proxy = cell.proxy();
        out.unsigned(flags(
                stored.inMemory,
                stored.inVfs,
                stored.generated,
                stored.pristine,
                stored.bounds != null,
                stored.footprint != null,
                proxy != null));
        out.unsigned(stored.groups);
        out.unsigned(stored.entities);
        out.unsigned(stored.bytes);
        write(stored.bounds, out);
        write(stored.footprint, out);
        if (proxy != null) {
            proxy.pack(out);
        }
        return out.toArray();
    }

    static Cell unpack(Layer layer, CellKey key, byte[] packed) {
        ByteReader in = new ByteReader(packed, 0, packed.length);
        Cell cell = new Cell(layer, key);
        CellContent stored = cell.stored();
        long flags = in.unsigned();
        stored.inMemory = isSet(flags, 0);
        stored.inVfs = isSet(flags, 1);
        stored.generated = isSet(flags, 2);
        stored.pristine = isSet(flags, 3);
        stored.groups = in.unsigned();
        stored.entities = in.unsigned();
        stored.bytes = in.unsigned();
        stored.bounds = isSet(flags, 4) ? box(in) : null;
        stored.footprint = isSet(flags, 5) ? box(in) : null;
        cell.setCounted(stored.groups == 0 ? null : CellState.RELEASED);
        if (isSet(flags, 6)) {
            cell.proxySlot().unpack(in);
        }
        return cell;
    }

    static int flags(boolean... all) {
        int flags = 0;
        for (int i = 0; i < all.length; i++) {
            flags |= all[i] ? 1 << i : 0;
        }
        return flags;
    }

    static boolean isSet(long flags, int place) {
        return ((flags >> place) & 1) != 0;
    }

    private static void write(@Nullable Box box, ByteWriter out) {
        if (box != null) {
            for (int axis = 0; axis < 3; axis++) {
                write(box.min().get(axis), out);
            }
            for (int axis = 0; axis < 3; axis++) {
                write(box.max().get(axis), out);
            }
        }
    }

    /** Reverses the bits, since a round number ends in zeros and a variable-length integer drops leading zeros. */
    private static void write(double number, ByteWriter out) {
        out.unsigned(Long.reverse(Double.doubleToRawLongBits(number)));
    }

    private static Box box(ByteReader in) {
        return Box.between(number(in), number(in), number(in), number(in), number(in), number(in));
    }

    private static double number(ByteReader in) {
        return Double.longBitsToDouble(Long.reverse(in.unsigned()));
    }
}
