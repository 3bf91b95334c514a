package dev.vicinity.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.network.internal.client.Client;
import dev.vicinity.network.internal.cluster.Cluster;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.netty.NettyTransport;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.save.SaveBacking;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Makes a world a server or a client. Say which with {@link #serve} or {@link #join}, set the level up, {@link #start}, and run frames by
 * the clock with {@link Vicinity#update}. Closing the world is a clean stop. A world that is neither pays nothing.
 */
public final class Network {
    private final Vicinity world;
    private final ModuleHost host;
    private final Machinery machinery;
    private final SharedContent content;
    private final Handlers handlers;
    private final Tells tells;

    private @Nullable Server server;
    private @Nullable ServerOptions serving;
    private @Nullable Client client;
    private @Nullable Transport transport;
    private boolean isInFrames;
    private boolean isRunning;
    private int port;

    private Network(Vicinity world, ModuleHost host, Machinery machinery) {
        this.world = world;
        this.host = host;
        this.machinery = machinery;
        content = host.sharedContent();
        handlers = new Handlers(world, content.callbacks(), this::peer);
        tells = new Tells(content.world(), content.mover(), content.manifest());
        host.beforeClose(this::close);
    }

    /** The world's one such module. */
    public static Network of(Vicinity world) {
        return of(world, Machinery.real());
    }

    static Network of(Vicinity world, Machinery machinery) {
        return world.module(Network.class, host -> new Network(world, host, machinery));
    }

    /**
     * Makes the world a server, before it has any entity. With a database, this connects to that.
     *
     * @throws IllegalStateException if the database cannot be reached
     */
    public void serve(ServerOptions options) {
        checkNoRole();
        if (content.world().ids.take(0) != 1) {
            throw new IllegalStateException(
                    "call serve before any entity is made, since a server's ids must be none of its clients'");
        }
        Path save = options.save;
        IntFunction<Database> database = options.database;
        if ((save == null) == (database == null) || (database == null && !options.shards.isEmpty())) {
            throw new InputException(
                    "a server keeps its world in either a save or a database, and only a database has shards");
        }
        world.setSide(Side.SERVER);
        content.world().ids.takeFrom(Protocol.FIRST_SERVER_ID, Ids.MOST_OF_A_SAVE);
        if (database != null) {
            content.world().absences.shareIdsFrom(Protocol.FIRST_SERVER_ID);
        }
        serving = options;
        server = new Server(
                content,
                new Server.Settings(
                        1 / options.tickRate,
                        options.checkpoint,
                        options.maxPlayers,
                        machinery.clock(),
                        machinery.random().get()),
                handlers,
                tells,
                made -> database != null
                        ? new Cluster(
                                made,
                                new Cluster.Settings(
                                        options.name, options.shards, database, machinery.workers(), machinery.sleep()))
                        : new SaveBacking(
                                made,
                                world.streaming(),
                                requireNonNull(save),
                                machinery.workers().apply("vicinity-save")));
    }

    /** Makes the world a client. From now on no cell of a layer that travels lands until its server has said what it holds. */
    public void join(ClientOptions options) {
        checkNoRole();
        world.setSide(Side.CLIENT);
        content.world().ids.takeFrom(content.world().ids.take(0), Protocol.FIRST_SERVER_ID);
        content.world().absences.shareIdsFrom(Protocol.FIRST_SERVER_ID);
        transport = options.transport.get();
        client = new Client(
                content, handlers, transport, options.server, options.name, options.token, machinery.clock());
    }

    /**
     * Once the level is set up: a server restores its world and listens, and a client connects.
     */
    public void start() {
        content.world().holder.check();
        if (client != null) {
            handlers.unheardLoss = null;
            client.connect();
        } else if (transport == null) {
            ServerOptions options = requireNonNull(serving, "call serve or join first");
            if (options.database != null
                    && options.publicHost == null
                    && List.of("0.0.0.0", "::").contains(options.bind)) {
                throw new InputException(
                        "a server that shares a world and listens on every address needs a public host, to which the others can send players");
            }
            transport = Objects.requireNonNullElse(options.transport, NettyTransport::new)
                    .get();
            port = server("start").start(transport, new HostAndPort(options.bind, options.port), options.publicHost);
        } else {
            throw new IllegalStateException("the server has been started already");
        }
        isRunning = true;
        joinFrames();
    }

    /**
     * A server keeps all that is left and ends its connections, and cannot start again. A client leaves. Call it between frames.
     *
     * @throws RuntimeException if a server's last checkpoint could not be written
     */
    public void stop() {
        content.world().holder.check();
        content.callbacks().refuseInside();
        if (isRunning) {
            isRunning = false;
            Optional.ofNullable(client).ifPresent(Client::disconnect);
            Optional.ofNullable(server).ifPresent(Server::stop);
        }
    }

    /** Has a client whose connection has been lost join its first server anew. */
    public void reconnect() {
        if (client == null || !isRunning) {
            throw new IllegalStateException("only a client that has been started can connect again");
        }
        start();
    }

    /** What the world has been made. */
    public Role role() {
        return server != null ? Role.SERVER : client != null ? Role.CLIENT : Role.ALONE;
    }

    /** The port that a server listens on; 0 until it does. */
    public int port() {
        return port;
    }

    /** Why the run should end: a client's connection was lost and no {@link #onLost} heard of it, or a server cannot go on. Otherwise null. */
    public @Nullable String failure() {
        return server != null ? server.failure() : handlers.unheardLoss;
    }

    /**
     * Decides who may join a server, and with which avatar. It takes the place of an earlier handler. With none, anyone may, under any name.
     */
    public void onJoin(Function<Peer, Admission> handler) {
        handlers.join = requireNonNull(handler, "handler");
    }

    /** Calls back with the reason when a player leaves a server, while the avatar still stands. Returns what cancels it. */
    public Runnable onLeave(BiConsumer<Peer, String> handler) {
        return handlers.leaves.add(handler);
    }

    /**
     * Is given the position to which a client has moved its avatar, and returns where that is to be, or null to leave it where it is. It takes
     * the place of an earlier handler.
     */
    public void onMove(BiFunction<Peer, Vector3dc, @Nullable Vector3dc> handler) {
        handlers.move = requireNonNull(handler, "handler");
    }

    /** Calls back once a client has its avatar, and what has changed around that. Returns what cancels it. */
    public Runnable onReady(Runnable handler) {
        return handlers.readies.add(handler);
    }

    /** Calls back with the reason when a client is refused, or its connection is lost. Returns what cancels it. */
    public Runnable onLost(Consumer<String> handler) {
        return handlers.losses.add(handler);
    }

    /** Calls back with each message of a name, and on a server with who sent it. Returns what cancels it. */
    public Runnable on(String name, BiConsumer<Table, @Nullable Peer> handler) {
        return handlers.on(requireNonNull(name, "name"), handler);
    }

    /** Calls back at the start of the frame after a shard or an entity has come to a server or left it. Returns what cancels it. */
    public Runnable onShardEvent(Consumer<ShardEvent> handler) {
        return handlers.shardEvents.add(handler);
    }

    /** From a client to the server that has its avatar, in order and once. One that is sent before it has joined waits for that. */
    public void send(String name, Table message) {
        content.world().holder.check();
        if (client == null) {
            throw new IllegalStateException(
                    server != null
                            ? "only a client sends: a server has peer.send and broadcast"
                            : "there is no server: this run was not started with --connect");
        }
        Protocol.checkMessage(name, message);
        client.say(name, message);
    }

    /** From a server to every player, on the other servers too. In a game that is alone it reaches no one. */
    public void broadcast(String name, Table message) {
        Protocol.checkMessage(name, message);
        if (server == null && client == null) {
            return;
        }
        server("broadcast").broadcastHere(new ToClient.Message(name, message));
        server("broadcast").backing.broadcast(new ToClient.Message(name, message));
    }

    /**
     * Runs the hook {@code "told"} of an entity's components with a name and a table: at the end of the frame, whether it stands or not, or soon
     * on the server that has it. It works in a game with no server too, but not on a client.
     */
    public void tell(Entity entity, String name, Table message) {
        content.world().holder.check();
        if (client != null) {
            throw new IllegalStateException("a client cannot tell an entity: send the server a message");
        }
        Protocol.checkMessage(name, message);
        tells.due().add(new Tells.Tell(entity.id(), name, message));
        joinFrames();
    }

    /** Makes a standing entity replicated, and has it exist on every client, however far away. False gives it the usual radii again. */
    public void setAlwaysRelevant(Entity entity, boolean always) {
        if (server != null && !entity.exists()) {
            // If another server has it, the refusal names that.
            content.manifest().authority().checkChange(entity.id());
        }
        if (!entity.isReplicated() && always) {
            entity.setReplicated(true);
        }
        if (server != null) {
            server.trees.setAlways(entity.id(), always);
            server.journal.mark(content.world().get(entity.id()));
        }
    }

    /** The players whose avatars a server has, in the order in which they came. */
    public List<Peer> peers() {
        return server == null
                ? List.of()
                : server.avatars.players().stream().map(this::peer).toList();
    }

    /** A client's own avatar; null until it has joined. */
    public @Nullable Entity avatar() {
        return client == null || client.avatar() == 0 ? null : world.entities().byId(client.avatar());
    }

    /** The shards that any server has had, by key, as of a server's last heartbeat. Empty with no database. */
    public List<ShardInfo> shards() {
        return server == null || !isRunning ? List.of() : server.backing.shards();
    }

    /** Its connections, and what has gone over them. */
    public NetStats stats() {
        if (server != null) {
            int connections = (int)
                    server.door.visitors().stream().filter(Visitor::isWelcome).count();
            return new NetStats(
                    connections,
                    server.bytesSent(),
                    server.bytesReceived(),
                    isRunning && server.backing.isSuspended(),
                    server.backing.isBusy());
        }
        return client == null
                ? new NetStats(0, 0, 0, false, false)
                : new NetStats(client.connections(), client.bytesSent(), client.bytesReceived(), false, false);
    }

    /** A server that has not been started. */
    Server unstarted() {
        if (transport != null) {
            throw new IllegalStateException("the world must be a server that has not been started");
        }
        return server("a conversion");
    }

    private Server server(String call) {
        content.world().holder.check();
        if (server == null) {
            throw new IllegalStateException(call + " is for a server: check engine.side first");
        }
        return server;
    }

    private Peer peer(Visitor visitor) {
        return new Peer(world, requireNonNull(server), visitor);
    }

    private void checkNoRole() {
        content.world().holder.check();
        if (server != null || client != null) {
            throw new IllegalStateException("the world is a " + (server != null ? "server" : "client") + " already");
        }
    }

    private void joinFrames() {
        if (!isInFrames) {
            isInFrames = true;
            host.aroundGame(this::beginFrame, frame -> endFrame());
        }
    }

    private void beginFrame(Frame frame) {
        if (client != null) {
            client.beginFrame(frame);
        } else if (server != null && isRunning) {
            server.beginTick();
        }
    }

    private void endFrame() {
        if (client != null) {
            client.endFrame();
        } else if (server != null && isRunning) {
            server.endTick();
        } else if (transport == null) {
            tells.run(toNoEntity -> {});
        }
    }

    private void close() {
        try {
            stop();
        } catch (RuntimeException e) {
            content.callbacks().report("the server's stop", e);
        } finally {
            Optional.ofNullable(transport).ifPresent(Transport::close);
            Optional.ofNullable(server).ifPresent(closing -> closing.backing.close());
        }
    }
}
