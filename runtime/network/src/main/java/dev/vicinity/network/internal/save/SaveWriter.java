package dev.vicinity.network.internal.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.save.Checkpoint;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes one checkpoint after another, off the frame thread. It keeps the changes of one that fails for the next. */
final class SaveWriter {
    private final Path file;
    private final ServerData data;
    private final Long2ObjectMap<LogEntry> trees = new Long2ObjectLinkedOpenHashMap<>();
    private final Map<CellAddress, Overlay> unwritten = new HashMap<>();

    /** Of the file as it was last written. An older copy that is put in its place lacks changes, which amending it would lose. */
    private String stamp = "";

    SaveWriter(Path file, ServerData restored) {
        this.file = file;
        this.data = restored;
    }

    /** Returns false if the checkpoint builds on a save that is no longer there to build on. The changes become its own. */
    boolean write(Checkpoint checkpoint, boolean isFirst, Changes changes, List<Tells.Tell> tells) {
        changes.trees.values().forEach(tree -> {
            var unused = tree.isTombstone() ? trees.remove(tree.rootId()) : trees.put(tree.rootId(), tree);
        });
        data.avatars().putAll(changes.avatars);
        if (isFirst) {
            unwritten.clear();
        } else if (stamp.equals(readStamp())) {
            changes.cells.forEach((address, overlay) -> unwritten.merge(address, overlay, Overlay::add));
        } else {
            return false;
        }
        boolean isWritten = ServerSave.write(
                file, checkpoint, unwritten, trees.values(), new ServerData(data.avatars(), data.origins(), tells));
        unwritten.clear();
        stamp = isWritten ? readStamp() : "";
        return isWritten;
    }

    private String readStamp() {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return facts.size() + " " + facts.lastModifiedTime();
        } catch (IOException e) {
            return "none";
        }
    }
}
