package dev.vicinity.editor.internal.document;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.Records;
import dev.vicinity.record.InputException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds the unsaved changes against what something else has done to the folder since. */
public final class Clashes {
    /**
     * An item that both have changed, and differently. Null stands for its deletion.
     *
     * @param shared if there are any, the sides are two groups instead, which both have the entities with these ids
     */
    public record Clash(
            Key key, @Nullable Item mine, @Nullable Item theirs, Set<Long> shared) {
        public String describe() {
            if (mine instanceof Group group && theirs != null && !shared.isEmpty()) {
                int place = shared.stream().mapToInt(group.ids()::indexOf).min().orElseThrow();
                return Group.describe(Records.flat(group.record()).get(place)) + " in " + theirs.file()
                        + ": has one parent here, and another on disk";
            }
            Item either = requireNonNull(mine == null ? theirs : mine);
            String how = mine == null
                    ? "deleted here, changed on disk"
                    : theirs == null ? "changed here, deleted on disk" : "changed here and on disk";
            return either.describe() + " in " + either.file() + ": " + how;
        }
    }

    private final Document document;

    public Clashes(Document document) {
        this.document = document;
    }

    /** Finds them in the files as those were last read. Changes that both have made are no longer unsaved. */
    public List<Clash> find() {

        // A save that was cut short may have taken an item from one file, and not yet have put it into the other.
        boolean isHalfSaved = Files.exists(document.folder.resolve(ExportFolder.SAVING));
        if (document.unsaved.all().stream().anyMatch(change -> !isAsItWas(change))) {
            // What has left a file may be in any other.
            document.catchUp();
        }
        List<Clash> clashes = new ArrayList<>();
        List<Unsaved.Change> rebased = new ArrayList<>();
        long highest = document.directory.highestId();
        for (Unsaved.Change change : document.unsaved.all()) {
            Item.Version base = change.base();
            Item mine = change.mine();
            if (isAsItWas(change) && (base != null || change.key().id() > highest)) {
                continue;
            }
            Item theirs = pageOf(change).find(change.key());
            theirs = theirs != null ? theirs : document.finder.onDisk(change.key(), mine == null ? null : mine.file());
            Item.Version now = Item.versionOf(theirs);
            if (Objects.equals(base, now) || pageOf(change).fault() != null) {
                continue;
            }
            if (Item.areAlike(base, now) || Item.areAlike(Item.versionOf(mine), now) || (now == null && isHalfSaved)) {
                rebased.add(new Unsaved.Change(change.key(), now, mine));
            } else if (change.key().kind() == Key.Kind.WHOLE_FILE) {
                rebased.add(new Unsaved.Change(change.key(), now, theirs));
            } else {
                clashes.add(new Clash(change.key(), mine, theirs, Set.of()));
            }
        }
        if (!rebased.isEmpty()) {
            document.unsaved.put(rebased);
        }
        Set<Key> clashing = clashes.stream().map(Clash::key).collect(Collectors.toSet());
        for (Group group : document.unsavedGroups()) {
            if (!clashing.contains(group.key())) {
                sharedWith(group, highest).forEach((theirs, ids) -> {
                    if (!clashing.contains(theirs.key())) {
                        clashes.add(new Clash(group.key(), group, theirs, ids));
                    }
                });
            }
        }
        return clashes;
    }

    /** Has the unsaved side of some items replace the other at the next save. */
    public void keepMine(List<Clash> clashes) {
        document.unsaved.put(clashes.stream()
                .map(clash -> new Unsaved.Change(clash.key(), Item.versionOf(clash.theirs()), clash.mine()))
                .toList());
    }

    /**
     * The entities that one side of each clash has gained, and that may have come from another group. Those would be in neither
     * if that side were just dropped. Call it before the clashes are settled.
     */
    public Map<Group, Set<Long>> gains(List<Clash> clashes, boolean ofMine) {
        Map<Group, Set<Long>> gains = new LinkedHashMap<>();
        for (Clash clash : clashes) {
            if ((ofMine ? clash.mine() : clash.theirs()) instanceof Group group) {
                gains.put(
                        group,
                        ofMine
                                ? group.ids().stream()
                                        .filter(id -> document.finder.holdingOnDisk(id) != null)
                                        .collect(Collectors.toSet())
                                : group.gainedSince(baseOf(clash.key())));
            }
        }
        return gains;
    }

    private @Nullable Group baseOf(Key key) {
        Item.Version base = requireNonNull(document.unsaved.get(key)).base();
        try {
            return base == null ? null : (Group) document.parse(key, base);
        } catch (InputException ofAPrefabThatIsGone) {
            return null;
        }
    }

    /** The other groups that have, on the disk and still now, some of the entities that an unsaved group has gained. */
    private Map<Group, Set<Long>> sharedWith(Group group, long highest) {
        Item.Version base = requireNonNull(document.unsaved.get(group.key())).base();
        Set<Long> gained = new HashSet<>(group.ids());
        gained.removeIf(id -> id > highest || (base != null && id == group.id()));
        if (base != null && !gained.isEmpty() && document.page(base.file()).find(group.key()) instanceof Group saved) {
            saved.ids().forEach(gained::remove);
        }
        Map<Group, Set<Long>> shared = new LinkedHashMap<>();
        for (long id : gained) {
            Group saved = document.finder.holdingOnDisk(id);
            if (saved != null
                    && saved.id() != group.id()
                    && document.find(saved.key(), saved.file()) instanceof Group other
                    && other.ids().contains(id)) {
                shared.computeIfAbsent(other, unused -> new HashSet<>()).add(id);
            }
        }
        return shared;
    }

    /** A file that cannot be read is looked at once it can. */
    private boolean isAsItWas(Unsaved.Change change) {
        Page page = pageOf(change);
        return page.fault() != null || Objects.equals(change.base(), Item.versionOf(page.find(change.key())));
    }

    private Page pageOf(Unsaved.Change change) {
        Item.Version base = change.base();
        return document.page(base == null ? requireNonNull(change.mine()).file() : base.file());
    }
}
