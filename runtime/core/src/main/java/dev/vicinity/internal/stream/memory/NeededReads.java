package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.ArtLimit;
import dev.vicinity.internal.art.Lease;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The groups that are read because others need them. Each competes for room with the rank of the best cell that wants it. */
public final class NeededReads {
    /** Those that have waited for room, and that something wants which has no cell. They come after the essential cells. */
    final List<NeededRead> withoutACell = new ArrayList<>();

    private final Candidates candidates;
    private final ArtLimit limit;

    /** Those whose content is not set aside yet. */
    private final Set<NeededRead> underWay = new LinkedHashSet<>();

    private long reserved;

    NeededReads(Candidates candidates, ArtLimit limit) {
        this.candidates = candidates;
        this.limit = limit;
    }

    /** The lease must be a refusable one. */
    public NeededRead open(Lease lease, Supplier<NeededRead.Holders> holders) {
        NeededRead read = new NeededRead(this, lease, holders);
        underWay.add(read);
        return read;
    }

    /** Call it whenever the holders of any read may have changed. */
    public void holdersChanged() {
        candidates.stale |= isLimited() && !underWay.isEmpty();
    }

    boolean isLimited() {
        return limit.bytes() > 0;
    }

    /** The content of the groups that have their room, and have yet to land. */
    long reserved() {
        return reserved;
    }

    void ask(NeededRead read) {
        if (!isLimited() || limit.takeBeside(read.bytes, false)) {
            noteRoom(read);
        } else {
            candidates.stale = true;
        }
    }

    void remove(NeededRead read) {
        reserved -= read.hasRoom ? read.bytes : 0;
        read.hasRoom = false;
        underWay.remove(read);
        candidates.stale |= isLimited();
    }

    /** Lists each read that has waited with its holders, for one plan. */
    void assign() {
        withoutACell.clear();
        candidates.all.forEach(candidate -> candidate.neededReads.clear());
        for (NeededRead read : underWay) {
            read.counted = 0;
            if (read.hasWaited()) {
                NeededRead.Holders holders = read.holders.get();
                holders.cells().stream()
                        .map(candidates::of)
                        .filter(Objects::nonNull)
                        .forEach(candidate -> candidate.neededReads.add(read));
                if (holders.anyWithoutACell()) {
                    withoutACell.add(read);
                }
            }
        }
    }

    Stream<Lease> leases() {
        return underWay.stream().map(read -> read.lease);
    }

    /** The room that a waiting read needs to get any further. */
    long shortfall(NeededRead read) {
        return read.lease.isRefused() ? limit.shortfall(read.lease) : read.bytes;
    }

    void allow(NeededRead read, boolean pastTheLimit) {
        if (read.lease.isRefused()) {
            read.lease.allow(pastTheLimit);
        } else {
            limit.takeBeside(read.bytes, true);
            noteRoom(read);
        }
    }

    private void noteRoom(NeededRead read) {
        read.hasRoom = true;
        reserved += read.bytes;
        underWay.remove(read);
    }
}
