package dev.vicinity.editor.internal.document;

import dev.vicinity.ExportFolder;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.nio.file.Path;
import java.util.List;

/** A stamp, in the file of its square of ground. Its text is that of a file with it alone. */
public record StampItem(String file, StoredStamp stored, String text) implements Item {
    /** In the file where it belongs. */
    public static StampItem of(StoredStamp stamp) {
        return in(ExportFolder.fileOf(stamp.stamp()), stamp);
    }

    @Override
    public Key key() {
        return Key.ofStamp(stored.id());
    }

    @Override
    public String describe() {
        return describe(stored.stamp());
    }

    public static String describe(Stamp stamp) {
        return stamp instanceof Stamp.Road ? "a road" : stamp instanceof Stamp.Hole ? "a hole" : "levelled ground";
    }

    /** Whether a file is one of stamps. */
    public static boolean isTheirs(String file) {
        return file.startsWith(ExportFolder.STAMPS + "/");
    }

    public static List<String> filesIn(Path folder) {
        return Layers.namesIn(folder.resolve(ExportFolder.STAMPS)).stream()
                .filter(name -> Layers.keyOf(name) != null)
                .map(name -> ExportFolder.STAMPS + "/" + name)
                .toList();
    }

    static List<Item> read(Path folder, String file, byte[] bytes) {
        return ExportFolder.readStamps(folder.resolve(file), bytes).stream()
                .<Item>map(stamp -> in(file, stamp))
                .toList();
    }

    static String textOf(List<Item> items) {
        return ExportFolder.writeStamps(
                items.stream().map(item -> ((StampItem) item).stored()).toList());
    }

    private static StampItem in(String file, StoredStamp stamp) {
        return new StampItem(file, stamp, ExportFolder.writeStamps(List.of(stamp)));
    }
}
