package dev.vicinity.servers;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.network.Admission;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;

/** A level whose shards are 64 m wide, for tests of one promise each. */
abstract class WithServers {
    static final double BORDER = 64;
    static final String COUNTER = "Counter";

    final Rig rig = new Rig(1);

    /** What the hooks and handlers of all processes have done, each with its process's name. */
    final List<String> calls = new ArrayList<>();

    Path worldFile;
    Consumer<Machine> setUp = machine -> {};
    Vector3d spawn = new Vector3d(40, 0, 32);
    ServerMachine a;
    ServerMachine b;

    WithServers() {
        rig.level = machine -> {
            if (worldFile != null) {
                machine.streaming.open(worldFile);
            }
            machine.streaming.configure(new Settings().cellSize(16).shardSize(4));
            machine.entities.define(counter(machine));
            if (machine instanceof ServerMachine) {
                machine.network.onJoin(peer -> {
                    calls.add(machine + " join " + peer.name());
                    return Admission.as(
                            peer.avatar() != null
                                    ? peer.avatar()
                                    : machine.entities.spawn(
                                            EntityRecord.named(peer.name()).at(spawn.x, spawn.y, spawn.z)));
                });
                machine.network.onLeave((peer, reason) -> calls.add(machine + " leave " + peer.name()));
            } else {
                machine.entities.spawn(EntityRecord.named("Player")
                        .withComponent("StreamingSource", Table.of("loadRadius", 30, "unloadRadius", 40)));
            }
            setUp.accept(machine);
        };
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    /** The server a has the shard west of the border, and b the one east of it. */
    void startBoth() {
        a = rig.serve("a", "0:0");
        b = rig.serve("b", "1:0");
        rig.run(1);
    }

    ClientMachine join(String name, ServerMachine first) {
        ClientMachine client = rig.join(name, first);
        rig.await(3, name + " is ready", () -> client.isReady);
        return client;
    }

    void bake(Path folder, EntityRecord... records) {
        worldFile = folder.resolve("level.world");
        try (Vicinity world = Machine.world(new LateWorker(() -> 0, () -> 0))) {
            world.entities().define(new ComponentType(COUNTER, Table.of("count", 0)).onWake(self -> {}));
            world.streaming().configure(new Settings().cellSize(16));
            world.streaming()
                    .add(List.of(records))
                    .ids()
                    .forEach(id -> world.streaming().edit(world.entities().byId(id), entity -> {
                        if (entity.attribute("wakeIn") instanceof Double seconds) {
                            entity.component(COUNTER).wakeIn(seconds);
                        }
                    }));
            world.streaming().bake(worldFile);
        }
    }

    /** Has a generator make one group, 40 m east. */
    void generateBush() {
        setUp = machine -> machine.streaming.generate(
                "wild",
                cell -> List.of(counter("bush", 40)),
                new GeneratorOptions().seed(1).area(32, 32, 48, 48));
    }

    static EntityRecord counter(String name, double x) {
        return EntityRecord.named(name).at(x, 0, 32).withComponent(COUNTER, Table.EMPTY);
    }

    static long add(ServerMachine server, EntityRecord record) {
        return server.streaming.add(List.of(record)).ids().get(0);
    }

    static StreamingPoint look(ServerMachine server, double x) {
        return server.streaming.addSource(new Vector3d(x, 0, 32), new Radii(20.0, 24.0));
    }

    static double countOf(ServerMachine server, long id) {
        double[] count = {0};
        server.streaming.edit(
                server.entities.byId(id),
                entity -> count[0] = entity.component(COUNTER).number("count"));
        return count[0];
    }

    private ComponentType counter(Machine machine) {
        BiConsumer<Component, String> count = (self, hook) -> {
            if (machine instanceof ServerMachine) {
                calls.add(machine + " " + hook + " " + self.entity().name());
                self.set("count", self.number("count") + 1);
            }
        };
        return new ComponentType(COUNTER, Table.of("count", 0))
                .onWake(self -> count.accept(self, "wake"))
                .on("told", (self, arguments) -> count.accept(self, "told"))
                .on("arrived", (self, arguments) -> count.accept(self, "arrived"));
    }
}
