package dev.vicinity.internal.json;

import dev.vicinity.authoring.text.LayerText;
import dev.vicinity.authoring.text.WorldText;
import dev.vicinity.info.Config;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The names of an export's files, and the files that hold no records, for a tool that edits it. */
public final class SettingsCodec {
    public static final String WORLD = Layout.WORLD;
    public static final String LAYER = Layout.LAYER;
    public static final String OWN = Layout.OWN;
    public static final String SAVING = Layout.SAVING;

    private SettingsCodec() {}

    public static WorldText readWorld(Path folder) {
        WorldPage page = WorldPage.read(folder);
        if (page.unfinished) {
            throw new InputException(folder + " is an export that was stopped partway: export it again");
        }
        return new WorldText(
                page.cellSize,
                new Config.GridOrigin(page.originX, page.originZ),
                new Config.Wrap(page.wrapX, page.wrapZ));
    }

    public static LayerText readLayer(Path folder) {
        LayerPage page = LayerPage.read(folder);
        return new LayerText(page.name, page.settings, page.derivation);
    }

    public static String page(Table table) {
        try {
            return JsonText.page(table);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String folderOf(String layer) {
        return Layout.folderOf(layer);
    }

    public static String fileOf(String key) {
        return Layout.fileOf(key);
    }

    public static @Nullable String keyOf(Path file) {
        return Layout.keyOf(file);
    }

    public static boolean keepsEmptiedFiles(Path folder) throws IOException {
        return Layout.isMergedByGit(folder);
    }
}
