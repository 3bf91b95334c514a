package dev.vicinity.player.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs git, to set the merge driver up. Where there is no git, nothing is done. */
public final class Git {
    private static final String DRIVER = "merge.vicinity.driver";

    /** By name, since the class is of a package above this one. */
    private static final String MAIN = "dev.vicinity.player.Main";

    private static final String ATTRIBUTES = """
            # An export's files merge group by group. In a new clone, run: vicinity merge --setup
            *[0-9]_*[0-9].json merge=vicinity
            layer.json merge=vicinity
            world.json merge=vicinity
            """;

    private record Result(int status, String output) {}

    private Git() {}

    /** Has a project's exports merge by the driver, in a new repository if it is in none. False if git did not do so. */
    public static boolean setUp(Path project) throws IOException, InterruptedException {
        if (!asksForDriver(project)) {
            Path file = project.resolve(".gitattributes");
            String before = Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
            if (!before.contains("merge=vicinity")) {
                Files.writeString(
                        file,
                        (before.isEmpty() || before.endsWith("\n") ? "" : "\n") + ATTRIBUTES,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            }
        }
        return (run(project, "rev-parse", "--git-dir").status == 0 || run(project, "init", "--quiet").status == 0)
                && register(project);
    }

    /**
     * A clone has the attributes but not the driver, and an upgrade may move that. Returns whether this has put it right, for
     * a folder whose repository asks for it.
     */
    public static boolean renew(Path export) throws InterruptedException {
        if (!asksForDriver(export)) {
            return false;
        }
        String driver = run(export, "config", "--get", DRIVER).output;
        return (driver.isEmpty() || (driver.contains(MAIN) && !driver.equals(commandLine()))) && register(export);
    }

    /** Merges line by line into {@code ours}, as git does with no driver. Returns whether there was no clash. */
    public static boolean mergeLines(Path base, Path ours, Path theirs) throws InterruptedException {
        return run(
                                Path.of(""),
                                "merge-file",
                                "-L",
                                "ours",
                                "-L",
                                "base",
                                "-L",
                                "theirs",
                                absolute(ours),
                                absolute(base),
                                absolute(theirs))
                        .status
                == 0;
    }

    private static boolean asksForDriver(Path folder) throws InterruptedException {
        return run(folder, "check-attr", "merge", "--", "layer/0_0.json").output.endsWith(": vicinity");
    }

    private static boolean register(Path folder) throws InterruptedException {
        return run(folder, "config", "--local", DRIVER, commandLine()).status == 0;
    }

    /** It names this very installation, since a program that runs git may not have the command on its path. */
    private static String commandLine() {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> absolute(Path.of(entry)))
                .collect(Collectors.joining(File.pathSeparator));
        return quoted(absolute(Path.of(System.getProperty("java.home"), "bin", "java"))) + " -cp " + quoted(classPath)
                + " " + MAIN + " merge -- %O %A %B %P";
    }

    private static String absolute(Path path) {
        return path.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    }

    /** For git's placeholders, and then for the shell that git uses on every system. */
    private static String quoted(String text) {
        return "'" + text.replace("%", "%%").replace("'", "'\\''") + "'";
    }

    private static Result run(Path folder, String... arguments) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command)
                    .directory(folder.toAbsolutePath().toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            git.getOutputStream().close();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            return new Result(git.waitFor(), output);
        } catch (IOException noGit) {
            return new Result(-1, "");
        }
    }
}
