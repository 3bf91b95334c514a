package dev.vicinity.internal.stream.bake;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.Ancestors;
import java.util.stream.LongStream;

/** Says which entities of a bake have their ids already. An entity's row is its place in the file's order. */
interface Numbering {
    /** The id that an entity is to have; 0 if it needs a new one. {@code given} is its id in this run. */
    long idOf(long row, long given);

    /** Whether a handle keeps its id, whatever becomes of its entity. */
    boolean isSettled(long given);

    /** Whether a handle keeps its id if no entity of the bake has that. */
    boolean staysIfLost(long given);

    /** Ids that no entity will ever have. */
    LongStream idsOfNothing();

    long firstNewId();

    Ancestors ancestors();

    /** Tells of the id that an entity is written with. */
    default void numbered(long given, long id) {}

    /** The {@link RenumberedIds} of all that is written, encoded. */
    default byte[] renumbered() {
        return new byte[0];
    }

    Baked result(String contentHash, long cells, long entities, long bytes);

    /**
     * Leaves a gap whose width follows from the new content, so that two people who add to one world get different ids. It
     * narrows as the ids run out.
     */
    static long afterGap(long firstFree, long fingerprint) {
        return firstFree + Math.floorMod(fingerprint, Math.max(1, (Ids.END_OF_BAKED - firstFree) >> 13));
    }
}
