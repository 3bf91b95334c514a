package dev.vicinity.network.internal.server;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.network.internal.peer.Allowance;
import dev.vicinity.network.internal.peer.Intake;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.List;
import org.joml.Vector3d;

/**
 * Reads what a server's visitors have sent, holds them to the limits, and acts on it. Each gets a share of a tick, and the rest of a burst
 * waits, so that no other player notices it.
 */
final class Requests {
    /** A player waits this many seconds for the database, or for a shard's next owner. */
    private static final double LONGEST_JOIN = 20;

    /** A backlog is worked off at so many times the rate at which a peer may send. */
    private static final double CATCHING_UP = 2;

    private final SharedContent content;
    private final Door door;
    private final Avatars avatars;
    private final Lookouts lookouts;
    private final Backing backing;
    private final Pulse pulse;
    private final double messagesInATick;
    private final double bytesInATick;
    private final Allowance greetings;
    private long bytes;

    Requests(Server server, Lookouts lookouts, Pulse pulse) {
        this.content = server.content;
        this.door = server.door;
        this.avatars = server.avatars;
        this.backing = server.backing;
        this.lookouts = lookouts;
        this.pulse = pulse;
        double tick = server.settings.tickSeconds();
        messagesInATick = CATCHING_UP * Protocol.MESSAGES_A_SECOND * tick;
        bytesInATick = CATCHING_UP * Protocol.BYTES_A_SECOND * tick;
        greetings = new Allowance(Protocol.JOINS_A_SECOND, Protocol.JOINS_A_SECOND * tick);
    }

    long bytes() {
        return bytes;
    }

    void take(Visitor visitor, double now) {
        try {
            read(visitor, now);
            if (visitor.isWelcome() && !backing.isSuspended()) {
                actOnLatest(visitor, now);
                actInOrder(visitor);
            } else if (visitor.intake.isFull()) {
                throw new InputException("over " + Protocol.WAITING_BYTES + " bytes of its messages wait to be heard");
            }
        } catch (DamagedDataException e) {
            door.drop(visitor, "it sent what is no message: " + e.getMessage());
        } catch (InputException e) {
            door.drop(visitor, e.describe(0));
        }
        boolean isHeardOut = !visitor.intake.hasNext() || visitor.inbox.hasOverflowed();
        String end = isHeardOut && !backing.isSuspended() ? visitor.inbox.end() : null;
        if (end != null && !end.equals(Transport.CLOSED)) {
            door.drop(visitor, end);
        } else if (end != null) {
            backing.closed(visitor);
            door.lose(visitor, end);
        } else if (visitor.stage() == Visitor.Stage.UNKNOWN
                && now - visitor.since(now) > Protocol.HANDSHAKE
                && visitor.inbox.isEmpty()) {
            door.drop(visitor, "it sent no greeting within " + Values.describe(Protocol.HANDSHAKE) + " s");
        }
    }

    /** After all visitors have been read, so that one who has just left may join again. */
    void join(Visitor visitor, double now) {
        if (now - visitor.since(now) > LONGEST_JOIN) {
            door.refuse(visitor, "the server could not get your avatar from its database in time");
        } else if (!backing.isSuspended() && !door.refuseIfPlaying(visitor)) {
            backing.findAvatar(visitor);
        }
    }

    private void read(Visitor visitor, double now) {
        for (double left = Math.max(bytesInATick, Protocol.MESSAGE_BYTES); left > 0 && mayRead(visitor, now); ) {
            byte[] packet = visitor.inbox.poll();
            if (packet == null) {
                return;
            }
            bytes += packet.length;
            left -= packet.length;
            if (visitor.stage() == Visitor.Stage.UNKNOWN) {
                greet(visitor, Greeting.decode(packet));
            } else if (visitor.isWelcome()) {
                visitor.intake.read(packet, now, backing.isSuspended(), tick -> noteEcho(visitor, tick));
            } else {
                throw new DamagedDataException("it has not been admitted yet");
            }
        }
    }

    private boolean mayRead(Visitor visitor, double now) {
        return visitor.stage() == Visitor.Stage.UNKNOWN
                ? greetings.isOpen(now)
                : visitor.stage() != Visitor.Stage.GONE && !visitor.intake.isFull();
    }

    private void greet(Visitor visitor, ToServer.Hello hello) {
        door.check(hello);
        greetings.spend(1);
        visitor.greet(hello);
        if (hello.ticket().length() > 0) {
            backing.admitGuest(visitor, hello.ticket());
        }
    }

    /** One echo from far ahead would keep a dead connection's seat for ever. */
    private void noteEcho(Visitor visitor, long tick) {
        if (tick > pulse.number()) {
            throw new InputException("it claims to have read a tick that is yet to come");
        }
        visitor.noteEcho(tick);
    }

    private void actOnLatest(Visitor visitor, double now) {
        Intake intake = visitor.intake;
        ToServer.View view = intake.looking.isOpen(now) ? intake.takeLatest(ToServer.View.class) : null;
        if (view != null) {
            if (view.near().size() + view.far().size() > Protocol.AREAS) {
                throw new InputException("its view has over " + Protocol.AREAS + " areas");
            }
            visitor.setView(view);
        }
        ToServer.Eyes eyes = intake.jumping.isOpen(now) ? intake.takeLatest(ToServer.Eyes.class) : null;
        if (eyes != null) {
            List<ToServer.Eye> checked = lookouts.check(eyes.eyes(), sight());
            intake.jumping.spend(jumps(visitor.eyes(), checked));
            visitor.setEyes(checked);
        }
        for (var kind : List.of(ToServer.Renew.class, ToServer.Homeless.class)) {
            ToServer message = intake.takeLatest(kind);
            if (message != null) {
                backing.hear(visitor, message);
            }
        }
    }

    private void actInOrder(Visitor visitor) {
        double bytesLeft = bytesInATick;
        for (double left = messagesInATick;
                left > 0 && bytesLeft > 0 && visitor.intake.hasNext() && !backing.isSuspended();
                left--) {
            ToServer message = visitor.intake.next();
            bytesLeft -= Intake.sizeOf(message);
            if (message instanceof ToServer.Move move) {
                avatars.move(visitor, move);
            } else if (message instanceof ToServer.Say say) {
                avatars.hear(visitor, say);
            } else {
                door.lose(visitor, "the player has left");
            }
        }
    }

    /** The largest radius that a client's source gets. Small cells shorten it, but never below the server's own. */
    private double sight() {
        double own = content.configuration().world().content(Radii.NONE).inner();
        return Math.min(
                Protocol.SIGHT_METRES,
                Math.max(own, Protocol.SIGHT_CELLS * content.manifest().grid().size()));
    }

    /** How many sources' worth of new ground some eyes take in. */
    private static double jumps(List<ToServer.Eye> before, List<ToServer.Eye> after) {
        double jumps = Math.max(0, after.size() - before.size());
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            ToServer.Eye from = before.get(i);
            ToServer.Eye to = after.get(i);
            double moved = from.isOnAvatar() && to.isOnAvatar()
                    ? 0
                    : Vector3d.distance(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
            jumps += from.isOnAvatar() != to.isOnAvatar()
                    ? 1
                    : Math.min(1, (moved + Math.abs(to.load() - from.load())) / Math.max(1, to.load()));
        }
        return jumps;
    }
}
