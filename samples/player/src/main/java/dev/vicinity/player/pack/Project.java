package dev.vicinity.player.pack;

import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.lua.sandbox.ProjectFolder;
import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.player.game.GameManifest;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a project that may be packed. Their names are from its folder, with forward slashes. */
final class Project {
    private static final Pattern VERSION_CONTROL = Pattern.compile("(?s)(.*/)?\\.(git|hg|svn)(/.*)?");

    /** No export's {@code world.json} is larger. */
    private static final long LARGEST_PAGE = 1 << 16;

    private final ProjectFolder folder;
    private final List<Pattern> excluded;

    /** All but the hidden files, and those of packed games that were unpacked here. A map stands for its JSON files. */
    private final NavigableSet<String> listed = new TreeSet<>();

    /** The exported folders. */
    private final Set<String> maps = new HashSet<>();

    Project(Path root, List<String> exclude) throws IOException {
        folder = new ProjectFolder(root);
        excluded = exclude.stream().map(this::glob).toList();
        Files.walkFileTree(root(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                if (!path.equals(root()) && (!isListed(path) || Files.exists(path.resolve(GameManifest.FILE)))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                if (isExport(path)) {
                    maps.add(nameOf(path));
                    listed.add(nameOf(path));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && isListed(path) && !isOfAMap(nameOf(path))) {
                    listed.add(nameOf(path));
                }
                return FileVisitResult.CONTINUE;
            }

            /** As for a link in a circle. A file in there that the game names is found all the same. */
            @Override
            public FileVisitResult visitFileFailed(Path path, IOException cause) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    Path root() {
        return folder.root();
    }

    Path path(String name) {
        return root().resolve(name);
    }

    String nameOf(Path file) {
        return root().relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** The plain name of the file or the map that a game means by this; null if it would find none. */
    @Nullable
    String find(String name) {
        Path file = inside(name);
        if (file == null) {
            return null;
        }
        if (Files.isRegularFile(file)) {
            return nameOf(file);
        }
        if (isExport(file)) {
            // The walk passes over hidden folders.
            maps.add(nameOf(file));
            return nameOf(file);
        }
        Path packed = PackedFolder.worldIn(file);
        return packed == null ? null : nameOf(packed);
    }

    boolean isMap(String name) {
        return maps.contains(name);
    }

    boolean lists(String name) {
        return listed.contains(name);
    }

    boolean hasFolder(String name) {
        Path path = inside(name);
        return path != null && Files.isDirectory(path);
    }

    List<String> matching(Pattern names) {
        return listed.stream().filter(names.asMatchPredicate()).toList();
    }

    boolean excludes(String name) {
        return excluded.stream().anyMatch(glob -> glob.matcher(name).matches());
    }

    /** Whether it is a save, an earlier release, part of a repository or a packed game, whoever asks for it. */
    boolean neverPacks(String name) {
        return VERSION_CONTROL.matcher(name).matches()
                || (name.contains(BakedMaps.RELEASED + "/") && name.endsWith(PackedFolder.WORLD))
                || FileKind.of(path(name)) == FileKind.SAVE
                || name.matches("(?s).*\\.save|(.*/)?vicinity-tmp-.*\\.db")
                || (Kind.of(name) == Kind.UNKNOWN && GameZip.isOne(path(name)));
    }

    /** A name in which {@code *} stands for part of one file's or folder's, and {@code **} for anything. A folder means all in it. */
    Pattern glob(String given) {
        String name = given.replace(File.separatorChar, '/');
        if (name.startsWith(root().toString().replace(File.separatorChar, '/') + "/")) {
            name = name.substring(root().toString().length() + 1);
        }
        name = name.replaceAll("^(\\./)+|/+$", "");
        String pattern = Pattern.quote(name)
                .replace("**/", "\\E(.{0,}/)?\\Q")
                .replace("**", "\\E.{0,}\\Q")
                .replace("*", "\\E[^/]*\\Q");
        return Pattern.compile(name.equals(".") ? ".*" : pattern + "(/.*)?", Pattern.DOTALL);
    }

    /** A game may have a {@code world.json} of its own. */
    private static boolean isExport(Path folder) {
        Path page = folder.resolve(PackedFolder.PAGE);
        try {
            return Files.isRegularFile(page)
                    && Files.size(page) < LARGEST_PAGE
                    && Files.readString(page, StandardCharsets.ISO_8859_1).contains("\"vicinity-export\"");
        } catch (IOException unreadable) {
            return false;
        }
    }

    private boolean isOfAMap(String name) {
        return Kind.of(name) == Kind.JSON && maps.stream().anyMatch(map -> name.startsWith(map + "/"));
    }

    private boolean isListed(Path path) {
        return !String.valueOf(path.getFileName()).startsWith(".")
                && (!Files.isSymbolicLink(path) || inside(nameOf(path)) != null);
    }

    private @Nullable Path inside(String name) {
        try {
            return folder.resolve(name);
        } catch (ScriptError outside) {
            return null;
        }
    }
}
