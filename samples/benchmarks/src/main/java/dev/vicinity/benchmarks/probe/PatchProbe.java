package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.option.Radii;
import dev.vicinity.patch.PatchReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Restores a save of a thousand changed groups, into its own world and over a patch, in a small land and in a large one. */
final class PatchProbe {
    private static final int CHANGED_GROUPS = 1000;

    /** The changes lie in this many cells along each axis, around the origin. */
    private static final int CELLS_ACROSS = 10;

    private static final int REPEATS = 8;

    private PatchProbe() {}

    static Figures restores(Job job) throws IOException {
        Path folder = Files.createTempDirectory(job.folder(), "patch");
        try (Vicinity small = patched(job, job.smallLand(), folder);
                Vicinity large = patched(job, job.land(), folder);
                Vicinity same = VicinityWay.opened(job.land(), job.land().worldFile(job.folder()))) {
            Supplier<Figures> round = () -> new Figures()
                    .put("small.time", restore(small, saveOf(job.smallLand(), folder), true))
                    .put("large.time", restore(large, saveOf(job.land(), folder), true))
                    .put("same.time", restore(same, saveOf(job.land(), folder), false));
            Meters.warmUp(job.scale(), () -> {
                Figures unused = round.get();
            });
            return Figures.median(Stream.generate(round)
                    .limit((long) REPEATS * job.scale().rounds())
                    .toList());
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    /** Saves a game in the land, bakes a patch, and opens that. */
    private static Vicinity patched(Job job, Land land, Path folder) {
        Path next = folder.resolve(land.name() + ".world");
        try (Vicinity world = VicinityWay.opened(land, land.worldFile(job.folder()))) {
            changed(world, land).forEach(entity -> entity.setAttribute("health", -1));
            world.streaming().save(saveOf(land, folder));
        }
        try (Vicinity world = VicinityWay.opened(land, land.worldFile(job.folder()))) {
            List<Entity> entities = changed(world, land);
            for (int i = 0; i < entities.size(); i++) {
                Entity entity = entities.get(i);
                switch (i % 10) {
                    case 0 -> entity.destroy();
                    case 1 -> entity.setPosition(entity.position().add(Land.CELL_SIZE, 0, 0));
                    default -> entity.setAttribute("owner", "patch");
                }
            }
            world.streaming().bake(next);
        }
        return VicinityWay.opened(land, next);
    }

    private static List<Entity> changed(Vicinity world, Land land) {
        int across = Math.min(CELLS_ACROSS, land.side() - 2);
        world.streaming().addSource(new Vector3d(), new Radii((double) across * Land.CELL_SIZE, null));
        world.streaming().flush();
        return IntStream.range(0, across * across)
                .map(i -> land.cellAt(i % across - across / 2, i / across - across / 2))
                .mapToObj(land::props)
                .flatMap(props -> props.stream().limit(CHANGED_GROUPS / (CELLS_ACROSS * CELLS_ACROSS)))
                .map(prop -> requireNonNull(world.entities().find(prop.name())))
                .toList();
    }

    private static Path saveOf(Land land, Path folder) {
        return folder.resolve(land.name() + ".save");
    }

    private static double restore(Vicinity world, Path save, boolean isPatched) {
        long began = System.nanoTime();
        PatchReport report = world.streaming().restoreWithReport(save).report();
        long took = System.nanoTime() - began;
        if (isPatched != (report != null && !report.dropped().isEmpty())) {
            throw new IllegalStateException("the restore was not of the kind that was to be measured");
        }
        return (double) took;
    }
}
