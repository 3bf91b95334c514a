package dev.vicinity.player.level;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.lua.sandbox.FileRedirect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Tells the watched files what one run of a level reads and writes. It is that run's asset manager, so as to hear of its art. */
final class WatchedRun extends DesktopAssetManager implements FileRedirect {
    /** Holds what the top level writes, until it has run to its end. */
    private final Scratch scratch = new Scratch(file -> {}, null);

    private final WatchedFiles files;
    private final Set<Path> writes = new HashSet<>();

    WatchedRun(WatchedFiles files) {
        super(true);
        this.files = files;
    }

    /** A file in scratch is followed in its real place. */
    void read(Path file) {
        files.add(scratch.realPlaceOf(file));
    }

    @Override
    public Path toRead(Path file) {
        return scratch.toRead(file);
    }

    @Override
    public synchronized Path toWrite(Path file) {
        if (writes.add(file)) {
            files.writing(file);
        }
        return scratch.toWrite(file);
    }

    /** Puts what the top level has written in its real place, where all goes from now on. */
    void keepFiles() throws IOException {
        scratch.keep();
        finishWrites();
    }

    void close() {
        scratch.close();
        finishWrites();
    }

    /** Call it when no script runs. What they have written so far is no reason to run the level again. */
    synchronized void finishWrites() {
        writes.forEach(files::written);
        writes.clear();
    }
}
