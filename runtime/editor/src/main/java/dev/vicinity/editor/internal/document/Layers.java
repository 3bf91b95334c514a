package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.authoring.text.LayerText;
import dev.vicinity.authoring.text.WorldText;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a folder at one moment: its cells and its layers. It never changes, so any thread may use it.
 *
 * @param faults what is wrong with its files, by their names
 */
public record Layers(WorldText world, Map<String, Layer> byFolder, Map<String, String> faults) {
    /** From the start of a conflict's first side, and from the end of that to the end of the conflict. */
    private static final Pattern THEIR_SIDE =
            Pattern.compile("(?ms)^<{7}[^\\n]*\\n|^(?:\\|{7}|={7}).*?^>{7}[^\\n]*\\n?");

    /** A folder whose cells cannot be known is refused. A layer that cannot be read is left out. */
    public static Layers read(Path folder) throws IOException {
        Map<String, String> faults = new TreeMap<>();
        WorldText world = despiteConflict(folder, ExportFolder.WORLD, faults, ExportFolder::readWorld);
        Map<String, Layer> layers = new TreeMap<>();
        for (String name : namesIn(folder)) {
            String file = name + "/" + ExportFolder.LAYER;
            try {
                if (!name.startsWith(".") && Files.exists(folder.resolve(file))) {
                    LayerText layer = despiteConflict(folder, file, faults, ExportFolder::readLayer);
                    layers.put(name, new Layer(layer, name, layer.cellsIn(world.cells())));
                }
            } catch (InputException e) {
                faults.put(file, String.valueOf(e.getMessage()));
            }
        }
        return new Layers(world, layers, faults);
    }

    /** Empty for a folder that is not there. */
    public static List<String> namesIn(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Arrays.asList(names);
    }

    public Set<String> names() {
        return byFolder.values().stream().map(Layer::name).collect(Collectors.toSet());
    }

    /** One that the folder lacks has no settings. */
    public Layer named(String name) {
        return byFolder.values().stream()
                .filter(layer -> layer.name().equals(name))
                .findFirst()
                .orElseGet(() -> new Layer(
                        new LayerText(name, new LayerSettings(), null), ExportFolder.folderOf(name), world.cells()));
    }

    /** The layer of a cell's file. Null for any other file. */
    public @Nullable Layer ofCell(String file) {
        int slash = file.indexOf('/');
        return slash < 0 || keyOf(file) == null ? null : byFolder.get(file.substring(0, slash));
    }

    public static @Nullable String keyOf(String file) {
        return ExportFolder.keyOf(Path.of(file));
    }

    /** The cell that a file is named for, which must be one. */
    public static Cells.Index indexOf(String file) {
        return Cells.parse(requireNonNull(keyOf(file)));
    }

    /** The folder in which a file lies. */
    static String folderOf(String file) {
        return file.substring(0, Math.max(0, file.indexOf('/')));
    }

    Layers with(String newLayer) {
        Map<String, Layer> more = new TreeMap<>(byFolder);
        more.putIfAbsent(named(newLayer).folder(), named(newLayer));
        return new Layers(world, more, faults);
    }

    /** Settings with git's markers in them are read as this branch had them, so that the rest of the map opens. */
    private static <T> T despiteConflict(Path folder, String name, Map<String, String> faults, Function<Path, T> read)
            throws IOException {
        Path file = folder.resolve(name);
        try {
            return read.apply(requireNonNull(file.getParent()));
        } catch (InputException e) {
            String text = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
            if (!Page.hasConflict(text)) {
                throw e;
            }
            faults.put(name, Page.conflictIn(file, text));
            Path ours = Files.createTempDirectory("vicinity-ours-").resolve(String.valueOf(file.getFileName()));
            try {
                Files.writeString(ours, THEIR_SIDE.matcher(text).replaceAll(""));
                return read.apply(requireNonNull(ours.getParent()));
            } catch (InputException again) {
                throw new InputException(Page.conflictIn(file, text));
            } finally {
                Files.deleteIfExists(ours);
                Files.delete(requireNonNull(ours.getParent()));
            }
        }
    }
}
