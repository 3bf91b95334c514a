package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.stream.port.PreparedRead;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Deque;

/** One read of a cell, from the request until its last group has landed. */
public final class CellLoad {
    public final PreparedRead<Deque<Group>> groups;

    /** The roots of groups written or dropped since the request, whose copies in this read are out of date. */
    public final LongSet superseded = new LongOpenHashSet(0);

    /** The number of writes to the cell's log at the request. */
    public final int writes;

    /** How many uses of art had ended at the request. */
    public final long artUsesEnded;

    public CellLoad(PreparedRead<Deque<Group>> groups, int changes, long artUsesEnded) {
        this.groups = groups;
        this.writes = changes;
        this.artUsesEnded = artUsesEnded;
    }
}
