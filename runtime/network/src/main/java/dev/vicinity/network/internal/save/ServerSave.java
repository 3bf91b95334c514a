package dev.vicinity.network.internal.save;

import dev.vicinity.Streaming;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.save.Checkpoint;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.patch.Restored;
import dev.vicinity.patch.SaveInfo;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A server's save: an ordinary one, whose loose entities are the server's trees. */
public final class ServerSave {
    private static final int MOST_NAMED = 10;

    private ServerSave() {}

    /**
     * Puts a save, if there is one, in place of what the level's set-up has made. The set-up's replicated entities that it has never known
     * stay. Every avatar is put away.
     */
    public static ServerData restore(Path file, Streaming streaming, Server server) {
        World world = server.content.world();
        server.origins.nameMounts();
        Map<String, LiveEntity> ofSetUp = server.origins.ofSetUp();
        ServerData data = new ServerData(new HashMap<>(), new HashSet<>(), List.of());
        if (Files.exists(file)) {
            SaveInfo info = streaming.inspect(file);
            Set<String> known = ServerData.of(info.data(), file).origins();
            ofSetUp.forEach((origin, root) -> {
                if (info.fits() && known.contains(origin)) {
                    server.origins.makeWay(origin, root);
                }
            });
            Restored restored = streaming.restoreWithReport(file);
            data = ServerData.of(restored.data(), file);
            Optional.ofNullable(restored.report()).ifPresent(report -> tell(report, file));
            Log.info("restored " + file + ", in place of the content that the level has added");
        }
        ofSetUp.forEach((origin, root) -> {
            if (!root.isGone()) {
                server.trees.setOrigin(root.id, origin);
            }
        });
        data.origins().addAll(ofSetUp.keySet());
        server.tells.due().addAll(data.tells());
        List<LiveEntity> roots = world.all().stream()
                .filter(entity -> entity.owner == null && entity.fields(TreeNotes.TYPE) != null)
                .toList();
        roots.forEach(server.trees::adoptSaved);
        server.origins.updateStoredHandles();
        if (server.content.configuration().layerNames().contains(Avatars.LAYER)) {
            server.avatars.makeLayer();
        }
        roots.stream().filter(root -> !root.isGone() && server.isAvatar(root)).forEach(server.avatars::putAway);
        return data;
    }

    /** No script is given the report, so the log has it. */
    private static void tell(PatchReport report, Path file) {
        Log.info(file + " is of the earlier release " + report.from() + ", and has been merged with this one");
        if (!report.dropped().isEmpty()) {
            Log.warn("the patch has taken away " + report.dropped().size() + " things that had changed in play: "
                    + report.dropped().stream()
                            .limit(MOST_NAMED)
                            .map(record -> Values.describe(record.name()))
                            .collect(Collectors.joining(", "))
                    + (report.dropped().size() > MOST_NAMED ? ", and more" : ""));
        }
    }

    /** On any thread. Returns as {@link Checkpoint#write} does. */
    public static boolean write(
            Path file,
            Checkpoint checkpoint,
            Map<CellAddress, Overlay> changes,
            Collection<LogEntry> trees,
            ServerData data) {
        Checkpoint.Trees notes = new Checkpoint.Trees(trees, new ArrayList<>(), new HashMap<>(), new ArrayList<>());
        for (LogEntry tree : trees) {
            checkpoint.pause();
            TreeNotes own = TreeNotes.of(tree);
            notes.own().addAll(own.own());
            notes.replicated().addAll(own.replicated());
            if (own.parent() != 0) {
                notes.parents()
                        .put(
                                new EntityRef(tree.rootId()),
                                new SaveNotes.Parent(new EntityRef(own.parent()), "", own.local()));
            }
        }
        return checkpoint.write(file, changes, notes, data.table());
    }
}
