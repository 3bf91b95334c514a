package dev.vicinity.benchmarks.probe;

import dev.vicinity.Streaming;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a straight flight over an endless, generated world leaves behind. */
final class GeneratorProbe {
    private static final double METRES_PER_LEG = 6_250;
    private static final String LAYER = "woods";

    private GeneratorProbe() {}

    static Figures endless(Job job) throws IOException {
        double metres = METRES_PER_LEG * job.scale().legs();
        // The first flight loads the classes and the model, which would count as the second's.
        fly(job, metres / 100, "first", new Figures());
        return fly(job, metres, "long", fly(job, metres / 10, "short", new Figures()));
    }

    private static Figures fly(Job job, double metres, String name, Figures into) throws IOException {
        // Held in a list, since a local variable could keep a closed world alive.
        List<VicinityWay> way = new ArrayList<>(List.of(new VicinityWay(VicinityWay.emptyWorld(), Flight.LOAD_RADIUS)));
        Path folder = Files.createTempDirectory(job.folder(), "endless");
        plant(way.get(0).world().streaming(), folder);
        way.get(0).world().origin().followFirstSource();
        // Each flight ends at the same place in a cell, so that as much stands.
        double end = Land.CELL_SIZE * Math.ceil(metres / Land.CELL_SIZE);
        for (int frame = 0; frame * Flight.METRES_PER_FRAME < end; frame++) {
            way.get(0).step(frame * Flight.METRES_PER_FRAME, 20);
        }
        Meters.Memory held = Meters.retained();
        takeStock(way.get(0).world().streaming(), folder, name, into);
        way.remove(0).close();
        return into.put(name + "Heap", (double) (held.heap() - Meters.retained().heap()))
                .put(name + "Km", metres / 1e3);
    }

    private static void plant(Streaming streaming, Path folder) {
        streaming.configure(new Settings().store(Store.VFS).directory(folder));
        double density = (double) Land.ROOTS_PER_CELL / (Land.CELL_SIZE * Land.CELL_SIZE);
        EntityRecord tree = EntityRecord.named("tree").withModel(Prop.modelName(1));
        streaming.scatter(LAYER, new Scatter(tree, density), new GeneratorOptions());
    }

    /** With the layer off, all that the stats still count is stored. */
    private static void takeStock(Streaming streaming, Path folder, String name, Figures into) throws IOException {
        streaming.setLayer(LAYER, new LayerSettings().enabled(false));
        streaming.flush();
        try (Stream<Path> files = Files.list(folder)) {
            into.put(name + "Files", (double) files.count());
        }
        Path save = folder.resolve("slot.save");
        streaming.save(save);
        into.put(name + "Save", (double) Files.size(save))
                .put(name + "Stored", (double) streaming.stats().bytesStored())
                .put(name + "Raised", (double) streaming.stats().spawned());
    }
}
