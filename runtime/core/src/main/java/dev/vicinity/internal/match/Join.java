package dev.vicinity.internal.match;

import static dev.vicinity.internal.match.Census.NONE;

import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.function.IntConsumer;

/** Brings together the unpaired rows of two worlds that are alike in some way. Many rows take several passes. */
record Join(Scope older, Scope newer) {
    private static final int ROWS_IN_A_PASS = 350_000;

    /** What rows are compared by; 0 for one that takes no part. */
    interface Trait {
        long of(Census census, int row);
    }

    /** The rows from {@code first} to before {@code end}: all of them, or only the first one's siblings. */
    record Scope(Census census, int first, int end, boolean siblings) {
        static Scope all(Census census) {
            return new Scope(census, 0, census.size(), false);
        }

        static Scope roots(Census census) {
            return new Scope(census, 0, census.size(), true);
        }

        static Scope rootsIn(Census census, int cell) {
            return new Scope(census, census.firstRow(cell), census.firstRow(cell + 1), true);
        }

        static Scope childrenOf(Census census, int parent) {
            return new Scope(census, parent + 1, census.end(parent), true);
        }

        void forEach(IntConsumer visitor) {
            for (int row = first; row < end; row = after(row)) {
                visitor.accept(row);
            }
        }

        int unpaired(Trait trait) {
            int count = 0;
            for (int row = first; row < end; row = after(row)) {
                count += !census.isPaired(row) && trait.of(census, row) != 0 ? 1 : 0;
            }
            return count;
        }

        private int after(int row) {
            return siblings ? census.end(row) : row + 1;
        }
    }

    /** Gives the last rows of each two lists that share a trait. {@link Census#next} leads from there to the first. */
    void by(Trait trait, IntIntBiConsumer lists) {
        run(trait, false, lists);
    }

    /** The same, but not for a trait that a paired row has too. */
    void byUnshared(Trait trait, IntIntBiConsumer lists) {
        run(trait, true, lists);
    }

    private void run(Trait trait, boolean unshared, IntIntBiConsumer lists) {
        int news = newer.unpaired(trait);
        int olds = news == 0 ? 0 : older.unpaired(trait);
        int passes = (olds + ROWS_IN_A_PASS - 1) / ROWS_IN_A_PASS;
        for (int pass = 0; pass < passes; pass++) {
            int share = pass;
            Trait ofPass = (census, row) -> {
                long value = trait.of(census, row);
                // A product, since ids are no hashes, and a remainder is slow.
                long spread = (value * 0xD6E8FEB86659FD93L) >>> Integer.SIZE;
                return (spread * passes) >>> Integer.SIZE == share ? value : 0;
            };
            Long2IntMap ofOld = new Long2IntOpenHashMap(olds / passes);
            Long2IntMap ofNew = new Long2IntOpenHashMap(Math.min(olds, news) / passes);
            ofOld.defaultReturnValue(NONE);
            ofNew.defaultReturnValue(NONE);
            list(older, ofPass, ofOld);
            list(
                    newer,
                    (census, row) -> {
                        long value = ofPass.of(census, row);
                        return value != 0 && ofOld.containsKey(value) ? value : 0;
                    },
                    ofNew);
            if (unshared) {
                dropThoseOfPaired(older, ofPass, ofNew);
                dropThoseOfPaired(newer, ofPass, ofNew);
            }
            for (Long2IntMap.Entry each : ofNew.long2IntEntrySet()) {
                lists.accept(ofOld.get(each.getLongKey()), each.getIntValue());
            }
        }
    }

    private static void list(Scope scope, Trait trait, Long2IntMap lists) {
        Census census = scope.census;
        scope.forEach(row -> {
            long value = trait.of(census, row);
            if (value != 0 && !census.isPaired(row)) {
                census.setNext(row, lists.put(value, row));
            }
        });
    }

    private static void dropThoseOfPaired(Scope scope, Trait trait, Long2IntMap lists) {
        if (!lists.isEmpty()) {
            scope.forEach(row -> {
                if (scope.census.isPaired(row)) {
                    lists.remove(trait.of(scope.census, row));
                }
            });
        }
    }
}
