package dev.vicinity.benchmarks.probe;

import dev.vicinity.BakeOptions;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.info.Baked;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;

/** Bakes a changed land by turns with and without its first release as {@code previous}. */
final class RebakeProbe {
    private RebakeProbe() {}

    static Figures bakes(Job job) throws IOException {
        Land land = job.land();
        Path first = job.folder().resolve("first-release.world");
        Path second = job.folder().resolve("second-release.world");
        try (Vicinity world = VicinityWay.emptyWorld()) {
            Streaming streaming = world.streaming();
            streaming.configure(
                    new Settings().cellSize(Land.CELL_SIZE).store(Store.VFS).directory(job.folder()));
            for (int cell = 0; cell < land.cells(); cell++) {
                streaming.add(land.records(cell));
            }
            streaming.bake(first);
            streaming.clear();
            for (int cell = 0; cell < land.cells(); cell++) {
                streaming.add(patched(land.records(cell)));
            }
            List<Figures> rounds = new ArrayList<>();
            for (int round = 0; round < job.scale().rounds(); round++) {
                LongSupplier plain = Meters.cpuFromNow();
                streaming.bake(second);
                Figures figures = new Figures().put("without", (double) plain.getAsLong());
                LongSupplier matching = Meters.cpuFromNow();
                Baked baked = streaming.bake(second, new BakeOptions().previous(first));
                rounds.add(figures.put("with", (double) matching.getAsLong()));
                if (baked.removed() != land.cells() || baked.added() != land.cells()) {
                    throw new IllegalStateException("the bake matched other entities than were kept: " + baked);
                }
            }
            return Figures.median(rounds);
        } finally {
            Files.deleteIfExists(first);
            Files.deleteIfExists(second);
        }
    }

    /** One record is replaced, one moved and one changed, and the order is reversed. */
    private static List<EntityRecord> patched(List<EntityRecord> records) {
        List<EntityRecord> patched = new ArrayList<>(records);
        Transform place = records.get(1).transform();
        patched.set(0, EntityRecord.named("new").placed(records.get(0).transform()));
        patched.set(1, records.get(1).at(place.x(), place.y() + 1, place.z()));
        patched.set(2, records.get(2).withAttribute("owner", "patch"));
        Collections.reverse(patched);
        return patched;
    }
}
