package dev.vicinity.benchmarks.probe;

import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.J3oCells;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/** Writes a land's files. */
final class BuildProbe {
    private static final int WARM_UP_CELLS = 300;

    private BuildProbe() {}

    static Figures build(Job job) throws IOException {
        Land land = job.land();
        if (job.way() == Way.Kind.J3O) {
            return new Figures()
                    .put("bytes", (double) J3oCells.write(land, job.folder()))
                    .put("deflated", (double) J3oCells.deflatedSize(land, job.folder()));
        }
        if (land.cells() > job.scale().small() && land.farField()) {
            // Only these lands are timed.
            Land rehearsal =
                    new Land(land.mix(), Math.min(WARM_UP_CELLS, job.scale().small() / 2), true);
            Meters.warmUp(job.scale(), () -> bake(rehearsal, job.folder()));
            Files.deleteIfExists(rehearsal.worldFile(job.folder()));
        }
        return bake(land, job.folder());
    }

    private static Figures bake(Land land, Path folder) {
        try (Vicinity world = VicinityWay.emptyWorld()) {
            Streaming streaming = world.streaming();
            streaming.configure(
                    new Settings().cellSize(Land.CELL_SIZE).store(Store.VFS).directory(folder));
            Figures figures = new Figures();
            LongSupplier adding = Meters.cpuFromNow();
            for (int cell = 0; cell < land.cells(); cell++) {
                streaming.add(land.records(cell));
            }
            figures.put("add", (double) adding.getAsLong());
            LongSupplier deriving = Meters.cpuFromNow();
            if (land.farField()) {
                streaming.deriveProxies(new ProxyOptions());
            }
            figures.put("derive", (double) deriving.getAsLong());
            LongSupplier baking = Meters.cpuFromNow();
            long entities = streaming.bake(land.worldFile(folder)).entities();
            if (entities != land.entities()) {
                throw new IllegalStateException("baked " + entities + " entities of " + land.entities());
            }
            return figures.put("bake", (double) baking.getAsLong())
                    .put("bytes", (double) land.worldFile(folder).toFile().length());
        }
    }
}
