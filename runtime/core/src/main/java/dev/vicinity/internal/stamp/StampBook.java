package dev.vicinity.internal.stamp;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stamps of one world, in three layers: those of the open world file, those that the level made as it began, and the changes
 * since. A stamp that a script makes has an id that follows from what it says, so making it again finds the one that a world
 * file or a save holds already. Frame thread only.
 */
public final class StampBook {
    /** What a handle holds. An id is free again once its stamp is gone, so each making of it is a claim of its own. */
    public static final class Claim {
        public final String id;

        private final boolean isOfMaking;

        private Claim(String id, boolean isOfMaking) {
            this.isOfMaking = isOfMaking;
            this.id = id;
        }
    }

    /** The level's stamps come before all that are made later, however many a later version of it has. */
    private static final long FIRST_OF_PLAY = 2 * StoredStamp.FIRST_OF_A_RUN;

    private final Map<String, StoredStamp> file = new HashMap<>();
    private final Map<String, StoredStamp> level = new HashMap<>();
    private final Map<String, StampChange> changes = new HashMap<>();
    private final Map<String, Claim> claims = new HashMap<>();

    /** For stamps that were made several times over: the number to try next, so that many of them are not quadratic. */
    private final Map<String, Integer> repeats = new HashMap<>();

    private final List<Consumer<Collection<String>>> listeners = new ArrayList<>();
    private long nextOrder = StoredStamp.FIRST_OF_A_RUN;
    private boolean isJustRestored;
    private @Nullable String whyFixed;

    /** What has been worked out since the last change. */
    private @Nullable GroundArea apartFromFile;

    private byte @Nullable [] saved;

    /** The listener is told the ids of stamps that may have come, gone or changed. */
    public void listen(Consumer<Collection<String>> listener) {
        listeners.add(listener);
    }

    public @Nullable StoredStamp get(String id) {
        StoredStamp base = base(id);
        StampChange change = changes.get(id);
        if (change == null) {
            return base;
        }
        StoredStamp stamp = change.stamp();
        return stamp == null || base == null || isPut(change) ? stamp : stamp.withOrder(base.order());
    }

    /** Null if it is gone. */
    public @Nullable StoredStamp get(Claim claim) {
        return !claim.isOfMaking || claims.getOrDefault(claim.id, claim).equals(claim) ? get(claim.id) : null;
    }

    /** In the order in which they apply. */
    public List<StoredStamp> all() {
        return ids().stream().map(this::get).filter(Objects::nonNull).sorted().toList();
    }

    /** For a stamp that exists. */
    public Claim claimOf(String id) {
        // A claim that no making has is not kept, or a script that lists the stamps could not make them again.
        return claims.getOrDefault(id, new Claim(id, false));
    }

    /** Adds a stamp after all the others, unless it is one that was stored and that this run has yet to make. */
    public Claim make(Stamp stamp) {
        refuseIfFixed();
        String stem = StampTables.idOf(stamp);
        int number = repeats.getOrDefault(stem, 0);
        while (!canBeMade(numbered(stem, number))) {
            repeats.put(stem, ++number);
        }
        String id = numbered(stem, number);
        StoredStamp made = new StoredStamp(id, nextOrder++, stamp);
        if (isLevelBeginning()) {
            level.put(id, made);
        } else if (get(id) == null) {
            changes.put(id, new StampChange(made, false));
        }
        Claim claim = new Claim(id, true);
        claims.put(id, claim);
        tell(List.of(id));
        return claim;
    }

    /** Gives a stamp that exists other fields, at the same place in the order. */
    public void set(String id, Stamp stamp) {
        refuseIfFixed();
        StoredStamp next = requireNonNull(get(id)).with(stamp);
        StampChange before = changes.get(id);
        if (isLevelBeginning()) {
            level.computeIfPresent(id, (same, made) -> made.with(stamp));
        }
        boolean isOfFile = before == null ? file.containsKey(id) && !level.containsKey(id) : before.isOfFile();
        change(id, new StampChange(next, isOfFile));
    }

    /** Adds or replaces a stamp, at its own place among those of the world file. */
    public void put(StoredStamp stamp) {
        refuseIfFixed();
        if (stamp.order() >= StoredStamp.FIRST_OF_A_RUN) {
            throw InputException.expected("a whole number below 2^48", (double) stamp.order())
                    .in("order");
        }
        change(stamp.id(), new StampChange(stamp, false));
    }

    public void remove(String id) {
        refuseIfFixed();
        if (isLevelBeginning()) {
            level.remove(id);
        }
        claims.remove(id);
        change(id, StampChange.REMOVED);
    }

    /** From now on a stamp that is made is the game's doing, and not part of the level. */
    public void endFrame() {
        nextOrder = Math.max(nextOrder, FIRST_OF_PLAY);
        isJustRestored = false;
    }

    /** Takes the stamps of a world file in place of the last one's. The changes to those go with them. */
    public void open(List<StoredStamp> stamps) {
        Set<String> touched = ids();
        file.clear();
        changes.entrySet().removeIf(each -> each.getValue().isOfFile() && !level.containsKey(each.getKey()));
        stamps.forEach(stamp -> file.put(stamp.id(), stamp));
        changes.entrySet().removeIf(each -> each.getValue().stamp() == null && base(each.getKey()) == null);
        touched.addAll(file.keySet());
        startOver(touched);
    }

    /** What a world file is to hold: all of them, with the run's numbered on from the stored ones. */
    public List<StoredStamp> baked() {
        List<StoredStamp> baked = new ArrayList<>();
        long next = 0;
        for (StoredStamp stamp : all()) {
            boolean isStored = stamp.order() < StoredStamp.FIRST_OF_A_RUN;
            if (!isStored && next >= StoredStamp.FIRST_OF_A_RUN) {
                throw new InputException("no orders are left above the highest that a stamp has: lower it");
            }
            baked.add(isStored ? stamp : stamp.withOrder(next));
            next = (isStored ? stamp.order() : next) + 1;
        }
        return baked;
    }

    /** The block that a save is to hold; empty if the stamps are the world file's. */
    public byte[] save() {
        nextOrder = Math.max(nextOrder, FIRST_OF_PLAY);
        if (saved == null) {
            Map<String, StoredStamp> ofLevel = new HashMap<>(level);
            ofLevel.keySet().removeIf(file::containsKey);
            saved = new SavedStamps(ofLevel, changes).encode();
        }
        return saved;
    }

    /** A copy into which a save has been restored. */
    public StampBook after(SavedStamps save) {
        StampBook copy = new StampBook();
        copy.file.putAll(file);
        copy.level.putAll(level);
        copy.restore(save);
        return copy;
    }

    /** The ids of the stamps that are not as the world file has them, and of those of its own that are gone. */
    public List<String> idsApartFromFile() {
        return Stream.concat(level.keySet().stream(), changes.keySet().stream())
                .distinct()
                .filter(id -> !Objects.equals(get(id), file.get(id)))
                .sorted()
                .toList();
    }

    /** Where those lie, or lay. */
    public GroundArea apartFromFile() {
        if (apartFromFile == null) {
            apartFromFile = new StampedArea(idsApartFromFile().stream()
                    .flatMap(id -> Stream.of(get(id), file.get(id)))
                    .filter(Objects::nonNull)
                    .map(StoredStamp::stamp)
                    .toList());
        }
        return apartFromFile;
    }

    /** Takes a server's word. If that is {@code whole}, it is all that differs from the world file. */
    public void follow(boolean whole, List<StoredStamp> stamps, List<String> removed) {
        Set<String> touched = new HashSet<>(removed);
        if (whole) {
            touched.addAll(idsApartFromFile());
            level.clear();
            changes.clear();
        }
        for (StoredStamp stamp : stamps) {
            touched.add(stamp.id());
            keepIfDifferent(stamp.id(), new StampChange(stamp, false));
            nextOrder = Math.max(nextOrder, stamp.order() + 1);
        }
        removed.forEach(id -> keepIfDifferent(id, StampChange.REMOVED));
        startOver(touched);
    }

    /**
     * Makes the stamps as they were saved. If the level has made some that the save never knew, it is a later version. Then it
     * decides which stamps it has, and the save only brings what the game changed.
     */
    public void restore(SavedStamps save) {
        boolean isLaterLevel = level.keySet().stream().anyMatch(id -> !file.containsKey(id) && !save.knows(id));
        Set<String> touched = ids();
        changes.clear();
        if (!isLaterLevel) {
            save.level().forEach((id, stamp) -> {
                if (!file.containsKey(id)) {
                    keepIfDifferent(id, new StampChange(stamp, false));
                }
            });
        }
        save.changes().forEach((id, change) -> {
            if (change.isOfFile() && base(id) == null) {
                changes.remove(id);
            } else {
                keepIfDifferent(id, change);
            }
        });
        nextOrder = Math.max(nextOrder, FIRST_OF_PLAY);
        changes.values().stream()
                .map(StampChange::stamp)
                .filter(Objects::nonNull)
                .forEach(stamp -> nextOrder = Math.max(nextOrder, stamp.order() + 1));
        isJustRestored = true;
        touched.addAll(changes.keySet());
        startOver(touched);
    }

    /** Has every call that would change a stamp refused with that message, or for null no longer. */
    public void fix(@Nullable String why) {
        whyFixed = why;
    }

    private boolean isLevelBeginning() {
        return nextOrder < FIRST_OF_PLAY;
    }

    private boolean canBeMade(String id) {
        StampChange change = changes.get(id);
        if (claims.containsKey(id) || level.containsKey(id)) {
            return false;
        }
        return change == null || (change.stamp() != null && (isJustRestored || change.isOfFile() || isPut(change)));
    }

    private static boolean isPut(StampChange change) {
        return !change.isOfFile() && change.stamp() != null && change.stamp().order() < StoredStamp.FIRST_OF_A_RUN;
    }

    private static String numbered(String stem, int number) {
        return number == 0 ? stem : stem + "-" + number;
    }

    private @Nullable StoredStamp base(String id) {
        return file.containsKey(id) ? file.get(id) : level.get(id);
    }

    private Set<String> ids() {
        Set<String> ids = new HashSet<>(file.keySet());
        ids.addAll(level.keySet());
        ids.addAll(changes.keySet());
        return ids;
    }

    private void change(String id, StampChange change) {
        keepIfDifferent(id, change);
        tell(List.of(id));
    }

    private void keepIfDifferent(String id, StampChange change) {
        changes.put(id, change);
        if (Objects.equals(get(id), base(id))) {
            changes.remove(id);
        }
    }

    private void startOver(Set<String> touched) {
        claims.keySet().removeIf(id -> get(id) == null);
        repeats.clear();
        tell(touched);
    }

    private void tell(Collection<String> ids) {
        apartFromFile = null;
        saved = null;
        if (!ids.isEmpty()) {
            listeners.forEach(listener -> listener.accept(ids));
        }
    }

    private void refuseIfFixed() {
        if (whyFixed != null) {
            throw new IllegalStateException(whyFixed);
        }
    }
}
