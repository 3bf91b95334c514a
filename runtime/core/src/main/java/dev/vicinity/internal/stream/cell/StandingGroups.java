package dev.vicinity.internal.stream.cell;

import java.util.ArrayList;
import java.util.List;

/** The groups of one cell whose entities are in the world. */
public final class StandingGroups {
    /** Shared by the cells in which nothing has stood, which are most. It is never changed. */
    static final StandingGroups NONE = new StandingGroups();

    /** The groups that leave when the cell is released, and the groups that stay because they hold a source. */
    private final List<Group> releasable = new ArrayList<>(0);

    private final List<Group> parked = new ArrayList<>(0);
    private int inactiveReleasable;
    private int inactiveParked;

    /** How many groups exist only to be edited. They are in neither list. */
    private int dormant;

    /** Where {@link #nextThatIs} goes on. */
    private int cursor;

    public int count() {
        return releasable.size() + parked.size();
    }

    public int releasableCount() {
        return releasable.size();
    }

    public int parkedCount() {
        return parked.size();
    }

    public int activeReleasable() {
        return releasable.size() - inactiveReleasable;
    }

    int activeParked() {
        return parked.size() - inactiveParked;
    }

    boolean anyInactive() {
        return inactiveReleasable + inactiveParked > 0;
    }

    boolean anyDormant() {
        return dormant > 0;
    }

    /** A copy of both lists. */
    public List<Group> all() {
        List<Group> all = new ArrayList<>(releasable);
        all.addAll(parked);
        return all;
    }

    public Group nextToRelease() {
        return releasable.get(releasable.size() - 1);
    }

    /**
     * The next active, or inactive, group. The search resumes where it ended, so that a whole cell takes one pass.
     * Parked groups come last.
     */
    public Group nextThatIs(boolean active) {
        for (int tried = 0; tried < releasable.size(); tried++) {
            cursor = (cursor + 1) % releasable.size();
            if (releasable.get(cursor).active == active) {
                return releasable.get(cursor);
            }
        }
        return parked.stream()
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

    void countDormant(int change) {
        dormant += change;
    }
}
