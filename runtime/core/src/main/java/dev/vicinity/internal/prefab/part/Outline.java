package dev.vicinity.internal.prefab.part;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What tells a prefab's parts apart. An export keeps it, to know them again once the prefab has changed. */
public final class Outline {
    private Outline() {}

    /** Names, keys and positions. */
    public static EntityRecord of(EntityRecord prefab) {
        return EntityRecord.named("").withChildren(childrenOf(prefab, true));
    }

    /** The same with a position only where the name says too little, so that most changes to the prefab leave it as it is. */
    public static EntityRecord briefOf(EntityRecord prefab) {
        return EntityRecord.named("").withChildren(childrenOf(prefab, false));
    }

    /** For each part of an outline, the number that it has in the prefab now, or {@link Pairing#NONE}. */
    public static int[] follow(EntityRecord outline, EntityRecord prefab) {
        List<EntityRecord> before = Parts.of(outline);
        List<EntityRecord> after = Parts.of(prefab);
        Pairing all = new Pairing(before, after);
        all.pair(0, 0);
        pairChildren(before, after, all);
        // What went to another parent, or lies under one that was renamed.
        Set<String> once = namedOnce(before);
        once.retainAll(namedOnce(after));
        all.ifAlone(EntityRecord::key).ifAlone(part -> once.contains(part.name()) ? part.name() : null);
        pairChildren(before, after, all);
        return IntStream.range(0, before.size()).map(all::partnerOf).toArray();
    }

    private static List<EntityRecord> childrenOf(EntityRecord parent, boolean placesAll) {
        Set<String> once = namedOnce(parent.children());
        List<EntityRecord> children = new ArrayList<>();
        for (EntityRecord child : parent.children()) {
            Transform at = child.transform();
            EntityRecord part =
                    EntityRecord.named(child.name()).withKey(child.key()).withChildren(childrenOf(child, placesAll));
            boolean isPlaced = placesAll || (child.key() == null && !once.contains(child.name()));
            children.add(isPlaced ? part.placed(new Transform(at.x(), at.y(), at.z(), 0, 0, 0, 1, 1, 1, 1)) : part);
        }
        return children;
    }

    /** Pairs the free children of all that are paired. A parent comes before its children, so one pass reaches every depth. */
    private static void pairChildren(List<EntityRecord> before, List<EntityRecord> after, Pairing all) {
        for (int number = 0; number < before.size(); number++) {
            int partner = all.partnerOf(number);
            if (partner == Pairing.NONE || before.get(number).children().isEmpty()) {
                continue;
            }
            int[] ones = IntStream.of(Parts.numbersOfChildren(before.get(number), number))
                    .filter(child -> all.partnerOf(child) == Pairing.NONE)
                    .toArray();
            int[] others = IntStream.of(Parts.numbersOfChildren(after.get(partner), partner))
                    .filter(child -> !all.isTaken(child))
                    .toArray();

            Pairing siblings = new Pairing(
                            IntStream.of(ones).mapToObj(before::get).toList(),
                            IntStream.of(others).mapToObj(after::get).toList())
                    .inOrder(EntityRecord::key)
                    .inOrder(part -> List.of(part.name(), part.transform().position()))
                    .ifAsMany(EntityRecord::name);
            for (int i = 0; i < ones.length; i++) {
                if (siblings.partnerOf(i) != Pairing.NONE) {
                    all.pair(ones[i], others[siblings.partnerOf(i)]);
                }
            }
        }
    }

    private static Set<String> namedOnce(List<EntityRecord> records) {
        Map<String, Integer> counts = new HashMap<>();
        records.forEach(record -> counts.merge(record.name(), 1, Integer::sum));
        counts.remove("");
        counts.values().removeIf(count -> count > 1);
        return counts.keySet();
    }
}
