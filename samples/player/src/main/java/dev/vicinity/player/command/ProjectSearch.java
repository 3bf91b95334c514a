package dev.vicinity.player.command;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.info.WorldArt.Problem;
import dev.vicinity.player.level.ProjectLocator;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds assets in one of several folders that may be the project's: the first to hold a file that is asked for. */
final class ProjectSearch extends DesktopAssetManager {
    private final List<Path> candidates;
    private @Nullable Path found;

    ProjectSearch(List<Path> candidates) {
        super(true);
        this.candidates = candidates;
    }

    @Override
    public @Nullable AssetInfo locateAsset(AssetKey<?> key) {
        if (found == null) {
            candidates.stream().filter(folder -> holds(folder, key)).findFirst().ifPresent(folder -> {
                found = folder;
                registerLocator(folder.toUri().toString(), ProjectLocator.class);
            });
        }
        return super.locateAsset(key);
    }

    @Override
    public <T> T loadAsset(AssetKey<T> key) {
        locateAsset(key);
        return super.loadAsset(key);
    }

    /** Null if none shows any sign of being a project: some of the art, a folder in which that belongs, or a script. */
    @Nullable
    Path project(List<Problem> missing) {
        return found != null
                ? found
                : candidates.stream()
                        .filter(folder -> holdsAScript(folder)
                                || missing.stream().anyMatch(file -> holdsTheFolderOf(folder, file.name())))
                        .findFirst()
                        .orElse(null);
    }

    private boolean holds(Path folder, AssetKey<?> key) {
        ProjectLocator locator = new ProjectLocator();
        locator.setRootPath(folder.toUri().toString());
        return locator.locate(this, key) != null;
    }

    private static boolean holdsTheFolderOf(Path folder, String name) {
        try {
            int slash = name.lastIndexOf('/');
            return slash > 0 && Files.isDirectory(folder.resolve(name.substring(0, slash)));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static boolean holdsAScript(Path folder) {
        try (DirectoryStream<Path> scripts = Files.newDirectoryStream(folder, "*.lua")) {
            return scripts.iterator().hasNext();
        } catch (IOException e) {
            return false;
        }
    }
}
