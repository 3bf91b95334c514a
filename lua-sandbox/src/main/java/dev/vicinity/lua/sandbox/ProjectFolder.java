package dev.vicinity.lua.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The one folder that scripts can reach. It may be on any file system, such as that of a jar. */
public final class ProjectFolder {
    private final Path root;
    private final FileRedirect redirect;

    public ProjectFolder(Path root) {
        this(root, FileRedirect.NONE);
    }

    public ProjectFolder(Path root, FileRedirect redirect) {
        this.root = root.toAbsolutePath().normalize();
        this.redirect = redirect;
    }

    /** Absolute and normalised. */
    public Path root() {
        return root;
    }

    /**
     * The path under {@link #root} that a script means, or the one that the host reads in its place. The file need not exist.
     *
     * @throws ScriptError if the path, or a link on it, leads out of the folder
     */
    public Path resolve(String relative) {
        return redirect.toRead(confine(relative));
    }

    /** The same for a file that is to be written. */
    public Path resolveToWrite(String relative) {
        return redirect.toWrite(confine(relative));
    }

    private Path confine(String relative) {
        try {
            Path path = root.resolve(relative).normalize();
            Path realRoot = followLinks(root);
            Path real = followLinks(path);
            if (real.startsWith(realRoot)) {
                return path.startsWith(root) ? path : root.resolve(realRoot.relativize(real));
            }
        } catch (InvalidPathException e) {
            throw new ScriptError("'" + relative + "' is not a valid path: " + e.getReason());
        } catch (IOException e) {
            throw new ScriptError("'" + relative + "' has a link or folder on it that cannot be followed");
        }
        throw new ScriptError("'" + relative + "' is outside the project folder");
    }

    /** Follows the links in the part of the path that exists. */
    private static Path followLinks(Path path) throws IOException {
        Path existing = path;
        while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        return existing == null ? path : existing.toRealPath().resolve(existing.relativize(path));
    }
}
