package dev.vicinity.network.internal.save;

import dev.vicinity.Streaming;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.save.Checkpoint;
import dev.vicinity.internal.stream.save.Checkpoints;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Backing;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StorageException;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Keeps the world of a server that is alone. A checkpoint hands the changes since the last to a thread that amends the save. */
public final class SaveBacking implements Backing, Authority {
    private final Server server;
    private final Streaming streaming;
    private final Path file;
    private final Worker writer;
    private final Map<String, Long> avatars = new HashMap<>();

    /** The writer's own: all trees and the data, as of the last checkpoint. */
    private final Long2ObjectMap<LogEntry> savedTrees = new Long2ObjectLinkedOpenHashMap<>();

    private ServerData saved = new ServerData(new HashMap<>(), Set.of(), List.of());

    private Changes unsaved = new Changes();
    private Future<?> written = CompletableFuture.completedFuture(true);
    private @Nullable SaveLock lock;

    /** Whether the next checkpoint cannot build on the last. */
    private boolean mustStartOver = true;

    private List<WorldShape.OfLayer> savedLayers = List.of();

    public SaveBacking(Server server, Streaming streaming, Path file, Worker writer) {
        this.server = server;
        this.streaming = streaming;
        this.file = file;
        this.writer = writer;
    }

    @Override
    public void start(String address) {
        lock = new SaveLock(file);
        saved = ServerSave.restore(file, streaming, server);
        avatars.putAll(saved.avatars());
        server.content.manifest().setAuthority(this);
        server.follow();
        server.cells.add(server.content.overlays().changedCells().stream()
                .filter(cell -> server.travels(cell.layer()))
                .toList());
    }

    @Override
    public Changes settle() {
        return server.journal.publish();
    }

    @Override
    public void keep(Changes changes, boolean isCheckpoint) {
        unsaved.add(changes);
        avatars.putAll(changes.avatars);
        if (isCheckpoint) {
            try {
                finishLast();
            } catch (StorageException e) {
                server.content.callbacks().report("the checkpoint to " + file, e);
            }
            List<WorldShape.OfLayer> layers = server.content.shape().layers();
            if (mustStartOver
                    || !unsaved.isEmpty()
                    || server.content.clock().isInUse()
                    || !layers.equals(savedLayers)) {
                savedLayers = layers;
                server.content.callbacks().run("the checkpoint to " + file, this::checkpoint);
            }
        }
    }

    @Override
    public boolean isSuspended() {
        return false;
    }

    @Override
    public boolean isBusy() {
        return !written.isDone();
    }

    @Override
    public void stop() {
        server.door.visitors().forEach(server.door::stop);
        server.tells.run(tell -> {});
        server.runSaveHooks();
        server.journal.markAll();
        unsaved.add(settle());
        try {
            finishLast();
        } catch (StorageException writtenAgainNext) {
            // The last checkpoint builds on no other.
        }
        mustStartOver = true;
        checkpoint();
        finishLast();
    }

    @Override
    public void close() {
        writer.close();
        if (lock != null) {
            lock.release();
            lock = null;
        }
    }

    @Override
    public void findAvatar(Visitor visitor) {
        Long id = server.journal.unpublished().avatars.getOrDefault(visitor.name(), avatars.get(visitor.name()));
        server.door.admit(visitor, id == null ? null : server.avatars.stored(id));
    }

    @Override
    public void admitGuest(Visitor visitor, Blob ticket) {
        throw new InputException("this server shares its world with no other");
    }

    @Override
    public int shardSize() {
        return 0;
    }

    @Override
    public List<ToClient.Held> shardsIn(ToServer.View view) {
        return List.of(new ToClient.Held(ShardGrid.ONLY, 0));
    }

    @Override
    public List<ShardInfo> shards() {
        return List.of();
    }

    @Override
    public boolean isMovedElsewhere(LiveEntity entity) {
        return server.isAvatar(entity);
    }

    @Override
    public void beforeReset(String call) {
        mustStartOver = true;
    }

    @Override
    public void beforeProxiesChange() {
        mustStartOver = true;
    }

    private void finishLast() {
        try {
            Archive.await(written);
        } catch (StorageException e) {
            mustStartOver = true;
            throw e;
        } finally {
            written = CompletableFuture.completedFuture(true);
        }
    }

    private void checkpoint() {
        Checkpoints checkpoints = server.content.checkpoints();
        Checkpoint checkpoint = mustStartOver ? checkpoints.first() : checkpoints.next();
        Changes changes = unsaved;
        Map<CellAddress, Overlay> cells = mustStartOver ? Map.of() : changes.cells;
        List<Tells.Tell> tells = List.copyOf(server.tells.due());
        unsaved = new Changes();
        mustStartOver = false;
        written = writer.submit(() -> {
            savedTrees.putAll(changes.trees);
            savedTrees.values().removeIf(LogEntry::isTombstone);
            saved.avatars().putAll(changes.avatars);
            ServerSave.write(
                    file,
                    checkpoint,
                    cells,
                    savedTrees.values(),
                    new ServerData(saved.avatars(), saved.origins(), tells));
            return true;
        });
    }
}
