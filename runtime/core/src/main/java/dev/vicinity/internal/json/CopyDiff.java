package dev.vicinity.internal.json;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.diff.RecordDiff;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.prefab.part.Pairing;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How one stored copy differs from its prefab. An entity's place is its number in the group. */
final class CopyDiff {
    /**
     * What differs in one part.
     *
     * @param changed the properties that have other values, as {@code own} has them
     * @param firstAdded how many of its children are the prefab's. The others follow them
     */
    record Part(EntityRecord own, int place, List<Property> changed, List<String> without, int firstAdded) {
        boolean isEmpty() {
            return changed.isEmpty()
                    && without.isEmpty()
                    && firstAdded == own.children().size();
        }
    }

    final PrefabTexts.Prefab prefab;

    /** By number in the prefab; null for a part that the copy lacks. */
    final @Nullable Part[] parts;

    /** The numbers of the parts that it lacks, but for those under another such. */
    final IntSet leftOut = new IntOpenHashSet(0);

    private final PrefabTexts all;
    private final IntToLongFunction ids;
    private final @Nullable EntityRecord[] stored;
    private final int[] places;
    private final int[] keptChildren;
    private boolean canBeWritten = true;

    /** {@code ids} gives an entity's by its place, or 0 in a proxy. */
    CopyDiff(PrefabTexts all, PrefabTexts.Prefab prefab, EntityRecord copy, int place, IntToLongFunction ids) {
        this.all = all;
        this.prefab = prefab;
        this.ids = ids;
        EntityRecord original = prefab.definition().record();
        parts = new Part[original.size()];
        stored = new EntityRecord[parts.length];
        places = new int[parts.length];
        keptChildren = new int[parts.length];
        pair(original, 0, copy, place);
        List<EntityRecord> expected =
                Parts.of(OwnRefs.resolve(original.withComponent(Builtin.PREFAB, Table.EMPTY), this::idOf));
        for (int number = 0; number < parts.length; number++) {
            EntityRecord own = stored[number];
            parts[number] = own == null ? null : compare(expected.get(number), own, number);
        }
    }

    /** False if it lacks something that {@code without} cannot name. Then the copy is written out. */
    boolean canBeWritten() {
        return canBeWritten;
    }

    /** Each part's id less the root's, or 0 if it is not there. Empty if they count up from 1, as after a first bake. */
    long[] offsets() {
        boolean countUp = IntStream.range(1, parts.length).allMatch(n -> idOf(n) == 0 || idOf(n) == idOf(0) + n);
        return IntStream.range(1, countUp ? 1 : parts.length)
                .mapToLong(number -> idOf(number) == 0 ? 0 : idOf(number) - idOf(0))
                .toArray();
    }

    private long idOf(int number) {
        return stored[number] == null ? 0 : ids.applyAsLong(places[number]);
    }

    /** A copy's own children come after the prefab's, so from the first that is out of order all count as its own. */
    private void pair(EntityRecord original, int number, EntityRecord copy, int place) {
        stored[number] = copy;
        places[number] = place;
        if (original.children().isEmpty()) {
            return;
        }
        int[] numbers = Parts.numbersOfChildren(original, number);
        int[] below = Parts.numbersOfChildren(copy, place);
        int candidates = 0;
        while (candidates < below.length
                && all.of(copy.children().get(candidates), ids.applyAsLong(below[candidates])) == null) {
            candidates++;
        }
        Pairing pairing = Pairing.ofCopy(copy.children().subList(0, candidates), original.children());
        Arrays.stream(numbers).forEach(leftOut::add);
        for (int i = 0, last = Pairing.NONE; i < candidates && pairing.partnerOf(i) > last; i++) {
            last = pairing.partnerOf(i);
            keptChildren[number]++;
            leftOut.remove(numbers[last]);
            pair(original.children().get(last), numbers[last], copy.children().get(i), below[i]);
        }
    }

    private Part compare(EntityRecord expected, EntityRecord own, int number) {
        List<Property> changed = new ArrayList<>(0);
        List<String> without = new ArrayList<>(0);
        EntityRecord before = unmarked(expected);
        EntityRecord after = unmarked(own);
        if (!before.equals(after)) {
            RecordDiff.between(before, after).changes().forEach((property, value) -> {
                if (value.isPresent()) {
                    changed.add(property);
                } else {
                    without.add(property.path());
                    canBeWritten &= property.equals(Parts.removable(before).get(property.path()));
                }
            });
        }
        return new Part(own, places[number], changed, without, keptChildren[number]);
    }

    private static EntityRecord unmarked(EntityRecord part) {
        return Parts.withComponent(Parts.alone(part), Builtin.PREFAB, null);
    }
}
