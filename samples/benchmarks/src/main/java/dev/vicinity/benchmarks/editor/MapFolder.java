package dev.vicinity.benchmarks.editor;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.Records;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Prop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A land as the folder of an export. Its trees all have one name. Each rock and house has a number that is nowhere else, and each
 * house such a key. Neither follows its place, so no search gains by the order of the files.
 */
record MapFolder(Land land, Path path) {
    static final String SHARED_NAME = "tree";

    private static final int HOUSE = Prop.MODELS.indexOf("house");
    private static final int MOST_CELLS_ACROSS = 1024;

    /** One entity. Its key is empty if it has none. */
    record Entry(long id, String name, String key, Prop prop) {}

    /** Writes it, unless it is there. */
    static MapFolder of(Land land, Path folder) throws IOException {
        MapFolder map = new MapFolder(land, folder.resolve(land.name() + "-map").resolve("map"));
        if (!Files.exists(map.path.resolve(ExportFolder.WORLD))) {
            for (int cell = 0; cell < land.cells(); cell++) {
                writeCell(
                        map.path,
                        land.column(cell) + ":" + land.row(cell),
                        map.entries(cell).stream().map(MapFolder::line).toList());
            }
            writeSettings(map.path);
        }
        return map;
    }

    static void writeCell(Path map, String key, List<String> lines) throws IOException {
        Path layer = Files.createDirectories(map.resolve("default"));
        Files.writeString(
                layer.resolve(ExportFolder.fileOf(key)), "{\"groups\": [\n" + String.join(",\n\n", lines) + "\n]}\n");
    }

    /** Comes last, so that a folder which has them is complete. */
    static void writeSettings(Path map) throws IOException {
        Files.writeString(map.resolve("default").resolve(ExportFolder.LAYER), ExportFolder.newLayer("default"));
        Files.writeString(
                map.resolve(ExportFolder.WORLD),
                "{\"format\": \"vicinity-export\", \"version\": 3, \"cellSize\": " + Land.CELL_SIZE + "}\n");
    }

    List<Entry> entries(int cell) {
        long serial = Land.ROOTS_PER_CELL
                * ((land.row(cell) + MOST_CELLS_ACROSS / 2L) * MOST_CELLS_ACROSS
                        + land.column(cell)
                        + MOST_CELLS_ACROSS / 2);
        List<Entry> entries = new ArrayList<>();
        for (Prop prop : land.props(cell)) {
            String kind = Prop.MODELS.get(prop.model());
            // An odd factor gives each serial a number of its own.
            int scattered = (int) (serial * 0x9e3779b1L);
            entries.add(new Entry(
                    Records.FIRST_ID + serial++,
                    kind.equals(SHARED_NAME) ? kind : kind + " " + (scattered & ((1 << 27) - 1)),
                    prop.model() == HOUSE ? "deed-" + HexFormat.of().toHexDigits(scattered) : "",
                    prop));
        }
        return entries;
    }

    Entry houseIn(int cell) {
        return entries(cell).stream()
                .filter(entry -> entry.prop().model() == HOUSE)
                .findFirst()
                .orElseThrow();
    }

    /** The folder of the editor's own files. */
    Path own() throws IOException {
        return ExportFolder.ownFolder(path).resolve("editor");
    }

    private static String line(Entry entry) {
        Prop prop = entry.prop();
        double halfTurn = Math.toRadians(Math.rint(prop.yawDegrees())) / 2;
        return "{\"id\":" + entry.id() + (entry.key().isEmpty() ? "" : ",\"key\":\"" + entry.key() + "\"")
                + ",\"name\":\"" + entry.name() + "\","
                + "\"position\":[" + rounded(prop.x()) + "," + rounded(prop.y()) + "," + rounded(prop.z())
                + "],\"rotation\":[0," + Math.sin(halfTurn) + ",0," + Math.cos(halfTurn) + "],\"scale\":"
                + rounded(prop.scale()) + ",\"components\":{\"Model\":{\"model\":\"" + Prop.modelName(prop.model())
                + "\"}},\"attributes\":{\"health\":" + prop.health() + ",\"owner\":\"" + prop.owner() + "\"}}";
    }

    private static double rounded(double metres) {
        return Math.rint(100 * metres) / 100;
    }
}
