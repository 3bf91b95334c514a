package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Finds entities that are away by their keys, in a small land and in a large one where every root has a key. */
final class KeyProbe {
    private static final int LOOK_UPS = 200;

    private KeyProbe() {}

    static Figures lookUps(Job job) {
        SplittableRandom random = new SplittableRandom(1);
        try (Vicinity small = keyed(job.smallLand(), job.folder());
                Vicinity large = keyed(job.land(), job.folder())) {
            return Figures.median(Meters.shortRounds(
                    job.scale(),
                    () -> new Figures()
                            .put("small.time", lookUp(small, job.smallLand(), random))
                            .put("large.time", lookUp(large, job.land(), random))));
        }
    }

    private static Vicinity keyed(Land land, Path folder) {
        Path file = folder.resolve(land.name() + "-keyed.world");
        if (!Files.exists(file)) {
            bake(land, folder, file);
        }
        return VicinityWay.opened(land, file);
    }

    private static void bake(Land land, Path folder, Path file) {
        try (Vicinity world = VicinityWay.emptyWorld()) {
            world.streaming()
                    .configure(new Settings()
                            .cellSize(Land.CELL_SIZE)
                            .store(Store.VFS)
                            .directory(folder));
            for (int cell = 0; cell < land.cells(); cell++) {
                world.streaming()
                        .add(land.records(cell).stream()
                                .map(record -> record.withKey(record.name()))
                                .toList());
            }
            world.streaming().bake(file);
        }
    }

    /** The time of one, by the clock. */
    private static double lookUp(Vicinity world, Land land, SplittableRandom random) {
        List<String> keys = random.ints(0, land.cells())
                .distinct()
                .limit(Math.min(LOOK_UPS, land.cells()))
                .mapToObj(cell -> land.props(cell)
                        .get(random.nextInt(Land.ROOTS_PER_CELL))
                        .name())
                .toList();
        long began = System.nanoTime();
        keys.forEach(key -> requireNonNull(world.entities().byKey(key), key));
        double time = (double) (System.nanoTime() - began) / keys.size();
        // The cells of recent look-ups are kept for a while, and would soon be all of the small land.
        world.step(60);
        world.step(60);
        return time;
    }
}
