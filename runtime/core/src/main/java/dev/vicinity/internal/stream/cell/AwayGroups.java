package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.StoredGroup;
import java.util.List;

/** Hears of the groups that come to lie only in the store, and that cease to. */
public interface AwayGroups {

    /** Whether a group whose entities exist has a timer or is going somewhere. */
    boolean hasPlans(Group group);

    /** A group has been added, released, edited or copied to another shelf. */
    void wentAway(StoredGroup group);

    /** A group's entities have just been built from the store, and nothing has changed them yet. */
    void cameBack(Group group);

    void dropped(StoredGroup group);

    /** A root has a later entry, or a tombstone, so any copy that has been read is out of date. */
    void written(long root);

    /** Some of a cell's groups have been taken out of the store, without a word of which. */
    void thinned(Address cell);

    /** A shelf has been laid over a layer of the world file, which has timers or journeys in those cells. */
    void mounted(int shelf, List<CellKey> cells);
}
