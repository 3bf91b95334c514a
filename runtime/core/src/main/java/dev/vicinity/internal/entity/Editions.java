package dev.vicinity.internal.entity;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every world file numbers its entities from the same first id, so a baked id only means something together with its file. While
 * another file is open, an entity goes by an alias: an id of this run that nothing else has.
 */
public final class Editions {
    /** The baked ids that one world file handed out. */
    public static final class Edition {
        private final @Nullable Edition relative;

        /** The ids under this one are shared with that relative, and go by its edition. */
        private final long firstOwn;

        private final Long2LongMap aliases = new Long2LongOpenHashMap();

        private Edition(@Nullable Edition relative, long firstOwn) {
            this.relative = relative;
            this.firstOwn = firstOwn;
        }

        private Edition giverOf(long id) {
            return relative != null && id < firstOwn ? relative.giverOf(id) : this;
        }
    }

    private record Aliased(Edition edition, long id) {}

    private final Ids ids;
    private final Absences absences;
    private final Map<String, Edition> byHash = new HashMap<>();
    private final Long2ObjectMap<Aliased> byAlias = new Long2ObjectOpenHashMap<>();

    /** Of the world that is open or was so last. Until there is one, of that which will be the first. */
    private Edition current = new Edition(null, 0);

    private String currentHash = "";

    Editions(Ids ids, Absences absences) {
        this.ids = ids;
        this.absences = absences;
    }

    /** The content hash of the world that is open or was so last; empty if there was none. */
    public String currentHash() {
        return currentHash;
    }

    /** Null unless the id is a baked one or an alias. */
    public @Nullable Edition editionOf(long id) {
        if (Ids.isBaked(id)) {
            return current.giverOf(id);
        }
        return isAlias(id) ? byAlias.get(id).edition : null;
    }

    /** What an id is within its edition. */
    public long withoutAlias(long id) {
        return isAlias(id) ? byAlias.get(id).id : id;
    }

    public boolean isAlias(long id) {
        return !byAlias.isEmpty() && byAlias.containsKey(id);
    }

    /** What an id of an edition is now: itself, or its alias. */
    public long now(@Nullable Edition edition, long id) {
        if (edition == null || edition == current.giverOf(id)) {
            return id;
        }
        return edition.aliases.computeIfAbsent(id, (long unused) -> {
            long alias = ids.take(1);
            byAlias.put(alias, new Aliased(edition, id));
            absences.destroyed(alias);
            return alias;
        });
    }

    /** The same for a baked id of the world with this hash. */
    public long now(String contentHash, long id) {
        return contentHash.isEmpty() || contentHash.equals(currentHash)
                ? id
                : now(of(contentHash).giverOf(id), id);
    }

    /** A world that is baked keeps the ids that are baked already. */
    public void baked(String contentHash) {
        byHash.putIfAbsent(contentHash, new Edition(current, ids.nextBaked()));
    }

    /** Returns what each id from before is from now on. {@code ancestors} has the first id that each left free, oldest first. */
    public LongUnaryOperator open(String contentHash, Map<String, Long> ancestors) {
        Edition before = current;
        if (currentHash.isEmpty()) {
            // No world has been open, so no handle depends on an edition that has no aliases.
            ancestors.keySet().stream()
                    .filter(hash -> of(hash).aliases.isEmpty())
                    .forEach(byHash::remove);
            if (of(contentHash).aliases.isEmpty()) {
                // A handle that was made from an id before any world was open is meant for this one.
                byHash.put(contentHash, current);
            }
        }
        relate(contentHash, ancestors);
        current = of(contentHash);
        currentHash = contentHash;
        return id -> Ids.isBaked(id) ? now(before.giverOf(id), id) : now(editionOf(id), withoutAlias(id));
    }

    /** A world that is new to this run shares ids with the latest of its ancestors that is not, and the others with it. */
    private void relate(String contentHash, Map<String, Long> ancestors) {
        Edition ofLatest = new Edition(null, 0);
        for (Map.Entry<String, Long> ancestor : ancestors.entrySet()) {
            if (byHash.containsKey(ancestor.getKey())) {
                ofLatest = new Edition(byHash.get(ancestor.getKey()), ancestor.getValue());
            }
        }
        byHash.putIfAbsent(contentHash, ofLatest);
        Edition world = of(contentHash);
        ancestors.forEach((hash, nextId) -> byHash.putIfAbsent(hash, new Edition(world, nextId)));
    }

    private Edition of(String contentHash) {
        return byHash.computeIfAbsent(contentHash, unused -> new Edition(null, 0));
    }
}
