package dev.vicinity.network.internal.save;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Streaming;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.save.Checkpoint;
import dev.vicinity.internal.stream.save.Checkpoints;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.network.internal.server.Backing;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StorageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Keeps the world of a server that is alone. A checkpoint hands the changes since the last to a thread that amends the save. */
public final class SaveBacking implements Backing, Authority {

    private final Server server;
    private final Streaming streaming;
    private final Path file;
    private final Worker writer;
    private final TickGaps gaps;
    private final Map<String, Long> avatars = new HashMap<>();

    private @Nullable SaveWriter save;
    private Changes unsaved = new Changes();
    private @Nullable Future<Boolean> written;
    private @Nullable SaveLock lock;

    /** Whether the next checkpoint cannot build on the last. */
    private boolean mustStartOver = true;

    /** Whether one is due at once: the first, while nobody plays yet, and one in place of a save that could not be built on. */
    private boolean isUrgent = true;

    private boolean hasFailed;
    private boolean wasFirst;
    private long savedStamps;
    private List<WorldShape.OfLayer> savedLayers = List.of();

    public SaveBacking(Server server, Streaming streaming, Path file, Worker writer) {
        this.server = server;
        this.streaming = streaming;
        this.file = file;
        this.writer = writer;
        gaps = new TickGaps(server.settings.tickSeconds());
    }

    @Override
    public void start(String address) {
        lock = new SaveLock(file);
        ServerData saved = ServerSave.restore(file, streaming, server);
        save = new SaveWriter(file, saved);
        avatars.putAll(saved.avatars());
        server.content.manifest().setAuthority(this);
        server.follow();
        server.cells.add(server.content.overlays().changedCells().stream()
                .filter(cell -> server.travels(cell.layer()))
                .toList());
    }

    @Override
    public void beginTick() {
        gaps.beginTick();
    }

    @Override
    public Changes settle() {
        return server.journal.publish();
    }

    @Override
    public void keep(Changes changes, boolean isCheckpoint) {
        unsaved.add(changes);
        avatars.putAll(changes.avatars);
        gaps.endTick();
        if (!isBusy()) {
            noteOutcome();
            if (isUrgent || (isCheckpoint && hasNews())) {
                isUrgent = false;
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
        return written != null && !written.isDone();
    }

    @Override
    public void stop() {
        server.door.visitors().forEach(server.door::stop);
        server.tells.run(tell -> {});
        server.runSaveHooks();
        server.journal.markAll();
        unsaved.add(settle());
        mustStartOver = true;
        checkpoint();
        Archive.await(requireNonNull(written));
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
    public boolean outlastsClear(String layer) {
        return layer.equals(Avatars.LAYER);
    }

    @Override
    public void beforeProxiesChange() {
        mustStartOver = true;
    }

    private boolean hasNews() {
        return mustStartOver
                || hasFailed
                || !unsaved.isEmpty()
                || savedStamps != server.stamps.revision()
                || !server.content.checkpoints().canBuildOnLast()
                || server.content.clock().isInUse()
                || !server.content.shape().layers().equals(savedLayers);
    }

    private void noteOutcome() {
        if (written == null) {
            return;
        }
        try {
            isUrgent = !Archive.await(written);
            mustStartOver |= isUrgent;
            if (isUrgent) {
                Log.warn(file + " is gone, or is not as the last checkpoint left it, and is written anew");
            } else if (hasFailed) {
                hasFailed = false;
                Log.info("a checkpoint to " + file + " has been written again, with nothing lost");
            }
        } catch (StorageException e) {
            // A signal has the draft of that moment deleted, which is no error. So the first failure is only tried
            // again, at once.
            isUrgent = !hasFailed;
            if (hasFailed) {
                server.content.callbacks().report("the checkpoint to " + file, e);
            }
            hasFailed = true;
            mustStartOver |= wasFirst;
        }
        written = null;
    }

    private void checkpoint() {
        Checkpoints checkpoints = server.content.checkpoints();
        mustStartOver |= !checkpoints.canBuildOnLast();
        boolean isFirst = mustStartOver;
        Checkpoint checkpoint = isFirst ? checkpoints.first() : checkpoints.next();
        checkpoint.pauseWith(gaps::await);
        Changes changes = unsaved;
        List<Tells.Tell> tells = List.copyOf(server.tells.due());
        unsaved = new Changes();
        savedLayers = server.content.shape().layers();
        mustStartOver = false;
        savedStamps = server.stamps.revision();
        wasFirst = isFirst;
        written = writer.submit(() -> requireNonNull(save).write(checkpoint, isFirst, changes, tells));
    }
}
