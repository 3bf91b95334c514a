package dev.vicinity.internal.json;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.LastingFile;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes a sound world file as a folder of JSON, a cell at a time. */
public final class Exporter {
    private Exporter() {}

    /** Refuses a folder that is neither new, nor empty, nor an earlier export. */
    public static void checkTarget(Path folder) throws IOException {
        if (Files.isRegularFile(folder.resolve(Layout.WORLD))) {
            WorldPage.read(folder);
        } else if (Files.isDirectory(folder)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.findAny().isPresent()) {
                    throw new InputException(
                            folder + " is not empty and is not an earlier export, so it is left as it is");
                }
            }
        } else if (Files.exists(folder)) {
            throw new InputException(folder + " is a file, not a folder");
        }
    }

    /** Returns how many files of cells it wrote. */
    public static long write(LastingFile world, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        WorldPage.write(folder, world.header(), false, true);
        clear(folder);
        long files = 0;
        boolean anyGenerated = false;
        List<LayerHeader> layers = world.header().layers();
        for (int layer = 0; layer < layers.size(); layer++) {
            Path layerFolder = Files.createDirectories(
                    folder.resolve(Layout.folderOf(layers.get(layer).name())));
            LayerPage.write(layerFolder, layers.get(layer));
            for (CellKey page : world.pages(layer, Span.ALL)) {
                for (Line line : world.page(layer, page)) {
                    writeCell(
                            world,
                            layer,
                            line,
                            layerFolder.resolve(Layout.fileOf(world.header().keyText(layer, line.key()))));
                    files++;
                    anyGenerated |= line.notes().generated();
                }
            }
        }
        WorldPage.write(folder, world.header(), anyGenerated, false);
        return files;
    }

    /** Removes what an earlier export wrote for its layers, and nothing else. */
    private static void clear(Path folder) throws IOException {
        for (Path layer : Layout.entries(folder)) {
            if (Files.isDirectory(layer, LinkOption.NOFOLLOW_LINKS) && Files.exists(layer.resolve(Layout.LAYER))) {
                for (Path file : Layout.entries(layer)) {
                    if (Layout.keyOf(file) != null) {
                        Files.delete(file);
                    }
                }
                Files.delete(layer.resolve(Layout.LAYER));
                // This fails, as it should, if somebody keeps files of their own in it.
                layer.toFile().delete();
            }
        }
    }

    private static void writeCell(LastingFile world, int layer, Line line, Path file) throws IOException {
        RecordReader reader = new RecordReader();
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(line.notes().generated() ? "{\"generated\": true, \"groups\": [" : "{\"groups\": [");
            String separator = "\n";
            if (line.groups() > 0) {
                for (LogEntry group : LogEntry.split(world.require(Section.CELLS, layer, line.key()))) {
                    out.append(separator).append(JsonText.of(reader.group(group), group.ids()));
                    separator = ",\n";
                }
            }
            if (line.authoredRecords() > 0) {
                out.write("\n], \"proxy\": [");
                separator = "\n";
                for (EntityRecord record : reader.records(world.require(Section.PROXIES, layer, line.key()))) {
                    out.append(separator).append(JsonText.of(record));
                    separator = ",\n";
                }
            }
            out.write(line.suppressed() ? "\n], \"proxy\": []}\n" : "\n]}\n");
        }
    }
}
