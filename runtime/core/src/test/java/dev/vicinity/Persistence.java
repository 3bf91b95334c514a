package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.Location;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.Radii;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** The simulation's bakes, saves and restores. Each file is also read by another run, and compared with what is expected. */
final class Persistence {
    private final Rig rig;
    private final Gameplay game;
    private final Expected expected;
    private final Random random;
    private final Path folder;
    private Path world;
    private List<Expected.Thing> saved;
    private int bakes;

    Persistence(Rig rig, Gameplay game, Random random, Path folder) {
        this.rig = rig;
        this.game = game;
        this.expected = game.expected;
        this.random = random;
        this.folder = folder;
    }

    void act() {
        game.noticeDetached();
        int choice = random.nextInt(5);
        try {
            if (choice == 0) {
                bakeAndOpen();
            } else if (choice <= 2 || saved == null) {
                save();
            } else {
                restore();
            }
        } catch (StoreException unreadable) {
            assertThat(unreadable).hasMessageContaining("bad sector");
        }
    }

    void bakeAndOpen() {
        Path file = folder.resolve(bakes++ + ".world");
        List<Expected.Thing> baked = expected.things.stream()
                .filter(thing -> thing.top().layer != null)
                .toList();
        assertThat(rig.streaming.bake(file).entities()).isEqualTo(baked.size());
        Map<String, Long> ids = readInAnotherRun(streaming -> streaming.open(file), baked);
        rig.streaming.close();
        rig.streaming.clear();
        rig.streaming.open(file);
        expected.things.forEach(thing -> thing.id = ids.containsKey(thing.name)
                ? ids.get(thing.name)
                : rig.entities.find(thing.name).id());
        baked.forEach(thing -> thing.replicated = false);
        world = file;
        saved = null;
    }

    private void save() {
        List<Expected.Thing> included = expected.things.stream()
                .filter(thing -> thing.parent == null && thing.layer == null && random.nextBoolean())
                .toList();
        rig.streaming.save(
                folder.resolve("slot.save"),
                new SaveOptions().include(included.stream().map(game::handle).toList()));
        saved = Expected.copy(expected.things.stream()
                .filter(thing -> thing.top().layer != null || included.contains(thing.top()))
                .toList());
        readInAnotherRun(
                streaming -> {
                    if (world != null) {
                        streaming.open(world);
                    }
                    streaming.restore(folder.resolve("slot.save"));
                },
                saved);
    }

    private void restore() {
        // While a cell is unreadable, a restore takes any entity that was baked in it to be back there.
        rig.disk.unreadable = address -> false;
        rig.streaming.restore(folder.resolve("slot.save"));
        expected.roots().forEach(expected::destroy);
        saved.stream()
                .map(thing -> expected.byId(thing.id))
                .filter(Objects::nonNull)
                .toList()
                .forEach(expected::destroy);
        for (Expected.Thing thing : Expected.copy(saved)) {
            thing.replicated = game.handle(thing).exists() && game.handle(thing).isReplicated();
            expected.things.add(thing);
        }
    }

    /** Returns the id that each name has there. */
    private Map<String, Long> readInAnotherRun(Consumer<Streaming> read, List<Expected.Thing> things) {
        try (Rig other = new Rig()) {
            // These take ids that the saved entities had.
            List<Entity> early = Stream.generate(() -> other.entities.spawn("early"))
                    .limit(40)
                    .toList();
            read.accept(other.streaming);
            long entitiesAtOnce = other.streaming.stats().entitiesTotal();
            Gameplay.LAYERS.forEach(layer -> other.streaming.setLayer(layer, Twists.plain()));
            other.streaming.addSource(new Vector3d(), Radii.of(1e9));
            other.streaming.flush();

            assertThat(other.entities.findAll("early")).isEqualTo(early);
            assertThat(other.streaming.stats().entitiesResident()).isEqualTo(entitiesAtOnce);
            assertThat(other.streaming.stats().bytesResident())
                    .isEqualTo(other.streaming.stats().bytesStored());
            List<Entity> found = other.entities.findAll("e?*").stream()
                    .filter(entity -> !early.contains(entity))
                    .toList();
            assertThat(found.stream()
                            .map(entity -> describe(entity, other.streaming.locate(entity.id())))
                            .sorted()
                            .toList())
                    .isEqualTo(things.stream().map(this::describe).sorted().toList());
            return found.stream().collect(Collectors.toMap(Entity::name, Entity::id));
        }
    }

    private String describe(Entity entity, Location at) {
        return Arrays.asList(
                        entity.name(),
                        expected.onTheMap(entity.worldPosition()),
                        entity.attribute("mark"),
                        entity.parent() == null ? null : entity.parent().name(),
                        at == null ? null : at.layer())
                .toString();
    }

    private String describe(Expected.Thing thing) {
        return Arrays.asList(
                        thing.name,
                        expected.onTheMap(thing.worldPosition),
                        thing.mark,
                        thing.parent == null ? null : thing.parent.name,
                        thing.layer)
                .toString();
    }
}
