package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Store;
import org.jspecify.annotations.Nullable;

/** An idle cell as a few bytes. A field of {@link Cell} or {@link ProxySlot} that must outlast idleness belongs here too. */
final class PackedCell {
    private PackedCell() {}

    /** Whether nothing is due for it and nothing refers to it. One of the world file goes with its page instead. */
    static boolean isIdle(Cell cell) {
        ProxySlot proxy = cell.proxy;
        return cell.aim == Aim.RELEASED
                && cell.base == null
                && cell.task == CellTask.NONE
                && cell.standingCount() + cell.beingEdited == 0
                && !cell.hasFailed()
                && cell.load == null
                && cell.groundMargin < 0
                && !(cell.listedAsWanted || cell.frozen || cell.masked || cell.announced || cell.announcedActive)
                && (proxy == null || (proxy.shown == null && proxy.reading == null && !proxy.inReach))
                && (cell.layer.pyramid == null || !cell.layer.pyramid.selector.refersTo(cell));
    }

    static byte[] pack(Cell cell) {
        ByteWriter out = new ByteWriter();
        ProxySlot proxy = cell.proxy;
        out.unsigned(flags(
                cell.inMemory,
                cell.inVfs,
                cell.generated,
                cell.pristine,
                cell.bounds != null,
                cell.footprint != null,
                proxy != null));
        out.unsigned(cell.tally.groups);
        out.unsigned(cell.tally.entities);
        out.unsigned(cell.tally.bytes);
        write(cell.bounds, out);
        write(cell.footprint, out);
        if (proxy != null) {
            write(proxy, out);
        }
        return out.toArray();
    }

    static Cell unpack(Layer layer, CellKey key, byte[] packed) {
        ByteReader in = new ByteReader(packed, 0, packed.length);
        Cell cell = new Cell(layer, key);
        long flags = in.unsigned();
        cell.inMemory = isSet(flags, 0);
        cell.inVfs = isSet(flags, 1);
        cell.generated = isSet(flags, 2);
        cell.pristine = isSet(flags, 3);
        cell.tally.add(in.unsigned(), in.unsigned(), in.unsigned());
        cell.countedState = cell.tally.groups == 0 ? null : CellState.RELEASED;
        cell.bounds = isSet(flags, 4) ? box(in) : null;
        cell.footprint = isSet(flags, 5) ? box(in) : null;
        if (isSet(flags, 6)) {
            read(cell.proxySlot(), in);
        }
        return cell;
    }

    private static void write(ProxySlot proxy, ByteWriter out) {
        out.unsigned(flags(
                proxy.store == Store.MEMORY,
                proxy.store == Store.VFS,
                proxy.suppressed,
                proxy.setByGame,
                proxy.inBlock,
                proxy.mergedUpward,
                proxy.outdatesBlock));
        out.unsigned(proxy.authoredRecords);
        out.unsigned(proxy.authoredBytes);
        out.unsigned(proxy.mergedBytes);
        out.unsigned(proxy.version);
        out.unsigned(proxy.storedVersion);
        out.unsigned(proxy.firstId);
        out.unsigned(proxy.countedBytes);
    }

    private static void read(ProxySlot proxy, ByteReader in) {
        long flags = in.unsigned();
        proxy.store = isSet(flags, 0) ? Store.MEMORY : isSet(flags, 1) ? Store.VFS : null;
        proxy.suppressed = isSet(flags, 2);
        proxy.setByGame = isSet(flags, 3);
        proxy.inBlock = isSet(flags, 4);
        proxy.mergedUpward = isSet(flags, 5);
        proxy.outdatesBlock = isSet(flags, 6);
        proxy.authoredRecords = (int) in.unsigned();
        proxy.authoredBytes = (int) in.unsigned();
        proxy.mergedBytes = (int) in.unsigned();
        proxy.version = (int) in.unsigned();
        proxy.storedVersion = (int) in.unsigned();
        proxy.firstId = in.unsigned();
        proxy.countedBytes = in.unsigned();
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

    /** A round number ends in zeros, which cost nothing at the top of a variable-length one. */
    private static void write(double number, ByteWriter out) {
        out.unsigned(Long.reverse(Double.doubleToRawLongBits(number)));
    }

    private static Box box(ByteReader in) {
        return Box.between(number(in), number(in), number(in), number(in), number(in), number(in));
    }

    private static double number(ByteReader in) {
        return Double.longBitsToDouble(Long.reverse(in.unsigned()));
    }

    private static int flags(boolean... all) {
        int flags = 0;
        for (int i = 0; i < all.length; i++) {
            flags |= all[i] ? 1 << i : 0;
        }
        return flags;
    }

    private static boolean isSet(long flags, int place) {
        return ((flags >> place) & 1) != 0;
    }
}
