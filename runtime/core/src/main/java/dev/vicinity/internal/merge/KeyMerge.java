package dev.vicinity.internal.merge;

import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.patch.Conflict;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/** Keeps keys unique in a merged save. Where the player's entity and another of the open world have one, the world's keeps it. */
public final class KeyMerge {
    public final List<Conflict> conflicts = new ArrayList<>();

    private final Sides sides;

    /** The trees that are only stored as roots, and go back under their parents. */
    private final Set<EntityRef> attached;

    /** The entities of the merged save by their keys in the whole world. */
    private final Map<String, LongList> holders = new HashMap<>();

    /** Those of them that lose their keys. */
    private final LongSet losers = new LongOpenHashSet();

    public KeyMerge(Sides sides, Set<EntityRef> attached) {
        this.sides = sides;
        this.attached = attached;
    }

    /** Marks what the player has carried off or taken from its parent as it would be marked if it had always had the patch's key. */
    public Tree scoped(Tree tree) {
        return tree.root().anyHas(Builtin.KEY)
                ? new Tree(tree.ids(), scoped(tree.root(), isRoot(tree), LongIterators.wrap(tree.ids())), tree.layer())
                : tree;
    }

    public void note(Tree tree) {
        for (WorldKeys.Keyed each : WorldKeys.in(tree.root(), isRoot(tree))) {
            holders.computeIfAbsent(each.key(), unused -> new LongArrayList(1)).add(tree.ids()[each.place()]);
        }
    }

    /** Call it once all trees have been noted. {@code inWorld} gives the id that has a key in the open world, or 0. */
    public KeyMerge decide(ToLongFunction<String> inWorld) {
        holders.forEach((key, ids) -> {
            long first = ids.getLong(0);
            boolean isTheWorlds =
                    hasFromPatch(first, key) && sides.patched().require(first).isRoot();
            long baked = isTheWorlds ? first : inWorld.applyAsLong(key);
            // An entity that was merged and is not among the holders is gone, or has no such key any more.
            long keeper = baked != 0 && (ids.contains(baked) || !sides.patched().has(baked)) ? baked : first;
            ids.longStream().filter(id -> id != keeper).forEach(losers::add);
        });
        return this;
    }

    /** The tree without the keys that its entities lose. */
    public Tree settled(Tree tree) {
        return tree.root().anyHas(Builtin.KEY)
                ? new Tree(tree.ids(), settled(tree.root(), tree.ids(), 0, false), tree.layer())
                : tree;
    }

    static EntityRecord withoutKey(EntityRecord record) {
        return withComponents(
                record,
                record.components()
                        .with(Builtin.KEY, null)
                        .with(Builtin.CARRIED, null)
                        .with(Builtin.DETACHED, null));
    }

    private static EntityRecord withComponents(EntityRecord record, Table components) {
        return new EntityRecord(record.name(), record.transform(), components, record.attributes(), record.children());
    }

    private boolean isRoot(Tree tree) {
        return !attached.contains(new EntityRef(tree.ids()[0]));
    }

    private EntityRecord scoped(EntityRecord record, boolean isRoot, LongIterator ids) {
        FlatEntity patched = sides.patched().get(ids.nextLong());
        Table components = record.components();
        if (patched != null
                && record.key() != null
                && record.key().equals(patched.own().key())) {
            Table baked = patched.own().components();
            boolean isRootsKey =
                    patched.isRoot() ? baked.get(Builtin.DETACHED) == null : baked.get(Builtin.CARRIED) != null;
            components = components
                    .with(Builtin.CARRIED, isRootsKey && !isRoot ? Table.EMPTY : null)
                    .with(Builtin.DETACHED, !isRootsKey && isRoot ? Table.EMPTY : null);
        }
        List<EntityRecord> children = new ArrayList<>();
        record.children().forEach(child -> children.add(scoped(child, false, ids)));
        return withComponents(record, components).withChildren(children);
    }

    private EntityRecord settled(EntityRecord record, long[] ids, int place, boolean siblingKeepsIt) {
        Map<String, Integer> keepers = new HashMap<>();
        int next = place + 1;
        for (EntityRecord child : record.children()) {
            String key = child.key();
            if (key != null
                    && !losers.contains(ids[next])
                    && (!keepers.containsKey(key) || isPatchsChild(ids[next], key, ids[place]))) {
                keepers.put(key, next);
            }
            next += child.size();
        }
        List<EntityRecord> children = new ArrayList<>();
        next = place + 1;
        for (EntityRecord child : record.children()) {
            children.add(settled(child, ids, next, keepers.getOrDefault(child.key(), next) != next));
            next += child.size();
        }
        EntityRecord result = record.withChildren(children);
        if (siblingKeepsIt || losers.contains(ids[place])) {
            conflicts.add(new Conflict(new EntityRef(ids[place]), record.name(), "key", record.key(), null));
            return withoutKey(result);
        }
        return result;
    }

    private boolean isPatchsChild(long id, String key, long parent) {
        return hasFromPatch(id, key) && sides.patched().require(id).parent() == parent;
    }

    private boolean hasFromPatch(long id, String key) {
        return sides.patched().has(id)
                && key.equals(sides.patched().require(id).own().key());
    }
}
