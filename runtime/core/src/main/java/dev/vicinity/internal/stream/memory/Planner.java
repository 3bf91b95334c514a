package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.ArtLimit;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Manifest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which cells have room. It adds up what stays whatever happens, and then the cells in order of rank. The first
 * ring that does not fit is cut, and so is all behind it.
 */
final class Planner {
    /** No room is kept for art this small, such as the box that all derived proxies share. */
    private static final long SMALL_PROXY_BYTES = 64 << 10;

    private final Manifest manifest;
    private final ArtLimit limit;
    private final NeededReads neededReads;
    private final ArtTally art = new ArtTally();
    private long plans;

    /** The most that a proxy has lacked room for, under this limit. */
    private long proxyShortfall;

    /** The room that is kept free for the proxy of a cell that has to give way. */
    private long reserve;

    /** What cannot give way: the art of proxies and loose entities, and the essential cells. */
    private long floor;

    /** What all the cells in range would take, as far as their art is known. */
    private long wanted;

    Planner(Manifest manifest, ArtLimit limit, NeededReads neededReads) {
        this.neededReads = neededReads;
        this.manifest = manifest;
        this.limit = limit;
    }

    long floor() {
        return floor;
    }

    long reserve() {
        return reserve;
    }

    long wanted() {
        return wanted;
    }

    void forgetProxies() {
        proxyShortfall = 0;
    }

    /**
     * Sorts the candidates, and returns the place of the first that has no room. {@code refusedProxies} are the reads of
     * proxies that wait for room, which they get before any content.
     */
    int firstWithoutRoom(List<Candidate> candidates, List<Lease> refusedProxies, double now) {
        plans++;
        art.begin(limit.held());
        for (Candidate candidate : candidates) {
            art.learn(candidate);
            if (!isStuck(candidate) && (candidate.stands() || candidate.read() != null)) {
                art.own(candidate);
            }
            candidate.neededReads.forEach(read -> art.own(read.lease));
        }
        neededReads.withoutACell.forEach(read -> art.own(read.lease));
        long total = art.countFixed() + neededReads.reserved() + countLastingReads(candidates);
        for (Lease lease : refusedProxies) {
            total += art.count(art.piecesOf(lease.wanted()));
            proxyShortfall = Math.max(proxyShortfall, limit.shortfall(lease));
        }
        // A cell can only give way once its proxy is there, so there must always be room for one.
        reserve = proxyShortfall < SMALL_PROXY_BYTES ? 0 : proxyShortfall;
        for (Candidate candidate : candidates) {
            total += isStuck(candidate) ? candidate.standingBytes() : 0;
            reserve = Math.max(reserve, mayComeToNeedItsProxy(candidate) ? art.ownBytesOfProxy(candidate) : 0);
        }
        candidates.sort(Candidate.RANK);
        floor = total;
        int first = candidates.size();
        for (int place = 0, ring = 0; place < candidates.size(); place++) {
            Candidate candidate = candidates.get(place);
            if (!candidate.essential && (place == 0 || candidates.get(place - 1).essential)) {
                total = withThoseOfNoCell(total);
            }
            ring = Candidate.RANK.compare(candidates.get(ring), candidate) == 0 ? ring : place;
            if (!candidate.cut && !candidate.cell.isWanted()) {
                continue;
            }
            total += cost(candidate);
            if (candidate.essential) {
                floor = total;
            } else if (total + margin(candidate) > limit.bytes()
                    || (candidate.cut && now < candidate.returns.barredUntil())) {
                first = Math.min(first, ring);
            }
        }
        wanted = total;
        return first;
    }

    /** Gives a cell that has just gone the blame for art that was thought to be no cell's, and went with it. */
    void noteGone(Candidate candidate) {
        candidate.surplus = ArtTally.both(candidate.surplus, art.fixedThatWent(limit.held()));
    }

    /** What a cell needs goes when it is cut, and that room must not bring it back. */
    void noteNeeded(Candidate candidate, MemoryLimit.Needed needed) {
        long bytes = needed.bytes();
        for (NeededRead read : candidate.neededReads) {
            bytes += read.bytes;
            candidate.neededArt = ArtTally.both(candidate.neededArt, art.piecesOf(read.lease));
        }
        candidate.neededBytes = Math.max(candidate.neededBytes, bytes);
        candidate.neededArt = ArtTally.both(candidate.neededArt, art.piecesOf(Weight.byKey(needed.art())));
    }

    /** What has been loaded so far by the needed reads that go on waiting whichever cells are cut. */
    private long countLastingReads(List<Candidate> candidates) {
        Set<NeededRead> lasting = new HashSet<>(neededReads.withoutACell);
        for (Candidate candidate : candidates) {
            if (!candidate.neededReads.isEmpty() && isStuck(candidate)) {
                lasting.addAll(candidate.neededReads);
            }
        }
        long total = 0;
        for (NeededRead read : lasting) {
            read.counted = Math.max(0, art.uncounted(art.piecesOf(read.lease)) - limit.shortfall(read.lease));
            total += read.counted;
        }
        return total;
    }

    /** Adds the reads that no cell can be cut for. No cell gives way to one that would not fit even so. */
    private long withThoseOfNoCell(long before) {
        long total = before;
        for (NeededRead read : neededReads.withoutACell) {
            if (total + reserve + read.bytes + art.uncounted(art.piecesOf(read.lease)) - read.counted
                    <= limit.bytes()) {
                total += cost(read);
            }
        }
        return total;
    }

    private long cost(NeededRead read) {
        boolean isCounted = read.countedIn == plans;
        read.countedIn = plans;
        return isCounted ? 0 : read.bytes + Math.max(0, art.count(art.piecesOf(read.lease)) - read.counted);
    }

    private long cost(Candidate candidate) {
        long reads = 0;
        for (int i = 0; i < candidate.neededReads.size(); i++) {
            reads += cost(candidate.neededReads.get(i));
        }
        return reads
                + candidate.cell.bytes()
                - (isStuck(candidate) ? candidate.standingBytes() : 0)
                + art.count(candidate.art)
                + art.count(candidate.surplus)
                + art.count(candidate.neededArt)
                + (candidate.cut ? candidate.neededBytes : 0);
    }

    /** A cell that gave way asks for more, or the room of a proxy that goes as another cell lands would bring it back. */
    private long margin(Candidate candidate) {
        return candidate.cut && candidate.gaveWay ? 2 * reserve : reserve;
    }

    /**
     * A cell out of range may stand in part because another needs it. Room for a proxy that it shows already would cut that
     * other, and be free again as soon as it had gone.
     */
    private static boolean mayComeToNeedItsProxy(Candidate candidate) {
        Cell cell = candidate.cell;
        return candidate.cut || cell.isWanted() || (cell.isProxyInReach() && !cell.showsProxy());
    }

    /** Whether what stands of a cell stays whatever its aim. */
    private boolean isStuck(Candidate candidate) {
        return candidate.stands()
                && (!manifest.queues.isUnloading() || !(candidate.cell.isWanted() || candidate.isLeaving()));
    }
}
