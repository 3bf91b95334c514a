package dev.vicinity.internal.prefab.part;

import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Pairs the entities of two lists, by one mark after another. */
public final class Pairing {
    public static final int NONE = -1;

    private final List<EntityRecord> before;
    private final List<EntityRecord> after;
    private final int[] partners;
    private final BitSet taken = new BitSet();

    public Pairing(List<EntityRecord> before, List<EntityRecord> after) {
        this.before = before;
        this.after = after;
        this.partners = new int[before.size()];
        Arrays.fill(partners, NONE);
    }

    /** Pairs the children of a copy, which may have been changed in any way, with its prefab's. */
    public static Pairing ofCopy(List<EntityRecord> own, List<EntityRecord> original) {
        return new Pairing(own, original)
                .inOrder(EntityRecord::key)
                .inOrder(
                        part -> List.of(part.name(), part.transform().position(), part.components(), part.attributes()))
                .inOrder(part -> List.of(part.name(), part.transform().position()))
                .inOrder(EntityRecord::name)
                .ifAlone(part -> List.of(part.transform(), part.components()));
    }

    /** The place in the second list that goes with one in the first, or {@link #NONE}. */
    public int partnerOf(int place) {
        return partners[place];
    }

    public boolean isTaken(int partner) {
        return taken.get(partner);
    }

    public void pair(int place, int partner) {
        partners[place] = partner;
        taken.set(partner);
    }

    /** Pairs in order those that are left and have the same mark. Null is no mark, and two different keys are never paired. */
    public Pairing inOrder(Function<EntityRecord, @Nullable Object> mark) {
        return by(mark, (ones, others) -> true);
    }

    /** The same, but only where both lists have equally many with that mark. */
    public Pairing ifAsMany(Function<EntityRecord, @Nullable Object> mark) {
        return by(mark, (ones, others) -> ones.size() == others.size());
    }

    /** The same, but only where each list has one with that mark. */
    public Pairing ifAlone(Function<EntityRecord, @Nullable Object> mark) {
        return by(mark, (ones, others) -> ones.size() == 1 && others.size() == 1);
    }

    private Pairing by(Function<EntityRecord, @Nullable Object> mark, BiPredicate<IntList, IntList> fit) {
        Map<Object, IntList> free = group(after, place -> !taken.get(place), mark);
        group(before, place -> partners[place] == NONE, mark).forEach((each, ones) -> {
            IntList others = free.get(each);
            if (others != null && fit.test(ones, others)) {
                for (int i = 0; i < Math.min(ones.size(), others.size()); i++) {
                    String key = before.get(ones.getInt(i)).key();
                    String otherKey = after.get(others.getInt(i)).key();
                    if (key == null || otherKey == null || key.equals(otherKey)) {
                        pair(ones.getInt(i), others.getInt(i));
                    }
                }
            }
        });
        return this;
    }

    private static Map<Object, IntList> group(
            List<EntityRecord> records, IntPredicate isFree, Function<EntityRecord, @Nullable Object> mark) {
        Map<Object, IntList> groups = new HashMap<>();
        for (int place = 0; place < records.size(); place++) {
            Object each = isFree.test(place) ? mark.apply(records.get(place)) : null;
            if (each != null) {
                groups.computeIfAbsent(each, unused -> new IntArrayList(1)).add(place);
            }
        }
        return groups;
    }
}
