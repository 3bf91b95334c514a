package dev.vicinity.internal.schedule;

import dev.vicinity.option.Store;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a cell knows of its proxy. A cell that never had one has no slot. */
final class ProxySlot {
    /** The size of the authored proxy; 0 if there is none. */
    int authoredRecords;

    int authoredBytes;

    /** Whether the game asked for no proxy here, derived or not. */
    boolean suppressed;

    /** Whether the game has said what it is, in this run or in a restored one. */
    boolean setByGame;

    /** Whether the world file has it as it should be. */
    boolean inBase;

    /** Counts the changes to what the proxy should be. */
    int version = 1;

    /** The version that lies in {@link #store}. */
    int storedVersion;

    @Nullable
    Store store;

    /** Its entities keep their ids for as long as its version lasts. 0 until they are first needed. */
    long firstId;

    /** Whether rule 4 wants it, were the cell released. */
    boolean inReach;

    int heldInPass;

    /** Whether it has been raised since it was last unwanted. A cell that was shown so stays shown while it loads. */
    boolean covering;

    @Nullable
    LiveProxy shown;

    @Nullable
    PreparedRead<Optional<LiveProxy>> reading;

    /** What {@link #reading} has put off, which it is then empty for, if the proxy is derived. */
    @Nullable
    DeferredDerivations deferred;

    @Nullable
    ReadFault fault;

    /** What it adds to the totals. 0 while the cell has no proxy. */
    long countedBytes;

    /** The size of a merged proxy when it was last merged, if it has been. A block with 0 has no proxy. */
    int mergedBytes;

    /** What {@link #reading} is following, if the proxy is merged. */
    @Nullable
    MergeJob mergeJob;

    /** Whether the block above counts it as a part, has been merged from it as it is, and is yet to hear of a change. */
    boolean inBlock;

    boolean mergedUpward;
    boolean outdatesBlock;

    void changed() {
        outdatesBlock |= mergedUpward;
        mergedUpward = false;
        version++;
        inBase = false;
        firstId = 0;
    }

    boolean isCurrent() {
        return shown != null && shown.version == version;
    }

    void cancelRead() {
        if (reading != null) {
            reading.cancel(false);
            reading = null;
            mergeJob = null;
            deferred = null;
        }
    }
}
