package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.CellText;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One file as it is on the disk.
 *
 * @param stamp its {@link FileStamp} from just before it was read
 * @param fault why it cannot be read, in which case it has no items
 */
public record Page(
        String name,
        long stamp,
        int bytes,
        List<Item> items,
        CellText cell,
        @Nullable String fault) {
    private static final Pattern MARKER = Pattern.compile("(?m)^(<{7}|>{7})( |\\r?$)");

    /** For any thread that has a codec of its own. */
    public static Page read(Path folder, String name, Layers layers, ExportCodec codec) {
        Path file = folder.resolve(name);
        long stamp = FileStamp.of(file);
        if (stamp == FileStamp.ABSENT) {
            return new Page(name, stamp, 0, List.of(), CellText.EMPTY, null);
        }
        byte[] bytes = {};
        String fault;
        try {
            bytes = Files.readAllBytes(file);
            return of(folder, name, stamp, bytes, layers, codec);
        } catch (InputException e) {
            String text = new String(bytes, UTF_8);
            fault = hasConflict(text) ? conflictIn(file, text) : String.valueOf(e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            fault = "cannot read " + file + ": " + e;
        }
        return new Page(name, stamp, 0, List.of(), CellText.EMPTY, fault);
    }

    public @Nullable Item find(Key key) {
        return items.stream().filter(item -> item.key().equals(key)).findFirst().orElse(null);
    }

    /** The text of a file with some items. Null for one that is there only for its item, if there is none. */
    static @Nullable String textOf(String name, CellText cell, List<Item> items) {
        if (StampItem.isTheirs(name)) {
            return StampItem.textOf(items);
        }
        if (Layers.keyOf(name) == null) {
            return items.isEmpty() ? null : items.get(0).text();
        }
        return cell.with(items.stream().map(item -> ((Group) item).content()).toList());
    }

    static boolean hasConflict(String text) {
        return MARKER.matcher(text).find();
    }

    static String conflictIn(Path file, String text) {
        Matcher marker = MARKER.matcher(text);
        long line =
                marker.find() ? text.substring(0, marker.start() + 1).lines().count() : 1;
        return file + ":" + line + ": it has git’s conflict markers. Resolve them, and it is read again";
    }

    private static Page of(Path folder, String name, long stamp, byte[] bytes, Layers layers, ExportCodec codec) {
        if (StampItem.isTheirs(name)) {
            return new Page(name, stamp, bytes.length, StampItem.read(folder, name, bytes), CellText.EMPTY, null);
        }
        if (Layers.keyOf(name) == null) {
            Item whole = new WholeFile(name, new String(bytes, UTF_8).replace("\r\n", "\n"));
            return new Page(name, stamp, bytes.length, List.of(whole), CellText.EMPTY, null);
        }
        Layer layer = layers.ofCell(name);
        if (layer == null) {
            throw new InputException(
                    folder.resolve(name) + " lies beside no " + ExportFolder.LAYER + " that can be read");
        }
        CellText cell = codec.readCell(name, bytes);
        List<Item> groups = cell.groups().stream()
                .<Item>map(group -> new Group(name, requireNonNullElse(group.layer(), layer.name()), group))
                .toList();
        return new Page(name, stamp, bytes.length, groups, cell, null);
    }
}
