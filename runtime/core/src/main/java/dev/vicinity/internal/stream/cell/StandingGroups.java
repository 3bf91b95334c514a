package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.entity.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of one cell whose entities are in the world: built ones, and those that stand wholly as {@link Rows}. */
public final class StandingGroups {
    /** Shared by the cells in which nothing has stood, which are most. It is never changed. */
    static final StandingGroups NONE = new StandingGroups();

    /** The groups that leave when the cell is released, and the groups that stay because they hold a source or are needed. */
    private final List<Group> releasable = new ArrayList<>(0);

    private final List<Group> parked = new ArrayList<>(0);
    /** Those with any group that stands wholly as rows. Such groups are all releasable. */
    private final List<Rows> rows = new ArrayList<>(0);

    private int groupsAsRows;
    private int inactiveAsRows;
    private int inactiveReleasable;
    private int inactiveParked;

    /** How many groups exist only to be edited. They are in neither list. */
    private int dormant;

    /** How many groups are being read by themselves, because they are needed. */
    int expected;

    /** Where {@link #nextThatIs} goes on. */
    private int cursor;

    public int count() {
        return releasableCount() + parked.size();
    }

    public int releasableCount() {
        return releasable.size() + groupsAsRows;
    }

    public int parkedCount() {
        return parked.size();
    }

    public int activeReleasable() {
        return releasableCount() - inactiveReleasable - inactiveAsRows;
    }

    int activeParked() {
        return parked.size() - inactiveParked;
    }

    boolean anyInactive() {
        return inactiveReleasable + inactiveParked + inactiveAsRows > 0;
    }

    public boolean anyExpected() {
        return expected > 0;
    }

    /** Of the parked groups. */
    public long parkedBytes() {
        return parked.stream().mapToLong(Group::bytes).sum();
    }

    boolean anyDormant() {
        return dormant > 0;
    }

    /** A copy of the groups whose roots are built. */
    public List<Group> built() {
        List<Group> all = new ArrayList<>(releasable);
        all.addAll(parked);
        return all;
    }

    /** Not a copy. */
    public List<Rows> rows() {
        return rows;
    }

    /** Null once only rows are left to release. */
    public @Nullable Group nextToRelease() {
        return releasable.isEmpty() ? null : releasable.get(releasable.size() - 1);
    }

    /**
     * The next active, or inactive, built group; null if rows come next. The search resumes where it ended, so that a whole cell
     * takes one pass. Parked groups come last.
     */
    public @Nullable Group nextThatIs(boolean active) {
        if ((active ? releasable.size() - inactiveReleasable : inactiveReleasable) > 0) {
            do {
                cursor = (cursor + 1) % releasable.size();
            } while (releasable.get(cursor).active != active);
            return releasable.get(cursor);
        }
        return (active ? groupsAsRows - inactiveAsRows : inactiveAsRows) > 0
                ? null
                : parked.stream()
                        .filter(group -> group.active == active)
                        .findFirst()
                        .orElseThrow();
    }

    void add(Group group) {
        List<Group> list = group.parked ? parked : releasable;
        group.slot = list.size();
        list.add(group);
    }

    void remove(Group group) {
        List<Group> list = group.parked ? parked : releasable;
        Group last = list.remove(list.size() - 1);
        if (last != group) {
            list.set(group.slot, last);
            last.slot = group.slot;
        }
    }

    void countInactive(Group group, int change) {
        inactiveReleasable += group.parked ? 0 : change;
        inactiveParked += group.parked ? change : 0;
    }

    /** So many more groups of some rows stand wholly as rows, and so many more of them are inactive. */
    void countRows(Rows changed, int groups, int inactive) {
        if (!changed.hasGroups()) {
            rows.remove(changed);
        } else if (groups > 0 && !rows.contains(changed)) {
            rows.add(changed);
        }
        groupsAsRows += groups;
        inactiveAsRows += inactive;
    }

    void countDormant(int change) {
        dormant += change;
    }
}
