package dev.vicinity.player.level;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetLocator;
import com.jme3.asset.AssetManager;
import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.ScriptError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds assets in the project folder, whose URI is the root path, and nowhere else. Public only for jME to make. */
public final class ProjectLocator implements AssetLocator {
    private @Nullable ProjectFolder project;

    public ProjectLocator() {}

    @Override
    public void setRootPath(String uri) {
        project = new ProjectFolder(Path.of(URI.create(uri)));
    }

    @Override
    @SuppressWarnings("rawtypes")
    public @Nullable AssetInfo locate(AssetManager manager, AssetKey key) {
        Path file;
        try {
            file = requireNonNull(project).resolve(key.getName());
        } catch (ScriptError outside) {
            return null;
        }
        if (manager instanceof WatchedRun watched) {
            watched.read(file);
        }
        return !Files.isRegularFile(file)
                ? null
                : new AssetInfo(manager, key) {
                    @Override
                    public InputStream openStream() {
                        try {
                            return new BufferedInputStream(Files.newInputStream(file));
                        } catch (IOException e) {
                            throw new AssetLoadException("cannot read " + key.getName(), e);
                        }
                    }
                };
    }
}
