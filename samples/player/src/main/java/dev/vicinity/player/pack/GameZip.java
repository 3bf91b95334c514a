package dev.vicinity.player.pack;

import static java.util.Objects.requireNonNull;

import com.jme3.system.JmeSystem;
import com.jme3.system.Platform;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.player.game.GameManifest;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.record.InputException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Writes the zip that a player unpacks. */
public final class GameZip {
    private static final String RESOURCES = "/dev/vicinity/player/";
    private static final String RUNTIME = "runtime";

    private final Platform.Os system = JmeSystem.getPlatform().getOs();
    private final GameManifest game;
    private final JavaRuntime runtime = new JavaRuntime(Path.of(System.getProperty("java.home")));
    private final Path jar = Path.of(System.getProperty("java.class.path"));

    /** Refuses at once if this Java cannot pack. */
    public GameZip(GameManifest game) {
        this.game = game;
        if (!Files.isRegularFile(jar)) {
            throw new InputException("packing needs vicinity.jar, and nothing else, as the class path");
        }
    }

    /** Whether a file is a packed game. */
    public static boolean isOne(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.stream().anyMatch(entry -> entry.getName().matches("[^/]+/" + Pattern.quote(GameManifest.FILE)));
        } catch (IOException | IllegalArgumentException notAZip) {
            return false;
        }
    }

    /** The file that a player starts, from the top of the zip. */
    public String launcher() {
        return game.name() + "/" + game.name()
                + switch (system) {
                    case Windows -> ".cmd";
                    case MacOS -> ".command";
                    default -> ".sh";
                };
    }

    /** Replaces the output whole, or not at all. */
    public void write(GameFiles files, Path output) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch(file -> {}, null)) {
            Path draft = scratch.toWrite(Path.of("game.zip"));
            Path work = Files.createDirectories(requireNonNull(draft.getParent()));
            runtime.write(work.resolve(RUNTIME));
            try (FileSystem zip = FileSystems.newFileSystem(
                    draft, Map.of("create", true, "enablePosixFileAttributes", true, "useTempFile", true))) {
                Path top = zip.getPath(game.name());
                putText(launcherText(), zip.getPath(launcher()), true);
                putText(game.text(), top.resolve(GameManifest.FILE), false);
                put(jarForThisSystem(work), top.resolve(GameManifest.JAR), false);
                for (String name : files.names()) {
                    put(files.source(name), top.resolve(GameManifest.FILES).resolve(name), false);
                }
                putAll(work.resolve(RUNTIME), top.resolve(RUNTIME));
                putNotices(top.resolve("licenses"));
            }
            Replacement.copy(draft, output);
        }
    }

    private String launcherText() throws IOException {
        if (system == Platform.Os.Windows) {
            return resource("pack/launcher.cmd").replaceAll("\r?\n", "\r\n");
        }
        return resource("pack/launcher.sh")
                .replace("\r", "")
                .replace("@PLATFORM@", system == Platform.Os.MacOS ? "-XstartOnFirstThread" : "");
    }

    /** Without the native libraries of other systems. */
    private Path jarForThisSystem(Path work) throws IOException {
        String foreign = switch (system) {
            case Windows -> ".*\\.(so|dylib|jnilib)";
            case MacOS -> ".*\\.(so|dll)";
            default -> ".*\\.(dll|dylib|jnilib)|/org/sqlite/native/(FreeBSD|Linux-Android)/.*\\.so";
        };
        Path copy = work.resolve("vicinity.jar");
        // A copy by paths would be read-only if the original is.
        try (InputStream original = Files.newInputStream(jar)) {
            Files.copy(original, copy);
        }
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            for (Path file : filesIn(zip.getPath("/"))) {
                if (file.toString().matches(foreign)) {
                    Files.delete(file);
                }
            }
        }
        return copy;
    }

    private static void putNotices(Path folder) throws IOException {
        URI notices = URI.create(requireNonNull(GameZip.class.getResource(RESOURCES + "licenses"))
                .toString());
        try (FileSystem own = notices.getScheme().equals("jar") ? FileSystems.newFileSystem(notices, Map.of()) : null) {
            putAll(own == null ? Path.of(notices) : own.getPath(RESOURCES + "licenses"), folder);
        }
        putText(
                resource("pack/java-runtime.md")
                        .replace("@VERSION@", Runtime.version().toString())
                        .replace(
                                "@VENDOR@",
                                System.getProperty("java.vendor") + ", " + System.getProperty("java.vendor.url")),
                folder.resolve("java-runtime.md"),
                false);
    }

    /** A link becomes a copy of its file. */
    private static void putAll(Path folder, Path inZip) throws IOException {
        for (Path file : filesIn(folder)) {
            String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
            put(file, inZip.resolve(name), name.startsWith("bin/") || name.matches("lib/(jspawnhelper|jexec)"));
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static void put(Path file, Path inZip, boolean executable) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            put(content, inZip, executable);
        }
    }

    private static void putText(String text, Path inZip, boolean executable) throws IOException {
        put(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), inZip, executable);
    }

    private static void put(InputStream content, Path inZip, boolean executable) throws IOException {
        makeFolder(inZip.getParent());
        Files.copy(content, inZip);
        Files.setPosixFilePermissions(inZip, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
    }

    /** Each gets a mode, or unzip would take its name to be in a code page of DOS. */
    private static void makeFolder(@Nullable Path folder) throws IOException {
        if (folder != null && Files.notExists(folder)) {
            makeFolder(folder.getParent());
            Files.setPosixFilePermissions(Files.createDirectory(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = requireNonNull(GameZip.class.getResourceAsStream(RESOURCES + name), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
