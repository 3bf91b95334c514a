package dev.vicinity.internal.stream.save;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.move.Riders;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Works out which standing entities a save's entities replace, and which others are removed with them. */
public final class Takeovers {
    /** What two entities of the game's own must share, the one saved and the other standing, to count as one. */
    private record MatchKey(Object parent, Object name) {}

    private static final Comparator<LiveEntity> OWN_FIRST = Comparator.comparing(
                    (LiveEntity entity) -> entity.owner != null)
            .thenComparing(LiveEntity::isFromStore)
            .thenComparing(entity -> entity.parent() != null);

    private final World world;
    private final GroupFinder finder;
    private final SavedRuns runs;
    private final SaveContents save;
    private final SavedIds ids;
    private final Long2LongMap taken = new Long2LongOpenHashMap();
    private final Map<String, Deque<LiveEntity>> namesakes = new HashMap<>();

    /** Descendants of included entities, which return with only the children that were saved. */
    private final Set<LiveEntity> dropped = new HashSet<>();

    private final LongSet replicated = new LongOpenHashSet();

    public Takeovers(World world, GroupFinder finder, SavedRuns runs, SaveContents save) {
        this.world = world;
        this.finder = finder;
        this.runs = runs;
        this.save = save;
        this.ids = save.ids;
        save.broughtBefore.forEach(this::keepEarlierId);
        takeOverSameKeys();
        save.includedNames.forEach(this::takeOverSameId);
        save.includedNames.forEach(this::takeOverNamesake);
        pairDescendants();
        for (long id : save.includedNames.keySet()) {
            LiveEntity top = standing(id);
            if (top != null) {
                dropChildren(top, true);
            }
        }
        LongStream.concat(save.own.longStream(), save.includedNames.keySet().longStream())
                .mapToObj(this::standing)
                .filter(entity -> entity != null && entity.isReplicated())
                .forEach(entity -> replicated.add(entity.id));
        ids.takeOver(taken);
    }

    /** Whether the restore removes an entity that is in no group. */
    boolean mustRemove(LiveEntity entity) {
        return (save.holdsLoose && entity.isFromStore()) || save.replaced.contains(entity) || dropped.contains(entity);
    }

    /** The replaced entities that are replicated in this run, and stay so whatever the save says. */
    LongSet replicated() {
        return replicated;
    }

    private @Nullable LiveEntity standing(long savedId) {
        long id = taken.getOrDefault(savedId, ids.known(savedId));
        return world.get(id);
    }

    private boolean isUnpaired(long savedId) {
        return !Ids.isLasting(savedId) && standing(savedId) == null;
    }

    private boolean isFree(LiveEntity entity) {
        return Ids.isOfRun(entity.id) && !world.editions.isAlias(entity.id) && !save.replaced.contains(entity);
    }

    /** An entity that another save has brought keeps its id, whether or not it stands now, so that its handles last. */
    private void keepEarlierId(long savedId, long id) {
        if (!world.has(id) && isUnpaired(savedId)) {
            taken.put(savedId, id);
        } else {
            takeOver(savedId, world.get(id));
        }
    }

    private void takeOver(long savedId, @Nullable LiveEntity entity) {
        if (entity != null && isUnpaired(savedId) && isFree(entity)) {
            taken.put(savedId, entity.id);
            save.replaced.add(entity);
        }
    }

    /** The game's own entities that have one key are one entity, whatever their names. */
    private void takeOverSameKeys() {
        Map<String, Long> saved = new HashMap<>();
        save.previews.stream()
                .flatMap(LiveEntity::builtTree)
                .filter(entity -> entity.worldKey() != null
                        && (save.own.contains(entity.id) || save.includedNames.containsKey(entity.id)))
                .forEach(entity -> saved.put(entity.worldKey(), entity.id));
        if (!saved.isEmpty()) {
            world.stream()
                    .filter(entity -> Riders.isOwn(entity) && saved.containsKey(entity.worldKey()))
                    .toList()
                    .forEach(entity -> takeOver(requireNonNull(saved.get(entity.worldKey())), entity));
        }
    }

    /** A script that makes its namesakes in the same order in each run gives them the same ids. */
    private void takeOverSameId(long savedId, String name) {
        LiveEntity entity = world.get(savedId);
        if (entity != null
                && !name.isEmpty()
                && entity.name().equals(name)
                && !entity.isFromStore()
                && !isStored(savedId)) {
            takeOver(savedId, entity);
        }
    }

    private void takeOverNamesake(long savedId, String name) {
        LiveEntity namesake = isUnpaired(savedId) ? namesake(name) : null;
        if (namesake != null && !isStored(savedId)) {
            takeOver(savedId, namesake);
        }
    }

    private @Nullable LiveEntity namesake(String name) {
        return name.isEmpty()
                ? null
                : firstFree(namesakes.computeIfAbsent(
                        name,
                        unused -> world.idsNamed(name)
                                .longStream()
                                .mapToObj(world::require)
                                .sorted(OWN_FIRST)
                                .collect(Collectors.toCollection(ArrayDeque::new))));
    }

    private @Nullable LiveEntity firstFree(@Nullable Deque<LiveEntity> candidates) {
        while (candidates != null && !candidates.isEmpty() && !isFree(candidates.getFirst())) {
            candidates.removeFirst();
        }
        return candidates == null ? null : candidates.peekFirst();
    }

    /** Whether a saved entity is in the store already, and so needs no namesake. */
    private boolean isStored(long savedId) {
        try {
            return isUnpaired(savedId)
                    && !isNewHere(savedId)
                    && ids.known(savedId) != SavedRun.NONE
                    && finder.byMember(ids.known(savedId)) != null;
        } catch (StoreException unreadable) {
            return false;
        }
    }

    private boolean isNewHere(long savedId) {
        return !ids.isOfThisRun && save.own.contains(savedId) && runs.idOf(save.originOf(savedId)) == SavedRun.NONE;
    }

    private void pairDescendants() {
        Map<MatchKey, Deque<LiveEntity>> candidates = candidates();
        for (LiveEntity saved :
                save.previews.stream().flatMap(LiveEntity::builtTree).toList()) {
            LiveEntity parent = saved.parent();
            if (parent == null || !save.own.contains(saved.id) || !isUnpaired(saved.id)) {
                continue;
            }
            boolean hasMainstay = saved.anyInTree(each -> each.isMainstay() && save.own.contains(each.id));
            if (hasMainstay || isNewHere(saved.id)) {
                LiveEntity twin = standing(parent.id);
                Object under = twin != null ? twin : save.own.contains(parent.id) ? parent : parent.name();
                takeOver(saved.id, firstFree(candidates.get(new MatchKey(under, nameOrTypes(saved)))));
            }
            LiveEntity namesake = hasMainstay ? namesake(saved.name()) : null;
            takeOver(saved.id, namesake != null && Riders.isOwn(namesake) ? namesake : null);
        }
    }

    /**
     * The game's own children, by parent and name. A child of a loose entity is also listed under its parent's name,
     * since in another run's save that parent has another id.
     */
    private Map<MatchKey, Deque<LiveEntity>> candidates() {
        Map<MatchKey, Deque<LiveEntity>> candidates = new HashMap<>();
        world.stream()
                .filter(entity -> entity.parent() != null && entity.owner == null && Riders.isOwn(entity))
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .forEach(entity -> {
                    LiveEntity parent = requireNonNull(entity.parent());
                    List<Object> keys = parent.isFromStore() ? List.of(parent, parent.name()) : List.of(parent);
                    keys.forEach(key -> candidates
                            .computeIfAbsent(new MatchKey(key, nameOrTypes(entity)), unused -> new ArrayDeque<>())
                            .add(entity));
                });
        return candidates;
    }

    private static Object nameOrTypes(LiveEntity entity) {
        return entity.name().isEmpty() ? entity.components().names() : entity.name();
    }

    private void dropChildren(LiveEntity parent, boolean dropsOwn) {
        for (LiveEntity child = parent.firstChild(); child != null; child = child.nextSibling()) {
            if (child.isFromStore() || save.replaced.contains(child) || (dropsOwn && !Riders.hasOwnMainstay(child))) {
                dropped.add(child);
                dropChildren(child, dropsOwn && !child.isFromStore());
            }
        }
    }
}
