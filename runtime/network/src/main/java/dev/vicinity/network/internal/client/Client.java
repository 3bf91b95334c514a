package dev.vicinity.network.internal.client;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stamp.StampCodec;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.mirror.Glides;
import dev.vicinity.network.internal.mirror.Mirror;
import dev.vicinity.network.internal.mirror.OwnAvatar;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Runs a client's part of each frame: it takes in what its servers have sent before the game's turn, and afterwards tells them of its own. */
public final class Client {
    /** The game's handlers on a client. None throws. */
    public interface Game {
        void ready();

        void lost(String reason);

        void hear(String name, Table content);
    }

    /** A server that has died is named for as long as its lease lasts, and the player is sent to it at each try. */
    private static final int MOST_REDIRECTS = 48;

    private final SharedContent content;

    private final HostAndPort first;
    private final DoubleSupplier clock;
    private final Origins origins;
    private final OwnAvatar avatar;
    private final Glides glides;
    private final Mirror mirror;
    private final Shapes shapes;
    private final ShardCopies copies;
    private final Views views;
    private final Links links;
    private final Stay stay = new Stay();
    private final Silences silences = new Silences();

    private final Deliveries deliveries;
    private final ServerClock serverClock;

    private ToServer.Hello hello;
    private boolean hasBegun;
    private boolean isConnected;

    /** Whether the store may hold what no server has said. */
    private boolean mustStartOver = true;

    private boolean hasJoined;
    private int redirects;
    private int shardSize;
    private double tickSeconds = 0.05;

    private long bytesSent;
    private long bytesReceived;

    public Client(
            SharedContent content,
            Game game,
            Transport transport,
            HostAndPort server,
            String name,
            String token,
            DoubleSupplier clock) {
        this.content = content;

        this.first = server;
        this.clock = clock;
        hello = new ToServer.Hello("", name, token, new Blob(new byte[0]));
        origins = new Origins(content.world(), content.successors(), content.mover());
        avatar = new OwnAvatar(content, origins);
        glides = new Glides(content.world(), content.manifest());
        mirror = new Mirror(content, origins, avatar, glides, this::isInView, clock);
        shapes = new Shapes(content);
        deliveries = new Deliveries(mirror, game);
        serverClock = new ServerClock(content);
        copies = new ShardCopies(
                mirror,
                content,
                this::latestView,
                () -> new ShardGrid(
                        shardSize,
                        content.manifest().grid(),
                        content.configuration().rules()));
        views = new Views(content, shapes::travels);
        links = new Links(transport, mirror, copies);
        content.manifest()
                .setAuthority(new Gate(
                        content,
                        mirror,
                        copies,
                        views,
                        avatar,
                        shapes::travels,
                        clock,
                        this::whyNoServer,
                        this::beforeReset));
    }

    public void connect() {
        if (isConnected) {
            throw new IllegalStateException("the client is connected already");
        }
        if (!hasBegun) {
            hasBegun = true;
            origins.ofSetUp().forEach((origin, root) -> {
                if (!avatar.isToTakeOver(root)) {
                    origins.makeWay(origin, root);
                }
            });
            content.world().listen(mirror);
            content.world().listen(glides);
            content.manifest().listen(mirror);
            content.manifest().listen(mirror.cells);
        }
        if (mustStartOver) {
            startOver();
        }
        serverClock.reset();
        isConnected = true;
        content.world()
                .stamps
                .fix(
                        "stamps cannot change on a client that is connected, since its server decides the shape of the ground");
        redirects = 0;
        silences.restart(clock.getAsDouble());
        hello = new ToServer.Hello(content.shape().contentHash(), hello.name(), hello.token(), new Blob(new byte[0]));
        links.connect(first, hello, clock.getAsDouble());
    }

    /** Tells the servers that the player is leaving. */
    public void disconnect() {
        tellServers(clock.getAsDouble(), true);
        for (ServerLink link : links.all()) {
            if (link.isWelcome) {
                link.send(new ToServer.Leave());
                link.flush();
            }
        }
        end();
    }

    public void say(String name, Table message) {
        if (!hasBegun || isConnected) {
            stay.say(name, message);
        } else if (!deliveries.anyDue()) {
            // Until onLost has run, the game cannot know.
            throw new IllegalStateException("the connection has been lost");
        }
    }

    /** 0 until it has joined. */
    public long avatar() {
        return avatar.entity() == null ? 0 : avatar.id();
    }

    public int connections() {
        return (int) links.all().stream().filter(link -> link.isWelcome).count();
    }

    public long bytesSent() {
        return bytesSent;
    }

    public long bytesReceived() {
        return bytesReceived;
    }

    public void beginFrame(Frame frame) {
        if (!hasBegun) {
            return;
        }
        double now = clock.getAsDouble();
        try {
            if (!mirror.isReading()) {
                links.all().forEach(link -> read(link, now));
                watchServers(now);
                links.buryDead(now);
            }
            content.timers().wakeStanding();
            mirror.apply(frame.waits());
            deliveries.run();
        } catch (DamagedDataException e) {
            lose("the server sent what is no message: " + e.getMessage());
        } catch (InputException e) {
            lose("the server's world does not fit this one: " + e.getMessage());
        }
        glides.advance(frame.dt());
    }

    public void endFrame() {
        if (isConnected) {
            tellServers(clock.getAsDouble(), false);
        }
    }

    private boolean isInView(CellAddress address) {
        Cell cell = content.overlays().find(address);
        return (cell != null && cell.isWanted()) || views.isNearSince(copies.syncedView(address), address);
    }

    private ToServer.View latestView() {
        return views.latest();
    }

    private String whyNoServer() {
        return hasJoined ? "" : isConnected ? "the client has yet to join its server" : "the client is not connected";
    }

    private void beforeReset(String call) {
        if (!shapes.isAdopting()) {
            if (isConnected) {
                throw new InputException(call
                        + " is refused on a client that is connected, since its server decides what the world holds");
            }
            mustStartOver = true;
        }
    }

    private void startOver() {
        mustStartOver = false;
        copies.clear();
        mirror.begin(shapes::travels);
    }

    private void tellServers(double now, boolean isLast) {
        content.mover().pullMoves();
        if (hasJoined && (avatar.entity() != null || !avatar.isToBePlaced())) {
            boolean hasNewView = views.update(avatar.entity(), now);
            if (hasNewView && !mirror.isReading()) {
                copies.prune(views.latest(), links.all());
            }
            // The trees around a new place must come with its cells.
            stay.send(
                    avatar.id(),
                    mirror.placeOfAvatar(),
                    now,
                    hasNewView || isLast ? 0 : tickSeconds / 2,
                    origins::withLatestHandles);
        }
        for (ServerLink link : links.all()) {
            if (link.isWelcome) {
                link.catchUp(views, hello.ticket(), now);
                bytesSent += link.flush();
            }
        }
    }

    private void read(ServerLink link, double now) {
        for (byte[] packet = link.inbox.poll(); packet != null && !link.isClosed; packet = link.inbox.poll()) {
            bytesReceived += packet.length;
            link.heardAt = now;
            silences.heard(now);
            Codec.decode(new ByteReader(packet, 0, packet.length), ToClient.KINDS, message -> {
                if (!link.isClosed && !copies.hear(link, message) && !links.hearOfTrees(link, message)) {
                    hear(link, message, now);
                }
            });
            if (!deliveries.isReady()
                    && avatar.entity() != null
                    && stay.hasView(copies.hasAllOf(views.latest()), now)) {
                deliveries.ready();
            }
        }
        String end = link.isClosed ? null : link.inbox.end();
        if (end == null) {
            return;
        } else if (!hasJoined && redirects > 0) {
            links.lose(link, now, false);
            links.connectSoon(first, now);
        } else if (!hasJoined) {
            lose("cannot connect to " + link.address + ": " + end
                    + (end.equals(Transport.CLOSED) ? ". If the server speaks TLS, so must the client" : ""));
        } else if (shardSize == 0) {
            lose("the connection to " + link.address + " was lost" + (end.equals(Transport.CLOSED) ? "" : ": " + end));
        } else {
            stay.leave(link);
            links.lose(link, now, false);
        }
    }

    private void hear(ServerLink link, ToClient message, double now) {
        if (message instanceof ToClient.Tick tick) {
            hearTick(link, tick);
        } else if (message instanceof ToClient.Message told) {
            deliveries.message(told.name(), told.content());
        } else if (message instanceof ToClient.Home home) {
            hasJoined = true;
            stay.begin(link, home);
            avatar.identify(home.avatar());
            if (home.placed()) {
                place();
            }
        } else if (message instanceof ToClient.Placed placed && link == stay.home()) {
            stay.placed(placed.epoch());
            place();
        } else if (message instanceof ToClient.Away) {
            stay.leave(link);
        } else if (message instanceof ToClient.Welcome welcome) {
            link.isWelcome = true;
            shardSize = Math.max(0, welcome.shardSize());
            tickSeconds = Math.max(0.001, welcome.tickSeconds());
            glides.setTick(tickSeconds);
            links.rename(link, welcome.address());
        } else if (message instanceof ToClient.Shape shape) {
            adopt(shape, stay.home() == null || link == stay.home());
        } else if (message instanceof ToClient.Stamps stamps) {
            content.world()
                    .stamps
                    .follow(stamps.whole(), StampCodec.decode(stamps.stamps().bytes()), stamps.removed());
        } else if (message instanceof ToClient.Servers servers) {
            links.hear(link, servers);
        } else if (message instanceof ToClient.Ticket ticket) {
            hello = new ToServer.Hello(hello.contentHash(), hello.name(), hello.token(), ticket.ticket());
            // The avatar may have left for another server in the tick in which it was made.
            if (!hasJoined) {
                hasJoined = true;
                avatar.place();
            }
        } else if (message instanceof ToClient.Part part) {
            content.spatialParts().offer(Map.of(part.name(), part.content()));
        } else {
            hearEnd(link, message, now);
        }
    }

    private void hearEnd(ServerLink link, ToClient message, double now) {
        if (message instanceof ToClient.Redirect redirect && !hasJoined) {
            links.lose(link, now, false);
            if (++redirects > MOST_REDIRECTS) {
                lose("the servers keep sending this player on to each other");
            } else {
                links.connect(HostAndPort.parse(redirect.address()), hello, now);
            }
        } else if (message instanceof ToClient.Ended ended) {
            lose(ended.reason());
        } else if (message instanceof ToClient.Bye bye) {
            if (!hasJoined) {
                lose("the server refused to let this player join: " + bye.reason());
            } else if (link == stay.home()) {
                lose("the server has ended the connection: " + bye.reason());
            } else {
                links.lose(link, now, true);
            }
        }
    }

    private void hearTick(ServerLink link, ToClient.Tick tick) {
        link.tick = tick.number();
        if (link == stay.home()) {
            stay.heard(tick.said());
            serverClock.hear(tick.clock());
        }
    }

    private void adopt(ToClient.Shape shape, boolean withStates) {
        if (shapes.recuts(shape)) {
            startOver();
        }
        shapes.adopt(shape, withStates);
    }

    private void place() {
        avatar.place();
        mirror.refreshAvatar();
    }

    private void watchServers(double now) {
        boolean isShared = hasJoined && shardSize > 0;
        String trouble = silences.check(stay.home(), isShared, now);
        if (trouble != null) {
            lose(trouble);
        } else if (isShared) {
            links.tend(stay.home(), hello, now);
        } else {
            links.connectIfDue(hello, now);
        }
    }

    private void lose(String reason) {
        if (isConnected) {
            end();
            deliveries.lost(reason);
        }
    }

    private void end() {
        content.world().stamps.fix(null);
        isConnected = false;
        hasJoined = false;
        stay.end();
        links.closeAll(clock.getAsDouble());
    }
}
