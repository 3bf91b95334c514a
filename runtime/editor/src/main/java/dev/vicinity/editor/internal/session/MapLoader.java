package dev.vicinity.editor.internal.session;

import static java.util.Objects.requireNonNullElse;

import com.jme3.asset.AssetManager;
import dev.vicinity.Authoring;
import dev.vicinity.ExportFolder;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.info.Config;
import dev.vicinity.option.Settings;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives a level the map in place of the world that it opens. Make it before the level's script runs, and call {@link #edit}
 * afterwards.
 */
public final class MapLoader implements Authoring.Feed, AutoCloseable {
    /** Chooses the folder, which may be missing. */
    public interface Chooser {
        /** {@code opened} is what the level opens, or null if it opens nothing. */
        Path mapFor(@Nullable Path opened) throws IOException;
    }

    private final Vicinity world;
    private final AssetManager assets;
    private final Path project;
    private final Chooser chooser;
    private final Authoring authoring;
    private @Nullable Path opened;
    private @Nullable OpenMap map;

    public MapLoader(Vicinity world, AssetManager assets, Path project, Chooser chooser) {
        this.world = world;
        this.assets = assets;
        this.project = project;
        this.chooser = chooser;
        authoring = new Authoring(world, this);
    }

    /** What the level has opened, or null. */
    public @Nullable Path opened() {
        return opened;
    }

    /** The camera starts behind a place, unless the map remembers where it was. */
    public Editor edit(Transform start) throws IOException {
        boolean wasRead = map != null;
        OpenMap open = open();
        if (wasRead) {
            // The script may have changed the map's entities, and may have defined types since they were read.
            open.document.reload();
        }
        Editor editor = new Editor(open, assets, start);
        editor.saving.recover();
        return editor;
    }

    @Override
    public void opened(Path path) {
        opened = opened == null ? path : opened;
        try {
            open();
        } catch (IOException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void keySought(String key) {
        if (map != null) {
            Group holder = map.document.withKey(key);
            if (holder == null) {
                map.index.awaitFirstLook();
                holder = map.document.withKey(key);
            }
            if (holder != null) {
                map.stage.feed(holder.file(), false);
            }
        }
    }

    @Override
    public void beforeStep(boolean waits) {
        if (map != null && !map.isBusy) {
            map.stage.step(waits);
        }
    }

    @Override
    public boolean hasWork() {
        return map != null && !map.isBusy && map.stage.hasWork();
    }

    /** Work that is not saved stays in the journal. */
    @Override
    public void close() {
        if (map != null) {
            map.close();
            map = null;
        }
    }

    private OpenMap open() throws IOException {
        if (map == null) {
            Path folder = chooser.mapFor(opened).toAbsolutePath();
            if (!Files.exists(folder.resolve(ExportFolder.WORLD))) {
                create(folder);
            }
            map = OpenMap.of(world, authoring, project, folder);
        }
        return map;
    }

    /** A new map has what the level's world file has, or else nothing. */
    private void create(Path folder) throws IOException {
        if (Files.isRegularFile(folder) || Layers.namesIn(folder).stream().anyMatch(name -> !name.startsWith("."))) {
            throw new InputException(folder + " has no " + ExportFolder.WORLD
                    + ", so it is no map, and is left as it is. Put that file back, or choose an empty folder");
        }
        // An export takes a folder with other hidden files only if it has this.
        ExportFolder.ownFolder(folder);
        if (opened != null && Files.isRegularFile(opened)) {
            export(opened, folder);
            return;
        }
        Path scratch = Files.createTempDirectory("vicinity-map-");
        try (Vicinity empty = new Vicinity(assets)) {
            Config level = world.streaming().config();
            Config.Wrap wrap = requireNonNullElse(level.wrap(), new Config.Wrap(0, 0));
            empty.streaming()
                    .configure(new Settings()
                            .cellSize(level.cellSize())
                            .gridOrigin(
                                    level.gridOrigin().x(), level.gridOrigin().z())
                            .wrap(wrap.x(), wrap.z()));
            empty.streaming().bake(scratch.resolve("empty.world"));
            export(scratch.resolve("empty.world"), folder);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static void export(Path worldFile, Path folder) throws IOException {
        try (WorldFile file = new WorldFile(worldFile)) {
            file.export(folder, true);
        }
    }
}
