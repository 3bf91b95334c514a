package dev.vicinity.benchmarks.network;

import dev.vicinity.ComponentType;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.network.Network;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** What many servers ask of one database. They are real but have no players and no content, and one thread ticks them all. */
public final class FleetProbe {
    /** With the default settings. Server n has the shards of column n. */
    private static final double SHARD_METRES = 16 * Land.CELL_SIZE;

    private static final class Fleet implements AutoCloseable {
        private final TemporaryPostgres postgres;
        private final String url;
        private final int shardsEach;
        private final List<Vicinity> servers = new ArrayList<>();
        private long due = System.nanoTime();
        private long handovers;

        Fleet(TemporaryPostgres postgres, int shardsEach) {
            this.postgres = postgres;
            this.shardsEach = shardsEach;
            url = postgres.newDatabase();
        }

        void growTo(int count) {
            while (servers.size() < count) {
                int column = servers.size();
                Vicinity world = new Vicinity(Models.ASSETS);
                servers.add(world);
                Network network = Network.of(world);
                network.serve(new ServerOptions()
                        .port(0)
                        .database(url, "server " + column)
                        .shards(IntStream.range(0, shardsEach)
                                .mapToObj(row -> column + ":" + row)
                                .toList()));
                world.entities()
                        .define(new ComponentType("Courier", Table.EMPTY)
                                .onUpdate((self, dt) -> self.entity().setPosition(middle(column + 1), 0, 0)));
                network.onShardEvent(event -> handovers += event.kind() == ShardEvent.Kind.RECEIVED ? 1 : 0);
                network.start();
                tick();
            }
        }

        /** Each jumps to the next server in the first tick that it has at one. */
        void addCouriers(int atEach) {
            for (int i = 0; i < atEach * servers.size(); i++) {
                int column = i % servers.size();
                servers.get(column)
                        .entities()
                        .spawn(EntityRecord.named("courier")
                                .at(middle(column), 0, 0)
                                .withComponent("Courier", Table.EMPTY))
                        .setReplicated(true);
            }
        }

        Figures measure(double seconds, boolean awaitsAHandover) {
            tickFor(seconds / 3);
            DatabaseMeter meter = new DatabaseMeter(postgres, url);
            long began = System.nanoTime();
            handovers = 0;
            do {
                tickFor(seconds);
            } while (awaitsAHandover && handovers == 0);
            double rate = handovers * 1e9 / (double) (System.nanoTime() - began);
            return meter.read(servers.size()).put("shards", shardsEach).put("handovers", rate);
        }

        private double middle(int column) {
            return (column % servers.size() + 0.5) * SHARD_METRES;
        }

        private void tickFor(double seconds) {
            long end = System.nanoTime() + (long) (seconds * 1e9);
            do {
                LockSupport.parkNanos(due - System.nanoTime());
                tick();
            } while (System.nanoTime() < end);
        }

        private void tick() {
            due = System.nanoTime() + (long) Load.TICK_NANOS;
            for (Vicinity world : servers) {
                world.update(1.0 / Load.TICKS_A_SECOND);
                if (world.errorCount() > 0 || Network.of(world).failure() != null) {
                    throw new IllegalStateException(
                            "a server has failed: " + Network.of(world).failure());
                }
            }
        }

        @Override
        public void close() {
            while (!servers.isEmpty()) {
                servers.remove(servers.size() - 1).close();
            }
        }
    }

    private FleetProbe() {}

    public static Figures fleets(Scale scale) {
        int many = Math.max(3, scale.small() / 10);
        int few = Math.max(2, many / 10);
        double seconds = 0.4 * scale.rounds() * Load.of(scale).turn();
        try (TemporaryPostgres postgres = new TemporaryPostgres(true)) {
            postgres.administer("ALTER SYSTEM SET max_connections = " + (4 * many + 10));
            postgres.stop();
            postgres.start();
            Figures all = new Figures();
            try (Fleet fleet = new Fleet(postgres, many)) {
                fleet.growTo(few);
                all.putAll("wide.", fleet.measure(seconds, false));
            }
            try (Fleet fleet = new Fleet(postgres, 1)) {
                fleet.growTo(few);
                all.putAll("few.", fleet.measure(seconds, false));
                fleet.growTo(many);
                // An idle connection takes 10 s to report what it did while the others started.
                fleet.tickFor(2.5 * seconds);
                all.putAll("many.", fleet.measure(seconds, false));
                fleet.addCouriers(1);
                all.putAll("singly.", fleet.measure(seconds, true).put("couriers", 1));
                fleet.addCouriers(many - 1);
                return all.putAll("together.", fleet.measure(seconds, true).put("couriers", many));
            }
        }
    }
}
