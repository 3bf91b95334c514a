package dev.vicinity.network.checkpoints;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.scene.Node;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A chain of checkpoints, and the full save of a clean stop, must both restore to what the server had. */
class RandomCheckpointsTest {
    private static final int SIDE = 400;
    private static final List<String> LAYERS = List.of("default", "stacked", "measured", "coarse", "wild");

    private final Map<String, Run> clients = new TreeMap<>();
    private final Map<String, Vector3d> avatars = new TreeMap<>();
    private final List<Entity> known = new ArrayList<>();
    private Session session;
    private Random random;
    private Run server;
    private int names;

    static IntStream seeds() {
        int first = Integer.getInteger("checkpoints.first", 0);
        return IntStream.range(first, first + Integer.getInteger("checkpoints.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCheckpointHoldsWhatAFullSaveDoes(int seed, @TempDir Path folder) throws IOException {
        random = new Random(new SplittableRandom(seed).nextLong());
        try (Session opened = new Session(folder)) {
            session = opened;
            session.bake(run ->
                    run.streaming.add(Stream.generate(this::thing).limit(40).toList()));
            for (int life = 0; life < 2; life++) {
                List<Path> saves = List.of(folder.resolve("checkpoint"), folder.resolve("full"));
                List<String> had = play(saves.get(0), saves.get(1));
                for (Path save : saves) {
                    Files.copy(save, session.save, REPLACE_EXISTING);
                    serve(1000);
                    assertThat(describeAll()).as("%s in life %d", save, life).containsExactlyInAnyOrderElementsOf(had);
                    avatars.forEach((name, place) ->
                            assertThat(join(name).net.avatar().position()).isEqualTo(place));
                    closeAll();
                }
                Files.copy(saves.get(random.nextInt(2)), session.save, REPLACE_EXISTING);
            }
        }
    }

    private List<String> play(Path checkpoint, Path full) throws IOException {
        serve(0.5);
        StreamingPoint eye = server.streaming.addSource(new Vector3d(), new Radii(60.0, 70.0));
        for (int tick = 0; tick < 80; tick++) {
            if (tick % 8 == 0) {
                eye.setPosition(place());
            }
            for (int left = random.nextInt(5); left > 0; left--) {
                changeStanding();
            }
            changeStore();
            session.limitJobs(() -> random.nextInt(20));
            session.tick();
        }
        session.limitJobs(() -> Integer.MAX_VALUE);
        session.run(1.2);
        Files.copy(session.save, checkpoint, REPLACE_EXISTING);
        server.net.stop();
        Files.copy(session.save, full, REPLACE_EXISTING);
        List<String> had = describeAll();
        closeAll();
        return had;
    }

    private void changeStanding() {
        List<Entity> all = things();
        if (all.isEmpty()) {
            return;
        }
        Entity one = pick(all);
        Entity other = pick(all);
        known.add(one);
        switch (random.nextInt(12)) {
            case 0 -> one.destroy();
            case 1 -> one.setAttribute("friend", other);
            case 2 -> server.world.entities().spawn(thing().withKey(null).at(1, 0, 0), one, random.nextInt(3) == 0);
            case 3 -> {
                one.setParent(isUnder(other, one) || random.nextInt(4) == 0 ? null : other);
                // No save holds an entity that the game has spawned and that is by itself.
                if (one.parent() == null && !one.isReplicated() && server.streaming.locate(one.id()) == null) {
                    server.streaming.capture(one);
                    if (server.streaming.locate(one.id()) == null) {
                        one.destroy();
                    }
                }
            }
            case 4 ->
                (one.hasComponent("Bell") ? one.component("Bell") : one.addComponent("Bell", Table.EMPTY))
                        .wakeIn(random.nextInt(1, 15));
            case 5 -> server.streaming.detach(one.parent() == null ? List.of(one) : List.of());
            case 6, 7 -> one.setAttribute("hits", random.nextInt(99));
            default -> one.setPosition(one.parent() == null ? place() : new Vector3d(random.nextInt(9), 0, 0));
        }
    }

    private void changeStore() {
        Filing filing = new Filing().layer(pick(LAYERS)).store(pick(List.of(Store.values())));
        Entity earlier = known.isEmpty() ? null : pick(known);
        boolean isStored = earlier != null && !earlier.exists() && server.streaming.locate(earlier.id()) != null;
        switch (random.nextInt(14)) {
            case 0, 1 -> server.streaming.add(List.of(thing(), thing()), filing);
            case 2 -> server.streaming.capture(List.of(server.world.entities().spawn(thing())), filing);
            case 3 -> server.world.entities().spawn(thing(), null, true);
            case 4 -> {
                Node spatial = new Node("thing " + ++names + " spatial");
                spatial.setUserData("number", names);
                spatial.setLocalTranslation(random.nextInt(SIDE), 0, random.nextInt(SIDE));
                server.streaming.capture(spatial, filing);
            }
            case 5, 6 -> {
                if (isStored) {
                    Vector3d place = place();
                    server.streaming.edit(earlier, entity -> {
                        entity.setAttribute("edited", names);
                        entity.setPosition(entity.parent() == null ? place : entity.position());
                    });
                }
            }
            case 7 -> {
                if (isStored) {
                    server.streaming.edit(earlier, Entity::destroy);
                }
            }
            case 8 -> {
                if (random.nextInt(8) == 0) {
                    server.streaming.clear(pick(LAYERS.subList(0, 4)));
                }
            }
            case 9, 10 -> movePlayer("player " + random.nextInt(3));
            default -> {}
        }
    }

    private void movePlayer(String name) {
        Entity avatar = (clients.containsKey(name) ? clients.get(name) : join(name)).net.avatar();
        assertThat(avatar.position()).isEqualTo(avatars.getOrDefault(name, new Vector3d()));
        avatars.put(name, place());
        avatar.setPosition(avatars.get(name));
        session.run(0.1);
        if (random.nextBoolean()) {
            clients.remove(name).close();
        }
    }

    /** Once all stands, and every timer has rung. */
    private List<String> describeAll() {
        server.streaming.addSource(new Vector3d(), new Radii(4.0 * SIDE, 5.0 * SIDE));
        server.streaming.flush();
        for (int second = 0; second < 16; second++) {
            server.world.update(1);
        }
        return things().stream().map(this::describe).toList();
    }

    private String describe(Entity entity) {
        Vector3d place = entity.worldPosition().round();
        return Arrays.asList(
                        entity.name(),
                        entity.key() != null && server.world.entities().byKey(entity.key()) != null,
                        entity.parent() == null ? null : entity.parent().name(),
                        List.of((int) place.x, (int) place.y, (int) place.z),
                        entity.isReplicated(),
                        entity.attributes().with("friend", null),
                        nameOf(entity.attribute("friend")),
                        entity.componentTypes(),
                        entity.name().endsWith("spatial") ? entity.spatial().getUserData("number") : null)
                .toString();
    }

    private String nameOf(Object handle) {
        Entity entity =
                handle instanceof EntityRef ref ? server.world.entities().byId(ref.id()) : (Entity) handle;
        return entity == null || !entity.exists() ? "" : entity.name();
    }

    private void serve(double checkpoint) {
        known.clear();
        server = session.serve(options -> options.checkpoint(checkpoint), this::level);
    }

    private Run join(String name) {
        clients.put(name, session.join(name, this::level));
        return clients.get(name);
    }

    private void level(Run run) {
        run.world
                .entities()
                .define(new ComponentType("Bell", Table.EMPTY).side(Side.SERVER).onWake(bell -> {
                    Object rings = bell.entity().attribute("rings");
                    bell.entity().setAttribute("rings", rings == null ? 1 : (Double) rings + 1);
                }));
        run.streaming.open(session.worldFile);
        run.streaming.configure(new Settings().loadRadius(40).unloadRadius(60));
        run.streaming.setLayer("stacked", new LayerSettings().cellHeight(16));
        run.streaming.setLayer("measured", new LayerSettings().contentBounds(true));
        run.streaming.setLayer("coarse", new LayerSettings().level(1));
        run.streaming.generate(
                "wild",
                plot -> IntStream.range(0, 2)
                        .mapToObj(i -> EntityRecord.named("thing " + plot.minX() + " " + plot.minZ() + " " + i)
                                .at(plot.minX() + i, 0, plot.minZ()))
                        .toList(),
                new GeneratorOptions().area(0, 0, 250, 250));
    }

    private void closeAll() {
        clients.values().forEach(Run::close);
        clients.clear();
        server.close();
    }

    private List<Entity> things() {
        return server.world.entities().findAll("thing *");
    }

    private EntityRecord thing() {
        Vector3d at = place();
        return EntityRecord.named("thing " + ++names)
                .at(at.x, at.y, at.z)
                .withKey(random.nextBoolean() ? "key " + names : null)
                .withChildren(random.nextBoolean() ? List.of(EntityRecord.named("thing " + ++names)) : List.of());
    }

    private Vector3d place() {
        return new Vector3d(random.nextInt(SIDE), random.nextInt(40), random.nextInt(SIDE));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static boolean isUnder(Entity entity, Entity top) {
        return entity != null && (entity.equals(top) || isUnder(entity.parent(), top));
    }
}
