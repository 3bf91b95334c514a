package dev.vicinity.editor.internal.document;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Lists, copies and deletes folders of files. */
public final class Folders {
    private Folders() {}

    /** The names of the cells' files that lie in a folder, under those of some layers. */
    public static List<String> cellFiles(Path folder, Layers layers) {
        return layers.byFolder().values().stream()
                .flatMap(layer -> cellFiles(folder, layer).stream())
                .toList();
    }

    public static List<String> cellFiles(Path folder, Layer layer) {
        return Layers.namesIn(folder.resolve(layer.folder())).stream()
                .filter(name -> Layers.keyOf(name) != null)
                .map(name -> layer.folder() + "/" + name)
                .toList();
    }

    /** Leaves out hidden files. With {@code links}, a file is shared where the disk allows that, and must then only be replaced. */
    public static void copy(Path from, Path to, boolean links) throws IOException {
        Files.createDirectories(to);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(from, "[!.]*")) {
            for (Path entry : entries) {
                Path copy = to.resolve(String.valueOf(entry.getFileName()));
                if (Files.isDirectory(entry)) {
                    copy(entry, copy, links);
                } else if (!links || !link(copy, entry)) {
                    Files.copy(entry, copy);
                }
            }
        }
    }

    /** It need not be there. */
    public static void delete(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            }
        }
        Files.deleteIfExists(folder);
    }

    /** Returns whether the disk has given the file that second name. */
    static boolean link(Path link, Path file) {
        try {
            Files.createLink(link, file.toRealPath());
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
