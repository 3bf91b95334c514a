package dev.vicinity.internal.reference;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.Supplier;

/** Takes the ids that records bring with them. */
public interface IdClaims {
    /** Refuses a number that is no id of an export, and one that has been claimed. */
    long claim(double given);

    /** An id that goes to no new entity, though none has it. */
    default void reserve(long id) {}

    /** Hears of each component, for a warning about the types that nothing defines. */
    default void noteIfUnknown(String type, Supplier<String> place) {}

    /** Those of one file. */
    static IdClaims apart() {
        LongSet claimed = new LongOpenHashSet();
        return given -> {
            long id = BakeChecks.bakedId(given);
            if (!claimed.add(id)) {
                throw BakeChecks.claimedTwice(id);
            }
            return id;
        };
    }
}
