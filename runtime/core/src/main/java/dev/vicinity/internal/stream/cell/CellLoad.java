package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.stream.port.PreparedRead;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/** One read of a cell, from the request until its last group has landed. */
public abstract class CellLoad {
    /** The roots of groups written or dropped since the request, whose copies in this read are out of date. */
    public final LongSet superseded = new LongOpenHashSet(0);

    /** The read of its groups, which holds their art until it is cancelled. */
    public abstract PreparedRead<?> read();
}
