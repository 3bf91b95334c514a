package dev.vicinity.editor.document;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the unsaved changes against what something else has done to the folder since. */
public final class Clashes {
    /** An item that both have changed, and differently. Null stands for its deletion. */
    public record Clash(
            Key key, @Nullable Item mine, @Nullable Item theirs) {
        public String describe() {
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
        List<Clash> clashes = new ArrayList<>();
        List<Unsaved.Change> rebased = new ArrayList<>();
        boolean isCaughtUp = false;
        // A save that was cut short may have taken an item from one file, and not yet have put it into the other.
        boolean isHalfSaved = Files.exists(document.folder.resolve(ExportFolder.SAVING));
        for (Unsaved.Change change : document.unsaved.all()) {
            Item.Version base = change.base();
            Item mine = change.mine();
            Page page = document.page(base == null ? requireNonNull(mine).file() : base.file());
            Item theirs = page.find(change.key());
            if (page.fault() != null || Objects.equals(base, Item.versionOf(theirs))) {
                continue;
            }
            if (theirs == null && mine != null) {
                theirs = document.page(mine.file()).find(change.key());
            }
            if (theirs == null && !isHalfSaved) {
                if (!isCaughtUp) {
                    document.directory.catchUp();
                    isCaughtUp = true;
                }
                theirs = document.onDisk(change.key(), null);
            }
            boolean isOnlyRefiled =
                    base != null && theirs != null && base.text().equals(theirs.text());
            if (isOnlyRefiled
                    || Objects.equals(Item.versionOf(mine), Item.versionOf(theirs))
                    || (theirs == null && isHalfSaved)) {
                rebased.add(new Unsaved.Change(change.key(), Item.versionOf(theirs), mine));
            } else if (mine instanceof WholeFile || theirs instanceof WholeFile) {
                rebased.add(new Unsaved.Change(change.key(), Item.versionOf(theirs), theirs));
            } else {
                clashes.add(new Clash(change.key(), mine, theirs));
            }
        }
        document.unsaved.put(rebased);
        return clashes;
    }

    /** Has the unsaved side replace the other at the next save. */
    public void keepMine(List<Clash> clashes) {
        document.unsaved.put(clashes.stream()
                .map(clash -> new Unsaved.Change(clash.key(), Item.versionOf(clash.theirs()), clash.mine()))
                .toList());
    }

    /**
     * The ids that an unsaved group shares with another. Choosing a side leaves those where one side has given an entity another
     * parent.
     */
    public Map<Group, Set<Long>> sharedIds(List<Clash> settled) {
        Set<Long> suspects = new HashSet<>();
        settled.stream()
                .flatMap(clash -> Stream.of(clash.mine(), clash.theirs()))
                .forEach(item -> suspects.addAll(item instanceof Group group ? group.ids() : List.of()));
        document.directory.catchUp();
        Set<Long> taken = new HashSet<>();
        suspects.stream()
                .map(document.directory::fileOf)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(file -> document.groups(file).stream())
                .filter(group -> !document.isUnsaved(group.key()))
                .forEach(group -> taken.addAll(group.ids()));
        Map<Group, Set<Long>> shared = new LinkedHashMap<>();
        for (Group group : document.unsavedGroups()) {
            for (long id : group.ids()) {
                if (suspects.contains(id) && !taken.add(id)) {
                    shared.computeIfAbsent(group, unused -> new HashSet<>()).add(id);
                }
            }
        }
        return shared;
    }
}
