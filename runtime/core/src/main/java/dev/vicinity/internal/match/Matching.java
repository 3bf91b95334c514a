package dev.vicinity.internal.match;

import static dev.vicinity.internal.match.Census.NONE;
import static dev.vicinity.internal.match.Fingerprint.mix;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.match.Join.Scope;
import dev.vicinity.internal.match.Join.Trait;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Pairs the entities of two worlds, by the surest evidence first. Where there is a choice, it pairs none. */
public record Matching(Census older, Census newer) {
    /** Fewer may be the work of an edit by hand. */
    private static final int MANY_STRANGERS = 3;

    private static final int MOST_STRANGERS_TRACED = 100_000;

    private static final Trait NAME = (census, row) -> census.isNamed(row) ? census.name(row) : 0;
    private static final Trait SPOT = (census, row) -> mix(census.name(row), census.place(row));

    /** Ids from {@code end} on say nothing. */
    public void byId(long end) {
        everywhere()
                .by(
                        (census, row) -> Ids.isBaked(census.id(row)) && census.id(row) < end ? census.id(row) : 0,
                        this::pairSingles);
    }

    /**
     * As {@link #byId}, for ids that may be of another lineage. They are taken to be if several lead to entities that have
     * nothing in common, and either most do, or those entities are plainly others of the older world. It then pairs none, and
     * returns false. An id that is among the {@code renumbered} stands for the one that it has there.
     */
    public boolean byIdIfPlausible(long end, Long2LongMap renumbered) {
        byId(end);
        if (!renumbered.isEmpty()) {
            everywhere()
                    .by(
                            (census, row) -> census.equals(newer) ? renumbered.get(census.id(row)) : census.id(row),
                            this::pairSingles);
        }
        int[] strangers = IntStream.range(0, newer.size())
                .filter(row -> newer.isPaired(row) && areStrangers(row))
                .limit(MOST_STRANGERS_TRACED)
                .toArray();
        if (strangers.length < MANY_STRANGERS) {
            return true;
        }
        LongSet marks = LongOpenHashSet.toSet(Arrays.stream(strangers).mapToLong(row -> mark(newer, row)));
        long foundElsewhere = IntStream.range(0, older.size())
                .filter(row -> marks.remove(mark(older, row)))
                .count();
        long balance = IntStream.range(0, newer.size())
                .filter(newer::isPaired)
                .mapToLong(row -> areStrangers(row) ? 1 : -1)
                .sum();
        if (foundElsewhere < MANY_STRANGERS && balance <= 0) {
            return true;
        }
        IntStream.range(0, older.size()).forEach(row -> older.setPartner(row, NONE));
        IntStream.range(0, newer.size()).forEach(row -> newer.setPartner(row, NONE));
        return false;
    }

    /** Pairs what is left by key and by content, and marks the doubtful rows of the newer world. */
    public void byKeyAndContent() {
        Join roots = new Join(Scope.roots(older), Scope.roots(newer));
        roots.by(Census::key, this::pairSingles);
        everywhere().byUnshared(Census::key, this::pairSingles);
        // Most content is unchanged, and pairing that cell by cell keeps the work in the processor's cache.
        older.forEachCellIn(
                newer,
                (old, now) -> new Join(Scope.rootsIn(older, old), Scope.rootsIn(newer, now))
                        .by(Census::content, this::pairCopies));
        byContent(roots);
        pairChildren();
        // What is the only one of its name in both worlds may have another parent now.
        everywhere().byUnshared(NAME, this::pairUnlessBothKeyed);
        pairChildren();
        markDoubts();
    }

    private boolean areStrangers(int row) {
        int old = newer.partner(row);
        return older.name(old) != newer.name(row)
                && older.place(old) != newer.place(row)
                && (newer.key(row) == 0 || older.key(old) != newer.key(row));
    }

    /** A child's key and place recur under other parents, so they tell nothing here. */
    private static long mark(Census census, int row) {
        return census.parent(row) != NONE ? 0 : census.key(row) == 0 ? SPOT.of(census, row) : census.key(row);
    }

    private Join everywhere() {
        return new Join(Scope.all(older), Scope.all(newer));
    }

    private void byContent(Join siblings) {
        siblings.by((census, row) -> mix(census.content(row), census.layer(row)), this::pairCopies);
        siblings.by((census, row) -> mix(SPOT.of(census, row), census.layer(row)), this::pairUnlessBothKeyed);
        siblings.by(Census::content, this::pairCopies);
        siblings.by(SPOT, this::pairUnlessBothKeyed);
        siblings.byUnshared(NAME, this::pairUnlessBothKeyed);
    }

    /** One pass does for all depths, since a child's row comes after its parent's. */
    private void pairChildren() {
        for (int row = 0; row < newer.size(); row++) {
            if (newer.end(row) > row + 1 && newer.isPaired(row)) {
                Join children = new Join(Scope.childrenOf(older, newer.partner(row)), Scope.childrenOf(newer, row));
                children.by(Census::key, this::pairSingles);
                byContent(children);
            }
        }
    }

    private void pairSingles(int old, int now) {
        if (older.next(old) == NONE && newer.next(now) == NONE) {
            pair(old, now);
        }
    }

    private void pairUnlessBothKeyed(int old, int now) {
        if (older.key(old) == 0 || newer.key(now) == 0) {
            pairSingles(old, now);
        }
    }

    /** Entities that differ in nothing are paired in their order, if there are as many as before. */
    private void pairCopies(int lastOld, int lastNew) {
        if (length(older, lastOld) == length(newer, lastNew)) {
            for (int old = lastOld, now = lastNew; old != NONE; old = older.next(old), now = newer.next(now)) {
                pair(old, now);
            }
        }
    }

    private void pair(int old, int now) {
        older.setPartner(old, now);
        newer.setPartner(now, old);
    }

    private void markDoubts() {
        everywhere().by(ofTops(Census::key), (old, now) -> doubt(now, true));
        everywhere().by(ofTops(Census::name), (old, now) -> doubt(now, anyWithoutKey(old)));
        everywhere().by(ofTops(Census::tellingPlace), (old, now) -> doubt(now, anyWithoutKey(old)));
        for (int row = 0; row < newer.size(); row++) {
            if (!newer.isPaired(row) && newer.parent(row) != NONE && newer.isDoubtful(newer.parent(row))) {
                newer.doubt(row);
            }
        }
    }

    /** The parts of what was added or removed as a whole raise no doubt. */
    private static Trait ofTops(Trait trait) {
        return (census, row) ->
                census.parent(row) == NONE || census.isPaired(census.parent(row)) ? trait.of(census, row) : 0;
    }

    private boolean anyWithoutKey(int last) {
        int row = last;
        while (row != NONE && older.key(row) != 0) {
            row = older.next(row);
        }
        return row != NONE;
    }

    private void doubt(int last, boolean evenWithKey) {
        for (int row = last; row != NONE; row = newer.next(row)) {
            if (evenWithKey || newer.key(row) == 0) {
                newer.doubt(row);
            }
        }
    }

    private static int length(Census census, int last) {
        int length = 0;
        for (int row = last; row != NONE; row = census.next(row)) {
            length++;
        }
        return length;
    }
}
