package dev.vicinity.benchmarks.probe;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Bakery;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.benchmarks.meter.Figures;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bakes and exports ten thousand copies of a prefab, and the same content written out. */
final class PrefabProbe {
    private static final int COPIES = 10_000;
    private static final int PARTS = 20;
    private static final double SIDE = 3200;

    private PrefabProbe() {}

    static Figures sizes(Job job) throws IOException {
        int copies = job.scale().fixed(COPIES);
        Path folder = Files.createTempDirectory(job.folder(), "prefabs");
        try {
            String fields = IntStream.range(1, PARTS)
                    .mapToObj(i -> "{\"name\": \"part" + i + "\", \"position\": [" + i % 5 + ", 1, " + i / 5 + "], "
                            + model("cube") + "}")
                    .collect(Collectors.joining(
                            ", ", "\"name\": \"house\", " + model("house") + ", \"children\": [", "]"));
            Files.writeString(folder.resolve("house.prefab.json"), "{" + fields + "}");
            return new Figures()
                    .putAll("copies.", sizes(folder, copies, "copies", "\"prefab\": \"house.prefab.json\""))
                    .putAll("plain.", sizes(folder, copies, "plain", fields));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static String model(String mesh) {
        return "\"components\": {\"Model\": {\"model\": \"@builtin::meshes." + mesh + "\"}}";
    }

    private static Figures sizes(Path folder, int copies, String name, String fields) throws IOException {
        // As many to a cell at any scale.
        double side = SIDE * Math.sqrt((double) copies / COPIES);
        Random random = new Random(1);
        Path input = folder.resolve(name + ".jsonl");
        try (Writer out = Files.newBufferedWriter(input)) {
            for (int i = 0; i < copies; i++) {
                out.write("{\"position\": [" + random.nextDouble(side) + ", 0, " + random.nextDouble(side)
                        + "], \"rotation\": [0, " + random.nextInt(360) + ", 0], " + fields + "}\n");
            }
        }
        Path baked = folder.resolve(name + ".world");
        try (Vicinity world = new Vicinity(new DesktopAssetManager(true))) {
            world.entities().locatePrefabs(folder::resolve);
            new Bakery(world, baked).addJson(input).bake();
        }
        try (WorldFile file = new WorldFile(baked)) {
            file.export(folder.resolve(name));
        }
        return new Figures().put("world", (double) Files.size(baked)).put("export", (double)
                bytesIn(folder.resolve(name)));
    }

    /** Without the list that an export keeps for itself, which is not committed. */
    private static long bytesIn(Path export) throws IOException {
        try (Stream<Path> files = Files.walk(export)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
