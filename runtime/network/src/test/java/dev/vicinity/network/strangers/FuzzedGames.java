package dev.vicinity.network.strangers;

import dev.vicinity.Entity;
import dev.vicinity.Fuzz;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded games in which what one client sends, or is sent, is spoilt on the way. It runs in a process of its own, with a small heap. */
public final class FuzzedGames {
    private final Random random;
    private final Session session;
    private final boolean toServer;
    private final OddMessages odd;
    private int answers;

    private FuzzedGames(int seed, Session session) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.session = session;
        this.toServer = seed % 2 == 0;
        this.odd = new OddMessages(random);
    }

    /** Takes "FIRST ROUNDS", and prints how many connections ended in each direction. */
    public static void main(String[] arguments) throws IOException {
        int[] numbers = Stream.of(arguments[0].split(" ", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        int[] losses = new int[2];
        for (int seed = numbers[0]; seed < numbers[0] + numbers[1]; seed++) {
            System.err.println("seed " + seed);
            try (Session session = new Session(Files.createDirectory(Path.of("game " + seed)))) {
                losses[seed % 2] += new FuzzedGames(seed, session).play();
            }
        }
        System.out.println(losses[0] + " " + losses[1]);
    }

    private int play() {
        session.bake(
                IntStream.range(0, 12).mapToObj(i -> thing("baked", 30 * i)).toList());
        Run server = session.serve(run -> {
            run.streaming.open(session.worldFile);
            run.streaming.add(List.of(thing("added", 5), thing("added", 100)));
            run.world.entities().spawn(thing("kite", 9), null, true);
            run.net.on("ping", (content, peer) -> peer.send("pong", content));
        });
        Run ada = session.join("ada", run -> {
            run.streaming.open(session.worldFile);
            run.net.on("pong", (content, peer) -> answers++);
        });
        int losses = 0;

        Run eve = null;
        for (int tick = 0; tick < 150; tick++) {
            if (eve == null || !eve.losses.isEmpty()) {
                losses += eve == null ? 0 : 1;
                eve = rejoin(eve);
            } else if (eve.isReady
                    && eve.net.avatar() != null
                    && eve.net.avatar().exists()) {
                eve.net.avatar().setPosition(random.nextInt(300), 0, 0);
                eve.net.send("ping", Table.of("list", List.of(1.5, "é"), "self", eve.net.avatar()));
            }
            ada.net.send("ping", Table.EMPTY);
            change(server);
            session.tick();
            awaitWord(eve);
        }
        session.log.addAll(eve.losses);
        if (answers < 140 || !ada.losses.isEmpty() || server.world.errorCount() + ada.world.errorCount() > 0) {
            throw new AssertionError(
                    "another has noticed, with " + answers + " answers: " + ada.losses,
                    session.errors.stream().findFirst().orElse(null));
        }
        for (String line : session.log) {
            if (line.matches(Fuzz.JAVAS_INSIDES)) {
                throw new AssertionError(
                        line, session.errors.stream().findFirst().orElse(null));
            }
        }
        // A client may be sent a model or a field that it has not got.
        session.errors.clear();
        return losses;
    }

    /** A client that has no connection left must learn of that, or find a server again. */
    private void awaitWord(Run client) {
        session.until(() -> !client.isReady || client.net.stats().connections() > 0);
    }

    private Run rejoin(Run lost) {
        if (lost != null) {
            session.log.addAll(lost.losses);
            lost.close();
        }
        return session.connect(
                "eve", options -> options.transport(new Spoiler()), run -> run.streaming.open(session.worldFile));
    }

    private void change(Run server) {
        List<Entity> all = server.world.entities().findAll("*").stream()
                .filter(entity -> entity.name().length() > 3)
                .toList();
        Entity one = all.isEmpty() ? null : all.get(random.nextInt(all.size()));
        switch (one == null ? 0 : random.nextInt(8)) {
            case 0 -> server.streaming.add(List.of(thing("added", random.nextInt(300))));
            case 1 -> server.world.entities().spawn(thing("kite", random.nextInt(300)), null, true);
            case 2 -> one.destroy();
            case 3, 4 -> one.setAttribute("hits", random.nextInt(1000));
            default -> one.setPosition(random.nextInt(300), 0, 0);
        }
    }

    private static EntityRecord thing(String name, double x) {
        return EntityRecord.named(name)
                .at(x, 0, 0)
                .withAttribute("list", List.of(1, "two"))
                .withChildren(List.of(EntityRecord.named("part").withModel("@builtin::meshes.cube")));
    }

    private <T> byte[] spoil(byte[] packet, List<Class<? extends T>> kinds, Function<T, byte[]> encode) {
        Codec.decode(new ByteReader(packet, 0, packet.length), kinds, odd::learn);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(random.nextInt(6) == 0 ? Fuzz.spoil(packet, random) : packet);
        if (random.nextInt(3) == 0) {
            out.writeBytes(encode.apply(odd.make(kinds)));
        }
        return out.toByteArray();
    }

    /** A client's transport. */
    private final class Spoiler implements Transport {
        private final Transport real = session.network.host();

        @Override
        public int listen(String host, int port, Function<Connection, Receiver> accept) {
            throw new AssertionError("a client does not listen");
        }

        @Override
        public Connection connect(String host, int port, Receiver receiver) {
            return new Outgoing(real.connect(host, port, new Receiver() {
                @Override
                public void received(byte[] packet) {
                    receiver.received(toServer ? packet : spoil(packet, ToClient.KINDS, Codec::encode));
                }

                @Override
                public void closed(String reason) {
                    receiver.closed(reason);
                }
            }));
        }

        @Override
        public void close() {
            real.close();
        }
    }

    private final class Outgoing implements Transport.Connection {
        private final Transport.Connection real;
        private boolean hasGreeted;

        Outgoing(Transport.Connection real) {
            this.real = real;
        }

        @Override
        public void send(byte[] packet) {
            if (toServer && hasGreeted) {
                real.send(spoil(packet, ToServer.KINDS, Codec::encode));
            } else {
                real.send(toServer && random.nextInt(4) == 0 ? Fuzz.spoil(packet, random) : packet);
            }
            hasGreeted = true;
        }

        @Override
        public long unsentBytes() {
            return real.unsentBytes();
        }

        @Override
        public void limitPackets(int bytes) {
            real.limitPackets(bytes);
        }

        @Override
        public void close() {
            real.close();
        }

        @Override
        public String address() {
            return real.address();
        }
    }
}
