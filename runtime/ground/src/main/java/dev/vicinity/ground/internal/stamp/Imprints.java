package dev.vicinity.ground.internal.stamp;

import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A set of imprints that never changes. A set with one more or one fewer shares nearly all with it, so a change costs the logarithm of
 * their number, and any thread can go on with the set that it has. It is a treap, in which near imprints of like size lie together.
 */
public final class Imprints {
    public static final Imprints NONE = new Imprints(null);

    /** Its place in the tree follows from the imprint alone, so two sets have the same shape where they hold the same. */
    private record Key(int size, long curve, String id, long priority) implements Comparable<Key> {
        private static final Comparator<Key> ORDER =
                Comparator.comparingInt(Key::size).thenComparingLong(Key::curve).thenComparing(Key::id);

        static Key of(Imprint imprint) {
            Stamp.Bounds reach = imprint.reach();
            double side = Math.max(reach.maxX() - reach.minX(), reach.maxZ() - reach.minZ());
            String id = imprint.stored.id();
            return new Key(
                    Math.getExponent(side) / 4,
                    spread((reach.minX() + reach.maxX()) / 2) << 1 | spread((reach.minZ() + reach.maxZ()) / 2),
                    id,
                    HashCommon.murmurHash3((long) id.hashCode()));
        }

        /** The bits of a coordinate, in units of 16 m, with a gap after each. */
        private static long spread(double coordinate) {
            long index = (long) Math.floor(coordinate / 16) + (1L << 30);
            long bits = 0;
            for (int bit = 0; bit < 31; bit++) {
                bits |= (index >> bit & 1) << (2 * bit);
            }
            return bits;
        }

        boolean isAbove(Key other) {
            return priority == other.priority ? compareTo(other) < 0 : priority > other.priority;
        }

        @Override
        public int compareTo(Key other) {
            return ORDER.compare(this, other);
        }
    }

    private static final class Node {
        final Key key;
        final Imprint imprint;
        final @Nullable Node before;
        final @Nullable Node after;
        final Stamp.Bounds bounds;
        final boolean hasHoles;

        /** The last of them to apply, by which adding one on top of many looks at none. */
        final StoredStamp latest;

        Node(Key key, Imprint imprint, @Nullable Node before, @Nullable Node after) {
            this.key = key;
            this.imprint = imprint;
            this.before = before;
            this.after = after;
            Stamp.Bounds own = before == null ? imprint.reach() : Imprint.union(imprint.reach(), before.bounds);
            this.bounds = after == null ? own : Imprint.union(own, after.bounds);
            this.hasHoles = imprint.settled instanceof Stamp.Hole
                    || (before != null && before.hasHoles)
                    || (after != null && after.hasHoles);
            this.latest = later(later(imprint.stored, before), after);
        }

        private static StoredStamp later(StoredStamp stamp, @Nullable Node node) {
            return node != null && node.latest.compareTo(stamp) > 0 ? node.latest : stamp;
        }

        Node over(@Nullable Node newBefore, @Nullable Node newAfter) {
            return newBefore == before && newAfter == after ? this : new Node(key, imprint, newBefore, newAfter);
        }
    }

    /** What lies before a key, at it and after it. */
    private record Split(
            @Nullable Node before,
            @Nullable Imprint at,
            @Nullable Node after) {}

    private final @Nullable Node root;

    private Imprints(@Nullable Node root) {
        this.root = root;
    }

    public boolean isEmpty() {
        return root == null;
    }

    public boolean hasHoles() {
        return root != null && root.hasHoles;
    }

    public Imprints with(Imprint imprint) {
        Key key = Key.of(imprint);
        Split split = split(root, key);
        return new Imprints(join(join(split.before, new Node(key, imprint, null, null)), split.after));
    }

    public Imprints without(Imprint imprint) {
        Split split = split(root, Key.of(imprint));
        return new Imprints(join(split.before, split.after));
    }

    /** Those that bear on a rectangle. */
    public Touching over(double minX, double minZ, double maxX, double maxZ) {
        if (root == null) {
            return Touching.NONE;
        }
        List<Imprint> found = new ArrayList<>();
        any(root, minX, minZ, maxX, maxZ, imprint -> !found.add(imprint));
        return new Touching(found);
    }

    /** Visits those that apply after an imprint and lie near it. */
    public void forEachAfter(Imprint earlier, Consumer<Imprint> visitor) {
        visitAfter(root, earlier, visitor);
    }

    public boolean covers(double x, double z) {
        return root != null && any(root, x, z, x, z, imprint -> imprint.covers(x, z));
    }

    public boolean isHole(double x, double z) {
        return hasHoles()
                && any(
                        root,
                        x,
                        z,
                        x,
                        z,
                        imprint -> imprint instanceof Pad pad && pad.opening != null && pad.opening.contains(x, z));
    }

    /** The ground under the imprints that only one of two sets has. */
    public GroundArea changesSince(Imprints earlier) {
        Map<String, Imprint> gone = new HashMap<>();
        Map<String, Imprint> come = new HashMap<>();
        compare(
                earlier.root,
                root,
                imprint -> gone.put(imprint.stored.id(), imprint),
                imprint -> come.put(imprint.stored.id(), imprint));
        return gone.isEmpty() && come.isEmpty() ? GroundArea.NOWHERE : new ChangedArea(gone, come);
    }

    /** Whether one of those that bear on a rectangle passes a test. */
    boolean any(double minX, double minZ, double maxX, double maxZ, Predicate<Imprint> test) {
        return any(root, minX, minZ, maxX, maxZ, test);
    }

    private static boolean any(
            @Nullable Node node, double minX, double minZ, double maxX, double maxZ, Predicate<Imprint> test) {
        return node != null
                && Imprint.meet(node.bounds, minX, minZ, maxX, maxZ)
                && ((node.imprint.meets(minX, minZ, maxX, maxZ) && test.test(node.imprint))
                        || any(node.before, minX, minZ, maxX, maxZ, test)
                        || any(node.after, minX, minZ, maxX, maxZ, test));
    }

    private static void visitAfter(@Nullable Node node, Imprint earlier, Consumer<Imprint> visitor) {
        if (node != null
                && node.latest.compareTo(earlier.stored) > 0
                && earlier.meets(node.bounds.minX(), node.bounds.minZ(), node.bounds.maxX(), node.bounds.maxZ())) {
            if (node.imprint.stored.compareTo(earlier.stored) > 0) {
                visitor.accept(node.imprint);
            }
            visitAfter(node.before, earlier, visitor);
            visitAfter(node.after, earlier, visitor);
        }
    }

    private static void compare(
            @Nullable Node one, @Nullable Node other, Consumer<Imprint> onlyInOne, Consumer<Imprint> onlyInOther) {
        if (one == other) {
            return;
        }
        if (one == null || (other != null && other.key.isAbove(one.key))) {
            compare(other, one, onlyInOther, onlyInOne);
            return;
        }
        Split split = split(other, one.key);
        if (split.at != one.imprint) {
            onlyInOne.accept(one.imprint);
            Optional.ofNullable(split.at).ifPresent(onlyInOther);
        }
        compare(one.before, split.before, onlyInOne, onlyInOther);
        compare(one.after, split.after, onlyInOne, onlyInOther);
    }

    private static Split split(@Nullable Node node, Key key) {
        if (node == null) {
            return new Split(null, null, null);
        }
        int order = key.compareTo(node.key);
        if (order == 0) {
            return new Split(node.before, node.imprint, node.after);
        }
        Split below = split(order < 0 ? node.before : node.after, key);
        return order < 0
                ? new Split(below.before, below.at, node.over(below.after, node.after))
                : new Split(node.over(node.before, below.before), below.at, below.after);
    }

    private static @Nullable Node join(@Nullable Node before, @Nullable Node after) {
        if (before == null || after == null) {
            return before == null ? after : before;
        }
        return before.key.isAbove(after.key)
                ? before.over(before.before, join(before.after, after))
                : after.over(join(before, after.before), after.after);
    }
}
