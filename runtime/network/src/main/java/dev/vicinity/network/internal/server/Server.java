package dev.vicinity.network.internal.server;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.HookRounds;
import dev.vicinity.network.internal.journal.Journal;
import dev.vicinity.network.internal.journal.SpatialParts;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.peer.CellFeed;
import dev.vicinity.network.internal.peer.StampFeed;
import dev.vicinity.network.internal.peer.TreeFeed;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.tree.Trees;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a server's part of each frame: it reads its visitors before the game's turn, and afterwards sends and keeps what has changed. */
public final class Server implements CellListener {
    /** {@code clock} gives seconds that only ever go on. */
    public record Settings(
            double tickSeconds,
            double checkpointSeconds,
            int mostPlayers,
            DoubleSupplier clock,
            RandomGenerator random) {}

    public final SharedContent content;
    public final Settings settings;
    public final Game game;
    public final Origins origins;
    public final Trees trees;
    public final Journal journal;
    public final Tells tells;
    public final Avatars avatars;
    public final Door door;
    public final CellFeed cells;
    public final StampFeed stamps;
    public final Backing backing;

    private final HookRounds hooks;
    private final TreeFeed treeFeed;
    private final Lookouts lookouts;
    private final Requests requests;
    private final Pulse pulse = new Pulse();
    private final Map<Visitor, String> kicks = new LinkedHashMap<>();

    private ToClient.Shape shape;
    private String address = "";
    private String contentHash = "";
    private @Nullable Set<String> sidedLayers;
    private boolean wasReset;
    private double checkpointAt;
    private double tickBegan;
    private double lastTickSeconds;
    private long bytesSent;
    private @Nullable String failure;

    public Server(
            SharedContent content, Settings settings, Game game, Tells tells, Function<Server, Backing> backingOf) {
        this.content = content;
        this.settings = settings;
        this.game = game;
        this.tells = tells;
        World world = content.world();
        SpatialParts parts = new SpatialParts(content.spatialParts());
        origins = new Origins(world, content.successors(), content.mover());
        trees = new Trees(world, content.mover(), origins);
        journal = new Journal(world, trees, content.mover(), content.overlays());
        hooks = new HookRounds(world, trees);
        avatars = new Avatars(content, trees, journal, game, settings.random);
        cells = new CellFeed(world, content.overlays(), journal, parts);
        treeFeed = new TreeFeed(world, content.manifest(), trees, parts);
        stamps = new StampFeed(world.stamps);
        lookouts = new Lookouts(content.sources());
        door = new Door(content, trees, journal, avatars, game, settings, this::welcome, this::forget);
        shape = describeShape();
        backing = backingOf.apply(this);
        requests = new Requests(this, lookouts, pulse);
    }

    /** Has the journal hear of changes from now on, and of all that is built as changed. */
    public void follow() {
        content.world().listen(journal);
        content.world().listen(hooks);
        content.manifest().listen(journal);
        content.world().all().forEach(hooks::shown);
        content.world().all().stream()
                .filter(entity -> !(entity.owner instanceof Group group) || group.isDirty())
                .forEach(journal::mark);
    }

    /** Returns the port. */
    public int start(Transport transport, HostAndPort bind, @Nullable String publicHost) {
        int port = transport.listen(bind.host(), bind.port(), door::accept);
        address = new HostAndPort(Objects.requireNonNullElse(publicHost, bind.host()), port).toString();
        backing.start(address);
        if (backing.shardSize() > 0) {
            content.world()
                    .stamps
                    .fix("stamps cannot change on one of several servers, since the others would not follow:"
                            + " make them at the level's top level, or bake them");
        }
        content.manifest().listen(this);
        contentHash = content.shape().contentHash();
        shape = describeShape();
        checkpointAt = now() + settings.checkpointSeconds;
        return port;
    }

    public void beginTick() {
        tickBegan = now();
        backing.beginTick();
        door.takeArrivals();
        List<Visitor> visitors = door.visitors();
        for (Visitor visitor : visitors) {
            if (visitor.stage() != Visitor.Stage.GONE) {
                requests.take(visitor, tickBegan);
            }
        }
        for (Visitor visitor : visitors) {
            if (visitor.stage() == Visitor.Stage.JOINING) {
                requests.join(visitor, tickBegan);
            }
        }
        origins.updateStoredHandles();
    }

    public void endTick() {
        pulse.tick(now());
        boolean isCheckpoint = now() >= checkpointAt && !backing.isBusy();
        if (!backing.isSuspended()) {
            tells.run(backing::forward);
            hooks.store(settings.tickSeconds / settings.checkpointSeconds);
        }
        if (isCheckpoint) {
            checkpointAt = now() + settings.checkpointSeconds;
            runSaveHooks();
        }
        List.copyOf(kicks.keySet()).forEach(visitor -> door.drop(visitor, requireNonNull(kicks.remove(visitor))));
        avatars.review().forEach(player -> door.drop(player, "its avatar was destroyed"));
        Changes changes = backing.settle();
        followShape();
        stamps.update(door::visitors);
        cells.update(changes, this::travels);
        treeFeed.update(changes, pulse.number());
        door.visitors().forEach(this::serve);
        backing.keep(changes, isCheckpoint);
        lastTickSeconds = now() - tickBegan;
    }

    /** Keeps all that is left, and ends the connections. */
    public void stop() {
        try {
            backing.stop();
        } finally {
            door.takeArrivals();
            door.visitors()
                    .forEach(visitor -> door.close(
                            visitor, visitor.isWelcome() ? null : new ToClient.Bye("the server has stopped")));
        }
    }

    public void runSaveHooks() {
        content.checkpoints().prepare();
        hooks.save();
    }

    /** At the end of the tick, since the game may be in the middle of anything. */
    public void kick(Visitor visitor, String reason) {
        kicks.putIfAbsent(visitor, reason);
    }

    public void broadcastHere(ToClient.Message message) {
        byte[] encoded = Codec.encode(message);
        avatars.players().forEach(player -> player.send(encoded));
    }

    /** Whether an entity is an avatar, which its client moves. */
    public boolean isAvatar(LiveEntity entity) {
        return entity.isReplicated() && trees.seatOf(entity.id) != null;
    }

    public boolean travels(String layer) {
        return !content.shape().hasSide(layer);
    }

    /** The server cannot go on. */
    public void fail(String reason) {
        failure = reason;
    }

    public @Nullable String failure() {
        return failure;
    }

    public double now() {
        return settings.clock.getAsDouble();
    }

    public double lastTickSeconds() {
        return lastTickSeconds;
    }

    public long bytesSent() {
        return bytesSent;
    }

    public long bytesReceived() {
        return requests.bytes();
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void resetting(Layer layer) {
        wasReset |= backing.shardSize() == 0;
    }

    private void welcome(Visitor visitor) {
        visitor.noteEcho(pulse.number());
        visitor.send(new ToClient.Welcome(settings.tickSeconds, backing.shardSize(), address));
        visitor.send(shape);
        stamps.welcome(visitor);
    }

    private void forget(Visitor visitor) {
        cells.remove(visitor);
        treeFeed.remove(visitor);
        lookouts.remove(visitor);
        backing.gone(visitor);
    }

    /** Tells the clients if layers have come or changed, or if the store has been emptied or restored. */
    private void followShape() {
        ToClient.Shape now = describeShape();
        // A layer that has lost its side may have changed meanwhile, and one that has got a side must be sent no more.
        Set<String> sided = content.manifest().layerNames().stream()
                .filter(layer -> !travels(layer) && !layer.equals(Avatars.LAYER))
                .collect(Collectors.toSet());
        wasReset |= backing.shardSize() == 0 && sidedLayers != null && !sided.equals(sidedLayers);
        sidedLayers = sided;
        List<Visitor> welcomed = wasReset || !now.equals(shape)
                ? door.visitors().stream().filter(Visitor::isWelcome).toList()
                : List.of();
        if (!contentHash.equals(content.shape().contentHash())) {
            contentHash = content.shape().contentHash();
            door.visitors().forEach(visitor -> door.drop(visitor, "the server has opened another world"));
        }
        if (wasReset) {
            wasReset = false;
            cells.remove(cell -> true);
            cells.add(content.overlays().changedCells().stream()
                    .filter(cell -> travels(cell.layer()))
                    .toList());
            welcomed.forEach(visitor -> visitor.send(new ToClient.Yield(ShardGrid.ONLY)));
        }
        shape = now;
        welcomed.forEach(visitor -> visitor.send(now));
    }

    private ToClient.Shape describeShape() {
        return new ToClient.Shape(
                content.manifest().grid(),
                content.shape().layers().stream()
                        .filter(layer -> travels(layer.name()))
                        .toList());
    }

    private void serve(Visitor visitor) {
        if (!visitor.isWelcome()) {
            return;
        }
        if (visitor.isTooSlow(now()) || pulse.secondsSince(visitor.echoed()) > Protocol.SILENCE) {
            door.drop(visitor, "it reads too slowly");
            return;
        }
        LiveEntity avatar = visitor.stage() == Visitor.Stage.HOME ? avatars.standing(visitor) : null;
        treeFeed.serve(visitor, pulse.number(), lookouts.follow(visitor, avatar), avatars.mustSend(visitor));
        avatars.serve(visitor);
        backing.serve(visitor);
        try {
            cells.serve(visitor, pulse.number(), () -> backing.shardsIn(visitor.view()));
        } catch (InputException e) {
            door.drop(visitor, String.valueOf(e.getMessage()));
            return;
        }
        if (visitor.hasOutput() || pulse.isHeartbeat()) {
            visitor.send(new ToClient.Tick(pulse.number(), content.clock().now(), avatars.said(visitor)));
            bytesSent += visitor.flush();
        }
    }
}
