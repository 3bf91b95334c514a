package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** What the other process of {@link SmallHeapTest} does. */
final class LargeErrands {
    private static final Path WORLD = Path.of("large.world");

    private final Vicinity world = new Vicinity(Rig.ASSETS);
    private final Streaming streaming = world.streaming();
    private final boolean full;

    private LargeErrands(boolean full) {
        this.full = full;
    }

    public static void main(String[] arguments) throws IOException {
        LargeErrands errands = new LargeErrands(arguments[0].endsWith(" full"));
        switch (arguments[0].replace(" full", "")) {
            case "cells" -> errands.bakeCellsOfOneEntity();
            case "scattered" -> errands.bakeScattered();
            case "handles" -> errands.bakeHandles();
            case "sources" -> errands.moveManySources();
            case "flight" -> errands.noteALongFlight();
            case "touching" -> errands.touchMoreThanFits();
            default -> new Exhaustion(errands.world).run(errands.full);
        }
        errands.world.close();
        System.out.println("done");
    }

    /** The heap runs out in building an entity, and with some luck in growing the index of their names. */
    private void touchMoreThanFits() {
        int entities = full ? 1_600_000 : 200_000;
        add(entities, i -> Rig.rock("rock " + i, i % 500, i / 500 % 500));
        streaming.configure(new Settings().budget(entities));
        StreamingPoint source = streaming.addSource(new Vector3d(), Radii.of(1000));
        streaming.flush();
        long first = world.entities().find("rock 0").id();
        byte[][] ballast = new byte[full ? 800 : 100][];
        Arrays.setAll(ballast, i -> new byte[64 << 10]);

        int touched = 0;
        try {
            for (; touched < entities; touched++) {
                world.entities().byId(first + touched).isActive();
            }
        } catch (OutOfMemoryError expected) {
            Arrays.fill(ballast, null);
        }

        assertThat(touched).isBetween(1000, entities - 1);
        assertThat(world.kernel.world.rows.count()).isEqualTo(entities - touched);
        assertThat(world.kernel.world.built(first + touched)).isNull();
        source.remove();
        streaming.flush();
        assertThat(world.entities().findAll("*")).isEmpty();
    }

    private void bakeCellsOfOneEntity() {
        int cells = full ? 1_000_000 : 45_000;
        add(cells, i -> Rig.rock("rock", 64 * (i / 1000), 64 * (i % 1000)));
        assertThat(streaming.deriveProxies(new ProxyOptions()).cells()).isEqualTo(cells);
        String hash = streaming.bake(WORLD).contentHash();
        if (full) {
            streaming.save(Path.of("large.save"));
            streaming.restore(Path.of("large.save"));
            streaming.clear();
            streaming.open(WORLD);
            assertThat(streaming.bake(Path.of("again.world")).contentHash()).isEqualTo(hash);
        }
        assertThat(streaming.stats().cells()).isEqualTo(cells);
    }

    private void bakeScattered() {
        int entities = full ? 4_000_000 : 60_000;
        Random random = new Random(1);
        add(entities, i -> Rig.rock("rock", random.nextDouble(-1e6, 1e6), random.nextDouble(-1e6, 1e6)));
        assertThat(streaming.bake(WORLD).entities()).isEqualTo(entities);
    }

    private void bakeHandles() throws IOException {
        int entities = full ? 1_000_000 : 90_000;
        Path input = Path.of("people.jsonl");
        try (Writer out = Files.newBufferedWriter(input)) {
            for (int i = 0; i < entities; i++) {
                out.write("{\"name\": \"person " + i + "\", \"position\": [" + i / 1000 * 6 + ", 0, " + i % 1000 * 6
                        + "], \"attributes\": {\"friend\": {\"ref\": \"person " + (i + 1) % entities + "\"}}}\n");
            }
        }
        assertThat(new Bakery(world, WORLD).addJson(input).bake().entities()).isEqualTo(entities);
    }

    private void moveManySources() {
        List<StreamingPoint> sources = IntStream.range(0, full ? 1000 : 150)
                .mapToObj(i -> streaming.addSource(new Vector3d(1000 * i, 0, 0), Radii.NONE))
                .toList();
        for (int layer = 0; layer < 20; layer++) {
            streaming.setLayer("layer " + layer, new LayerSettings());
        }
        for (int step = 0; step < 140; step++) {
            for (int i = 0; i < sources.size(); i++) {
                sources.get(i).setPosition(new Vector3d(1000 * i, 0, step / 100.0));
            }
            streaming.step();
        }
        // Each of these lies between a source's radii, so its aim depends on the whole trail.
        for (int layer = 0; layer < 20; layer++) {
            streaming.add(
                    List.of(Rig.rock("far", 130, 0), Rig.rock("near", 0, 0)), new Filing().layer("layer " + layer));
        }
        streaming.flush();
        assertThat(world.entities().findAll("*")).hasSize(20);
    }

    /** Making the cells of so many districts would take minutes. */
    private void noteALongFlight() {
        GeneratedIds ids = new GeneratedIds(1);
        for (int district = 0; district < 2_000_000; district++) {
            ids.noteMade(new CellKey(64 * district, 0), 1);
        }
        assertThat(ids.squaresBefore(ids.first(new CellKey(64_000, 0)), 0)).contains(new CellKey(64_000, 0));
    }

    private void add(int count, IntFunction<EntityRecord> record) {
        for (int from = 0; from < count; from += 1000) {
            streaming.add(IntStream.range(from, from + 1000).mapToObj(record).toList(), Rig.vfs());
        }
    }
}
