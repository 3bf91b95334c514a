package dev.vicinity.internal.inspect;

import static dev.vicinity.internal.match.Census.NONE;

import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.diff.RecordDiff;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.inspect.ComparedWorld.Member;
import dev.vicinity.internal.inspect.Difference.Change;
import dev.vicinity.internal.inspect.Difference.Kind;
import dev.vicinity.internal.json.LayerPage;
import dev.vicinity.internal.match.Census;
import dev.vicinity.internal.match.Matching;
import dev.vicinity.internal.match.WorldScan;
import dev.vicinity.internal.stamp.StampTables;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one world file differs from another. It lists entities one by one, and never holds them all. */
public final class WorldDiff implements AutoCloseable {
    /** How the first world stands to the second. */
    public enum Relation {
        SAME,
        ANCESTOR,
        DESCENDANT,
        /** They have an ancestor in common. */
        RELATED,
        UNRELATED
    }

    private static final Set<String> OF_A_MOVE = Set.of("position", "parent");

    public final Relation relation;

    private final ComparedWorld first;
    private final ComparedWorld second;

    /** The ids in the second world of the entities that the first refers to, where they differ. */
    private final Long2LongMap renumbered = new Long2LongOpenHashMap();

    /** The files stay open, and are the caller's to close. */
    public WorldDiff(ContentSource from, ContentSource to) {
        Ancestors ofFirst = WorldScan.lineageOf(from);
        Ancestors ofSecond = WorldScan.lineageOf(to);
        relation = relationOf(from.header().contentHash(), ofFirst, to.header().contentHash(), ofSecond);
        first = new ComparedWorld(
                from, new Census(from.header().torus(), to.header().torus()));
        second = new ComparedWorld(
                to, new Census(from.header().torus(), to.header().torus()));
        try {
            WorldScan.read(from, first);
            WorldScan.read(to, second);
            match(ofFirst.sharedBelow(ofSecond));
        } catch (RuntimeException | OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    /** In the order of the file that has them. */
    public void forEach(Kind kind, Consumer<Difference> visitor) {
        ComparedWorld world = kind == Kind.REMOVED ? first : second;
        for (int row = 0; row < world.census.size(); row++) {
            if (kind == Kind.ADDED || kind == Kind.REMOVED) {
                if (!world.census.isPaired(row)) {
                    visitor.accept(difference(world, row, List.of()));
                }
            } else if (world.census.isPaired(row) && mayDiffer(row)) {
                List<Change> changes = changes(row);
                changes.removeIf(change -> OF_A_MOVE.contains(change.property()) != (kind == Kind.MOVED));
                if (!changes.isEmpty()) {
                    visitor.accept(difference(world, row, changes));
                }
            }
        }
    }

    /** What differs and is no entity: the cell size, the grid's origin, the wrap, the layers, the stamps and the authored proxies. */
    public List<Change> settings() {
        Map<String, Object> before = settingsOf(first.file);
        Map<String, Object> after = settingsOf(second.file);
        List<Change> changes = new ArrayList<>();
        union(before.keySet(), after.keySet())
                .forEach(name -> compare(name, before.get(name), after.get(name), changes));
        for (String layer : union(first.proxies.keySet(), second.proxies.keySet())) {
            Map<String, Long> old = first.proxies.getOrDefault(layer, Map.of());
            Map<String, Long> now = second.proxies.getOrDefault(layer, Map.of());
            for (String cell : union(old.keySet(), now.keySet())) {
                if (!Objects.equals(old.get(cell), now.get(cell))) {
                    changes.add(new Change(
                            "proxies." + layer + "." + cell,
                            old.containsKey(cell) ? "authored" : null,
                            !now.containsKey(cell) ? null : old.containsKey(cell) ? "another" : "authored"));
                }
            }
        }
        return changes;
    }

    @Override
    public void close() {
        first.census.close();
        second.census.close();
    }

    private static Relation relationOf(String from, Ancestors ofFirst, String to, Ancestors ofSecond) {
        if (from.equals(to)) {
            return Relation.SAME;
        } else if (ofSecond.include(from)) {
            return Relation.ANCESTOR;
        } else if (ofFirst.include(to)) {
            return Relation.DESCENDANT;
        }
        return ofFirst.sharedBelow(ofSecond) > 0 ? Relation.RELATED : Relation.UNRELATED;
    }

    private void match(long sharedBelow) {
        Matching matching = new Matching(first.census, second.census);
        matching.byId(sharedBelow);
        // Along one lineage only the ids count, since saves go by them.
        if (relation == Relation.RELATED || relation == Relation.UNRELATED) {
            matching.byKeyAndContent();
        }
        for (int row = 0; row < first.census.size(); row++) {
            long id = first.census.id(row);
            if (first.census.isPaired(row) && first.referred.contains(id)) {
                long now = second.census.id(first.census.partner(row));
                if (now != id) {
                    renumbered.put(id, now);
                }
            }
        }
    }

    private boolean mayDiffer(int row) {
        int old = second.census.partner(row);
        return first.census.content(old) != second.census.content(row)
                || first.census.layer(old) != second.census.layer(row)
                || second.census.holdsHandles(row)
                || hasOtherParent(row);
    }

    private boolean hasOtherParent(int row) {
        int before = first.census.parent(second.census.partner(row));
        int now = second.census.parent(row);
        return (before == NONE || now == NONE) ? before != now : first.census.partner(before) != now;
    }

    private List<Change> changes(int row) {
        int old = second.census.partner(row);
        Member before = first.member(old);
        Member after = second.member(row);
        List<Change> changes = new ArrayList<>();
        if (hasOtherParent(row)) {
            changes.add(new Change("parent", parentOf(first, old), parentOf(second, row)));
        }
        if (second.census.parent(row) == NONE) {
            compare("layer", before.layer(), after.layer(), changes);
        }
        EntityRecord was = References.map(before.record(), id -> renumbered.getOrDefault(id, id));
        Map<Property, Optional<Object>> back =
                RecordDiff.between(after.record(), was).changes();
        RecordDiff.between(was, after.record())
                .changes()
                .forEach((property, value) -> changes.add(new Change(
                        property.path(),
                        back.getOrDefault(property, Optional.empty()).orElse(null),
                        value.orElse(null))));
        // A key is stored as a component, and reads better as the string that it is.
        changes.replaceAll(change -> change.property().equals("key")
                ? new Change("key", was.key(), after.record().key())
                : change);
        return changes;
    }

    private static @Nullable String parentOf(ComparedWorld world, int row) {
        int parent = world.census.parent(row);
        return parent == NONE ? null : world.member(parent).path();
    }

    private static Difference difference(ComparedWorld world, int row, List<Change> changes) {
        Member member = world.member(row);
        return new Difference(
                world.census.id(row),
                member.record().name(),
                member.record().key(),
                member.path(),
                member.layer(),
                member.place().position(),
                world.census.isDoubtful(row),
                changes);
    }

    private static Map<String, Object> settingsOf(ContentSource file) {
        Header header = file.header();
        Map<String, Object> settings = new HashMap<>(Map.of("cellSize", header.cellSize()));
        Optional.ofNullable(header.grid().originTable()).ifPresent(origin -> settings.put("gridOrigin", origin));
        if (header.torus().wraps()) {
            settings.put(
                    "wrap",
                    Table.of("x", header.torus().x(), "z", header.torus().z()));
        }
        header.layers()
                .forEach(layer -> settings.put(
                        "layers." + layer.name(), LayerPage.table(layer).with("name", null)));
        Damage.refusing(file.name(), file::stamps)
                .forEach(stamp -> settings.put(
                        "stamps." + stamp.id(), StampTables.table(stamp).with("id", null)));
        return settings;
    }

    private static Set<String> union(Set<String> one, Set<String> other) {
        Set<String> all = new TreeSet<>(one);
        all.addAll(other);
        return all;
    }

    private static void compare(String property, @Nullable Object from, @Nullable Object to, List<Change> changes) {
        if (!Objects.equals(from, to)) {
            changes.add(new Change(property, from, to));
        }
    }
}
