package dev.vicinity.internal.stream.save;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.move.TreeRemover;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes up for what a save with no notes does not say: which of its entities are the game's own, and what was loose. */
public final class SaveWithoutNotes {
    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final TreeRemover treeRemover;

    public SaveWithoutNotes(World world, Archive archive, Manifest manifest, TreeRemover treeRemover) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.treeRemover = treeRemover;
    }

    /** Such a save has a rider inside its vehicle's group, known only by being included or by its id and name. */
    void findOwnEntities(SaveContents save) {
        for (int i = 0; i < save.previews.size(); i++) {
            LiveEntity root = save.previews.get(i);
            boolean isGroup = i >= save.trees.size();
            for (LiveEntity each = root; each != null; each = each.next(root)) {
                LiveEntity parent = each.parent();
                if (Ids.isLasting(each.id)) {
                    continue;
                }
                if (parent == null ? !isGroup : save.own.contains(parent.id)) {
                    save.own.add(each.id);
                } else if (parent != null && each.anyInTree(LiveEntity::isMainstay) && isKnown(each, save)) {
                    save.own.add(each.id);
                    save.includedNames.put(each.id, each.name());
                }
            }
        }
    }

    /** Removes the loose entities whose originals are back in their groups, if their cells can be read. */
    void removeLooseThatAreStored() {
        Set<LiveEntity> stored = world.all().stream()
                .filter(entity -> Ids.isLasting(entity.id) && isStored(entity.id))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        stored.forEach(entity -> treeRemover.remove(entity, StopReason.RELEASED, child -> !stored.contains(child)));
    }

    private boolean isKnown(LiveEntity saved, SaveContents save) {
        LiveEntity standing = world.get(saved.id);
        return save.includedNames.containsKey(saved.id)
                || (standing != null
                        && Riders.isOwn(standing)
                        && standing.name().equals(saved.name()));
    }

    private boolean isStored(long id) {
        try {
            return archive.call(shelves -> manifest.layers.stream()
                    .anyMatch(
                            layer -> !shelves.holding(layer.contentShelf(), id).isEmpty()));
        } catch (StoreException unreadable) {
            return false;
        }
    }
}
