package dev.vicinity;

import dev.vicinity.authoring.text.LayerText;
import dev.vicinity.authoring.text.WorldText;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.json.SettingsCodec;
import dev.vicinity.internal.json.StampFiles;
import dev.vicinity.internal.store.Sqlite;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of an {@linkplain WorldFile#export export}, for a tool that edits them one at a time. Any thread may use it. */
public final class ExportFolder {
    /** The file with the size of its cells. */
    public static final String WORLD = SettingsCodec.WORLD;

    /** The file that makes a folder a layer's. */
    public static final String LAYER = SettingsCodec.LAYER;

    /** While this file is there, a change of several files is under way, and a bake refuses the folder. */
    public static final String SAVING = SettingsCodec.SAVING;

    /** The folder of the stamps. */
    public static final String STAMPS = StampFiles.FOLDER;

    private ExportFolder() {}

    /** Reads the {@link #WORLD} in a folder. */
    public static WorldText readWorld(Path folder) {
        return SettingsCodec.readWorld(folder);
    }

    /** Reads the {@link #LAYER} in a layer's folder. */
    public static LayerText readLayer(Path folder) {
        return SettingsCodec.readLayer(folder);
    }

    /** The text of the {@link #LAYER} of a layer with no settings. */
    public static String newLayer(String name) {
        return SettingsCodec.page(Table.of("name", name, "enabled", true));
    }

    /** The name of a layer's folder. */
    public static String folderOf(String layer) {
        return SettingsCodec.folderOf(layer);
    }

    /** The name of a cell's file. */
    public static String fileOf(String key) {
        return SettingsCodec.fileOf(key);
    }

    /** The path in an export of the file that a stamp belongs in. */
    public static String fileOf(Stamp stamp) {
        return StampFiles.fileOf(stamp);
    }

    /** The key of the cell that a file holds, or null if it is no cell's. */
    public static @Nullable String keyOf(Path file) {
        return SettingsCodec.keyOf(file);
    }

    /** The stamps in a file's bytes. */
    public static List<StoredStamp> readStamps(Path file, byte[] bytes) {
        return StampFiles.parse(file.toString(), bytes);
    }

    /** The text of a file with these stamps. */
    public static String writeStamps(Collection<StoredStamp> stamps) {
        return StampFiles.text(stamps);
    }

    /** The text of a {@link #WORLD}, as an export with stamps or with none has it. */
    public static String withStampsDeclared(String world, boolean hasStamps) {
        return StampFiles.declaredIn(world, hasStamps);
    }

    /** Whether the file of an emptied cell stays, as it must where git merges the folder. */
    public static boolean keepsEmptiedFiles(Path folder) throws IOException {
        return SettingsCodec.keepsEmptiedFiles(folder);
    }

    /** Makes the folder in which tools keep files of their own, and which git ignores. */
    public static Path ownFolder(Path folder) throws IOException {
        Path own = folder.resolve(SettingsCodec.OWN);
        if (!Files.exists(own.resolve(".gitignore"))) {
            Replacement.write(own.resolve(".gitignore"), "*\n");
        }
        return own;
    }

    /** Writes a file whole or not at all, and makes its folder if need be. */
    public static void replace(Path file, byte[] content) throws IOException {
        // A layer's folder may have a hundred thousand files, so the draft is made in the export's own.
        Path export = file.toAbsolutePath().getParent();
        while (export != null && !Files.exists(export.resolve(WORLD))) {
            export = export.getParent();
        }
        Replacement.write(file, content, export == null ? null : export.resolve(SettingsCodec.OWN));
    }

    /** Opens or makes a SQLite database, for a tool's own files. */
    public static Connection openDatabase(Path file) throws SQLException {
        return Sqlite.openShared(file);
    }
}
