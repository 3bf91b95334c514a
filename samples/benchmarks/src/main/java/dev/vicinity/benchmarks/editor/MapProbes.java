package dev.vicinity.benchmarks.editor;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.document.FileStamp;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.index.Partition;
import dev.vicinity.editor.internal.index.Search;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Inquiries;
import dev.vicinity.info.CellEvent;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** What the size of a map costs the editor. */
public final class MapProbes {
    /** Ten thousand entities, which is more than the first view holds. */
    public static final Land SMALL = new Land(Mix.PLAIN, 100, false);

    private static final double METRES_PER_FRAME = 100 * Way.FRAME_SECONDS;

    private MapProbes() {}

    /** Opens a map that has no index, flies about until that is made, and then has the partition worked out. */
    public static Figures indexing(Land land, Path folder) throws IOException {
        MapFolder map = MapFolder.of(land, folder);
        Folders.delete(map.own());
        Figures figures = new Figures();
        long began = System.nanoTime();
        LongSupplier cpu = Meters.cpuFromNow();
        try (Sitting sitting = new Sitting(map)) {
            Editor editor = sitting.editor;
            DoubleList frames = new DoubleArrayList();
            double radius = 0.7 * land.halfWidth();
            do {
                double angle = frames.size() * METRES_PER_FRAME / radius;
                Vector3d place = new Vector3d(radius * Math.cos(angle), 30, radius * Math.sin(angle));
                frames.add((double) sitting.frame(() -> editor.viewer.moveTo(place)));
            } while (!editor.map.index.awaitComplete(0));
            figures.put("open", (double) sitting.nanosToOpen)
                    .put("clock", (double) (System.nanoTime() - began))
                    .put("cpu", (double) cpu.getAsLong())
                    .put("metres", frames.size() * METRES_PER_FRAME);
            frames.sort(null);
            figures.put("frame", frames.getDouble(frames.size() * 99 / 100))
                    .put("survey", survey(sitting, land))
                    .put("heap", (double) Meters.retained().heap());
        }
        return figures.put("bytes", (double) Files.size(map.own().resolve("index.db")));
    }

    public static Figures openings(Land land, Scale scale, Path folder) throws IOException {
        MapFolder small = MapFolder.of(SMALL, folder);
        MapFolder large = MapFolder.of(land, folder);
        Sitting.indexed(small).close();
        Sitting.indexed(large).close();
        Meters.warmUp(scale, () -> open(small));
        return Figures.median(Stream.generate(
                        () -> new Figures().putAll("small.", open(small)).putAll("large.", open(large)))
                .limit((long) scale.rounds() * scale.rounds())
                .toList());
    }

    public static Figures saves(Land land, Scale scale, Path folder) throws IOException {
        MapFolder small = MapFolder.of(SMALL, folder);
        MapFolder large = MapFolder.of(land, folder);
        try (Sitting inSmall = Sitting.indexed(small);
                Sitting inLarge = Sitting.indexed(large)) {
            Map<String, Long> before = stamps(inLarge);
            // Each round waits for the disk, so a warm-up by CPU would take minutes.
            Figures figures = Figures.median(Stream.generate(() -> new Figures()
                            .put("small.save", saveThereAndBack(inSmall, small))
                            .put("large.save", saveThereAndBack(inLarge, large)))
                    .limit(10L * scale.rounds())
                    .toList());
            Map<String, Long> after = stamps(inLarge);
            return figures.put("files", after.size()).put("written", (double)
                    Stream.concat(before.keySet().stream(), after.keySet().stream())
                            .filter(file -> !Objects.equals(before.get(file), after.get(file)))
                            .distinct()
                            .count());
        }
    }

    public static Figures searches(Land land, Scale scale, Path folder) throws IOException {
        MapFolder map = MapFolder.of(land, folder);
        Random random = new Random(1);
        Supplier<MapFolder.Entry> house = () -> map.houseIn(random.nextInt(land.cells()));
        try (Sitting sitting = Sitting.indexed(map)) {
            return Figures.median(Stream.generate(() -> new Figures()
                            .putAll("name.", search(sitting, house.get().name()))
                            .putAll("key.", search(sitting, house.get().key()))
                            .putAll("part.", search(sitting, house.get().key().substring("deed-".length())))
                            .putAll("shared.", search(sitting, MapFolder.SHARED_NAME))
                            .putAll("begun.", search(sitting, "hous")))
                    .limit(2L * scale.rounds())
                    .toList());
        }
    }

    private static double survey(Sitting sitting, Land land) {
        double half = land.halfWidth() + Land.CELL_SIZE;
        Partition.Request whole =
                new Partition.Request(0, null, new CellEvent.Square(-half, -half, half, half), 2000, 64_000_000);
        Inquiries inquiries = sitting.editor.inquiries;
        long began = System.nanoTime();
        while (inquiries.partition(whole) == null && inquiries.isSurveying()) {
            sitting.frame(() -> {});
        }
        long nanos = System.nanoTime() - began;
        Partition partition = inquiries.partition(whole);
        if (partition == null || partition.entities() != land.entities()) {
            throw new IllegalStateException("the partition does not have the map's " + land.entities() + " entities");
        }
        return (double) nanos;
    }

    private static Figures open(MapFolder map) {
        try (Sitting sitting = new Sitting(map)) {
            return new Figures().put("open", (double) sitting.nanosToOpen).put("standing", (double) sitting.standing());
        }
    }

    /** Returns the mean of the two saves, which leave the house where it was. */
    private static double saveThereAndBack(Sitting sitting, MapFolder map) {
        List<Long> house = List.of(map.houseIn(map.land().cellAt(0, 0)).id());
        Editor editor = sitting.editor;
        long nanos = 0;
        for (int way : List.of(1, -1)) {
            sitting.frame(() ->
                    editor.run(new Arranging.Rearrange(house, new Motion.Move(new Vector3d(way, 0, 0), false))));
            long began = System.nanoTime();
            if (editor.map.document.unsavedCount() != 1 || !editor.saving.save()) {
                throw new IllegalStateException("the house was not moved and saved");
            }
            nanos += System.nanoTime() - began;
        }
        return nanos / 2.0;
    }

    /** Of all the files that git would see. */
    private static Map<String, Long> stamps(Sitting sitting) throws IOException {
        Path folder = sitting.editor.map.document.folder;
        Path own = ExportFolder.ownFolder(folder);
        try (Stream<Path> files =
                Files.find(folder, Integer.MAX_VALUE, (file, about) -> !about.isDirectory() && !file.startsWith(own))) {
            return files.collect(Collectors.toMap(Path::toString, FileStamp::of));
        }
    }

    /** The frames up to the one that has the first result, and the most CPU of any until the search is over. */
    private static Figures search(Sitting sitting, String text) {
        Editor editor = sitting.editor;
        Search[] search = new Search[1];
        int frames = 0;
        long longest = 0;
        boolean[] hasResults = {false};
        for (boolean isDone = false; !isDone; ) {
            isDone = search[0] != null && search[0].isDone();
            frames += hasResults[0] ? 0 : 1;
            longest = Math.max(longest, sitting.frame(() -> {
                search[0] = requireNonNull(editor.inquiries.search(text, editor.viewer.position()));
                hasResults[0] |= !search[0].hits().isEmpty();
            }));
        }
        if (!hasResults[0]) {
            throw new IllegalStateException(text + " was not found");
        }
        return new Figures().put("frames", frames).put("longest", (double) longest);
    }
}
