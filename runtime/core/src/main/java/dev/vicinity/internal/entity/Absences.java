package dev.vicinity.internal.entity;

import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;

/** Says why an entity is not standing, as far as a bounded memory can tell. */
public final class Absences {
    private static final int MOST_REMEMBERED = 1 << 16;

    private final Ids ids;
    private final LongLinkedOpenHashSet destroyed = new LongLinkedOpenHashSet();

    /** An absent entity from this id on that is not known to be destroyed is in the store. */
    private long certainFrom;

    /** Other processes make entities with ids from this on. */
    private long sharedFrom = Long.MAX_VALUE;

    Absences(Ids ids) {
        this.ids = ids;
    }

    public void shareIdsFrom(long first) {
        sharedFrom = first;
    }

    public void destroyed(long id) {
        if ((ids.wasTaken(id) || id >= sharedFrom) && destroyed.add(id) && destroyed.size() > MOST_REMEMBERED) {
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
        return ids.wasTaken(id) && !Ids.isGenerated(id) && id < sharedFrom ? "it was destroyed or removed" : why(id);
    }

    private String why(long id) {
        if (ids.wasTakenForProxy(id)) {
            return "it is part of a proxy that is down";
        }
        if (destroyed.contains(id)) {
            return "it was destroyed";
        }
        if (!ids.wasTaken(id)) {
            return id >= sharedFrom
                    ? "it is released here, or a server has destroyed it or keeps it to itself"
                    : "no entity of this world has that id";
        }
        return id < certainFrom || Ids.isGenerated(id)
                ? "its group is released, or it was destroyed"
                : "its group is released, until a source comes near (streaming.edit reaches it meanwhile)";
    }
}
