package dev.vicinity.network.internal.server;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;

/** Reads what a server's visitors have sent, holds them to the limits, and acts on it. */
final class Requests {
    /** The rest of a burst waits for the next tick, so that no other player notices it. */
    private static final int MOST_IN_A_TICK = 100;

    /** A player waits this many seconds for the database, or for a shard's next owner. */
    private static final double LONGEST_JOIN = 20;

    private final Configuration configuration;
    private final Door door;
    private final Avatars avatars;
    private final Lookouts lookouts;
    private final Backing backing;
    private long bytes;

    Requests(Configuration configuration, Door door, Avatars avatars, Lookouts lookouts, Backing backing) {
        this.configuration = configuration;
        this.door = door;
        this.avatars = avatars;
        this.lookouts = lookouts;
        this.backing = backing;
    }

    long bytes() {
        return bytes;
    }

    void take(Visitor visitor, double now) {
        try {
            read(visitor, now);
            for (int left = MOST_IN_A_TICK; left > 0 && !visitor.due.isEmpty() && !backing.isSuspended(); left--) {
                act(visitor, visitor.due.remove());
            }
        } catch (DamagedDataException e) {
            door.drop(visitor, "it sent what is no message: " + e.getMessage());
        } catch (InputException e) {
            door.drop(visitor, e.getMessage() == null ? "it sent what is no message" : e.getMessage());
        }
        String end = visitor.due.isEmpty() && !backing.isSuspended() ? visitor.inbox.end() : null;
        if (end != null && !end.equals(Transport.CLOSED)) {
            door.drop(visitor, end);
        } else if (end != null) {
            door.lose(visitor, end);
        } else if (visitor.stage() == Visitor.Stage.UNKNOWN && now - visitor.since(now) > Protocol.HANDSHAKE) {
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
        visitor.allowance.refill(now);
        for (byte[] packet = visitor.inbox.poll();
                packet != null && visitor.stage() != Visitor.Stage.GONE;
                packet = visitor.inbox.poll()) {
            bytes += packet.length;
            visitor.allowance.spendBytes(packet.length);
            if (visitor.stage() == Visitor.Stage.UNKNOWN) {
                greet(visitor, Greeting.decode(packet));
            } else if (!visitor.isWelcome() || packet.length == 0) {
                throw new DamagedDataException(
                        packet.length == 0 ? "a packet is empty" : "it has not been admitted yet");
            } else {
                Codec.decode(
                        new ByteReader(packet, 0, packet.length), ToServer.KINDS, message -> queue(visitor, message));
            }
        }
    }

    private void greet(Visitor visitor, ToServer.Hello hello) {
        door.check(hello);
        visitor.greet(hello);
        if (hello.ticket().length() > 0) {
            backing.admitGuest(visitor, hello.ticket());
        }
    }

    private void queue(Visitor visitor, ToServer message) {
        visitor.allowance.spendMessage();
        if (message instanceof ToServer.Echo echo) {
            visitor.noteEcho(echo.tick());
            return;
        }
        if (backing.isSuspended() && !(message instanceof ToServer.Say)) {
            visitor.due.removeIf(message.getClass()::isInstance);
        }
        visitor.due.add(message);
        if (visitor.due.size() > 2 * Protocol.MESSAGES_AT_ONCE) {
            throw new InputException("over " + 2 * Protocol.MESSAGES_AT_ONCE + " of its messages wait to be heard");
        }
    }

    private void act(Visitor visitor, ToServer message) {
        if (message instanceof ToServer.Move move) {
            avatars.move(visitor, move);
        } else if (message instanceof ToServer.Say say) {
            Protocol.checkMessage(say.name(), say.content());
            avatars.hear(visitor, say);
        } else if (message instanceof ToServer.View view) {
            visitor.setView(checked(view));
        } else if (message instanceof ToServer.Eyes eyes) {
            visitor.setEyes(lookouts.check(eyes.eyes()));
        } else if (message instanceof ToServer.Leave) {
            door.lose(visitor, "the player has left");
        } else if (message instanceof ToServer.Hello) {
            throw new DamagedDataException("it is a second greeting");
        } else {
            backing.hear(visitor, message);
        }
    }

    private ToServer.View checked(ToServer.View view) {
        if (view.near().size() + view.far().size() > Protocol.AREAS) {
            throw new InputException("its view has over " + Protocol.AREAS + " areas");
        }
        view.areas().forEach(area -> {
            if (area.squares().count() > Protocol.SQUARES_OF_AN_AREA
                    && !configuration.rule(area.layer()).persistent()
                    && configuration.layerNames().contains(area.layer())) {
                throw new InputException("it asks for over " + Protocol.SQUARES_OF_AN_AREA + " cells of the layer "
                        + Values.describe(area.layer()) + ", which is not persistent on the server");
            }
        });
        return view;
    }
}
