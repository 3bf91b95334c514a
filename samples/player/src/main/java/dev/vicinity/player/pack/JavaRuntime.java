package dev.vicinity.player.pack;

import com.jme3.system.JmeSystem;
import com.jme3.system.Platform;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a Java runtime for this platform out of the JDK that is running. */
public final class JavaRuntime {
    /** Those that Vicinity and its libraries use. jlink adds what they require. */
    public static final List<String> MODULES = List.of(
            "java.desktop",
            "java.logging",
            "java.management",
            "java.sql",
            // TLS finds its elliptic curves there by name.
            "jdk.crypto.ec",
            "jdk.management",
            "jdk.unsupported",
            "jdk.zipfs");

    private static final String ADVICE = "Install a whole JDK, 17 or newer, and set JAVA_HOME to its folder";

    /** A line of ldd for a library of pictures. */
    private static final Pattern PICTURE_LIBRARY = Pattern.compile("(lib(jpeg|lcms2)\\S*) => (/.*) \\(0x");

    private final Path jlink;

    /** Refuses a Java that has no jlink. */
    public JavaRuntime(Path home) {
        jlink = Stream.of("bin/jlink", "bin/jlink.exe")
                .map(home::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "packing needs jlink, which the Java in " + home + " does not have. " + ADVICE));
    }

    void write(Path folder) throws IOException, InterruptedException {
        Output linked = run(
                jlink.toString(),
                "-J-XX:TieredStopAtLevel=1",
                "--add-modules",
                String.join(",", MODULES),
                "--no-header-files",
                "--no-man-pages",
                "--output",
                folder.toString());
        if (linked.status != 0) {
            throw new IOException(jlink + " could not make a Java runtime: " + linked.text.strip() + "\n" + ADVICE
                    + ". Some systems have its jmods in a package of their own");
        }
        if (JmeSystem.getPlatform().getOs() == Platform.Os.Linux) {
            addPictureLibraries(folder);
        }
    }

    /**
     * A Linux distribution's own JDK decodes JPEG with the distribution's libraries, which others lack or number differently. The
     * runtime looks in its own folder first.
     */
    private static void addPictureLibraries(Path runtime) throws IOException, InterruptedException {
        Path lib = runtime.resolve("lib");
        String linkedTo = run(
                        "ldd",
                        lib.resolve("libjavajpeg.so").toString(),
                        lib.resolve("liblcms.so").toString())
                .text;
        for (Matcher line = PICTURE_LIBRARY.matcher(linkedTo); line.find(); ) {
            if (Files.notExists(lib.resolve(line.group(1)))) {
                Files.copy(Path.of(line.group(3)), lib.resolve(line.group(1)));
                addNotices(line.group(2), runtime.resolve("legal"));
            }
        }
    }

    /** From where Debian's family keeps them, and where the others do. */
    private static void addNotices(String library, Path legal) throws IOException {
        for (Path all : List.of(Path.of("/usr/share/doc"), Path.of("/usr/share/licenses"))) {
            if (Files.isDirectory(all)) {
                try (DirectoryStream<Path> packages = Files.newDirectoryStream(all, "{lib,}" + library + "*")) {
                    for (Path each : packages) {
                        copyNotices(each, legal.resolve(String.valueOf(each.getFileName())));
                    }
                }
            }
        }
    }

    private static void copyNotices(Path from, Path to) throws IOException {
        if (Files.isDirectory(from) && !from.toString().endsWith("-dev")) {
            try (DirectoryStream<Path> notices =
                    Files.newDirectoryStream(from, "{copyright,LICENSE*,COPYING*,README.ijg}")) {
                for (Path notice : notices) {
                    Files.copy(
                            notice,
                            Files.createDirectories(to).resolve(notice.getFileName()),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    private record Output(int status, String text) {}

    private static Output run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (InputStream output = process.getInputStream()) {
            String text = new String(output.readAllBytes(), StandardCharsets.UTF_8);
            return new Output(process.waitFor(), text);
        } finally {
            process.destroy();
        }
    }
}
