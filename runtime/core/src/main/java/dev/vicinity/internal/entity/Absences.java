package dev.vicinity.internal.entity;

import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;

/** Says why an entity is not standing, as far as a bounded memory can tell. */
public final class Absences {
    private static final int MOST_REMEMBERED = 1 << 16;

    private final Ids ids;
    private final LongLinkedOpenHashSet destroyed = new LongLinkedOpenHashSet();

    /** An absent entity from this id on that is not known to be destroyed is in the store. */
    private long certainFrom;

    Absences(Ids ids) {
        this.ids = ids;
    }

    public void destroyed(long id) {
        if (ids.wasTaken(id) && destroyed.add(id) && destroyed.size() > MOST_REMEMBERED) {
            certainFrom = Math.max(certainFrom, destroyed.removeFirstLong() + 1);
        }
    }

    /** Entities were dropped from the store without their ids being read. */
    public void someDestroyed() {
        certainFrom = Math.max(certainFrom, ids.nextBaked() > Ids.FIRST_BAKED ? ids.nextBaked() : ids.take(0));
    }

    public boolean wasDestroyed(long id) {
        return destroyed.contains(id);
    }

    /** Any baked entity may have come back. */
    public void someRevived() {
        destroyed.removeIf((long id) -> Ids.isLasting(id));
        someDestroyed();
    }

    public void revived(long id) {
        destroyed.remove(id);
    }

    public IllegalStateException notStanding(long id) {
        return new IllegalStateException("entity " + id + " is not standing: " + why(id));
    }

    /** For an id that is known not to be in the store. */
    public String whyNotStored(long id) {
        return ids.wasTaken(id) && !Ids.isGenerated(id) ? "it was destroyed or removed" : why(id);
    }

    private String why(long id) {
        if (ids.wasTakenForProxy(id)) {
            return "it is part of a proxy that is down";
        }
        if (!ids.wasTaken(id)) {
            return "no entity of this world has that id";
        }
        if (destroyed.contains(id)) {
            return "it was destroyed";
        }
        return id < certainFrom || Ids.isGenerated(id)
                ? "its group is released, or it was destroyed"
                : "its group is released, until a source comes near (streaming.edit reaches it meanwhile)";
    }
}
