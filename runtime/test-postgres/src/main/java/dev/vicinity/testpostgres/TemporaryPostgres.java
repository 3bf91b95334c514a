package dev.vicinity.testpostgres;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A PostgreSQL server for tests and benchmarks, in a temporary folder, on the loopback address and a free port. It is stopped and its folder
 * deleted at {@link #close}, or when this process ends in any way.
 */
public final class TemporaryPostgres implements AutoCloseable {
    /** Why {@link #isInstalled} is false. */
    public static final String MISSING = "PostgreSQL is neither in /usr/lib/postgresql nor on the PATH"
            + " (as root, the user nobody must be able to run it). Install Debian's or conda-forge's postgresql";

    /** The owner of each database. It is no superuser, and needs no password, as any other role does. */
    public static final String USER = "vicinity";

    private static final String ADMIN = "admin";
    private static final String HOST = "127.0.0.1";
    private static final String UNPRIVILEGED = "nobody";
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    /** Runs in a shell of its own, whose input ends when this process does. */
    private static final String CLEAN_UP =
            "trap '' HUP INT TERM; cat >/dev/null; \"$0\" stop -D \"$1/data\" -m immediate; rm -rf \"$1\"";

    private final Path programs;
    private final Path folder;
    private final int port;
    private final Process cleaner;
    private final AtomicInteger databases = new AtomicInteger();

    /** With {@code isDurable} a commit waits for the disk, as it does by default. Without, it still outlasts {@link #crash}. */
    public TemporaryPostgres(boolean isDurable) {
        programs = findPrograms().orElseThrow(() -> new IllegalStateException(MISSING));
        try {
            port = freePort();
            folder = Files.createTempDirectory("vicinity-pg");
            if (IS_ROOT) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
            }
            cleaner = new ProcessBuilder(unprivileged(
                            "sh", "-c", CLEAN_UP, programs.resolve("pg_ctl").toString(), folder.toString()))
                    .directory(new File("/"))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            initialise(isDurable);
        } catch (IOException e) {
            close();
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static boolean isInstalled() {
        return findPrograms().isPresent();
    }

    public int port() {
        return port;
    }

    /** Makes an empty database, and returns its URL. */
    public String newDatabase() {
        String name = "world" + databases.incrementAndGet();
        administer("CREATE DATABASE " + name + " OWNER " + USER);
        return "postgresql://" + USER + "@" + HOST + ":" + port + "/" + name;
    }

    /** Runs a statement as the superuser, and returns what it prints. */
    public String administer(String statement) {
        return run("psql", "-XAtq", "-h", folder.toString(), "-p", "" + port, "-U", ADMIN, "-c", statement, "postgres");
    }

    /** Returns once it takes connections. */
    public void start() {
        run("pg_ctl", "start", "-w", "-D", "data", "-l", "log");
    }

    /** Shuts down in good order. */
    public void stop() {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast");
    }

    /** Ends at once, so that the next start has to recover. */
    public void crash() {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
    }

    /** What the server has logged. */
    public String log() {
        try {
            Path log = folder.resolve("log");
            return Files.exists(log) ? new String(Files.readAllBytes(log), StandardCharsets.UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            cleaner.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // The shell has ended, and so has done its work.
        }
        cleaner.onExit().join();
    }

    private void initialise(boolean isDurable) throws IOException {
        run("initdb", "-D", "data", "-U", ADMIN, "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
        Files.writeString(
                folder.resolve("data/pg_hba.conf"),
                String.join(
                        "\n",
                        "local all all trust",
                        "host all " + USER + " " + HOST + "/32 trust",
                        "host all all " + HOST + "/32 scram-sha-256\n"));
        Files.writeString(
                folder.resolve("data/postgresql.auto.conf"),
                String.join(
                        "\n",
                        "listen_addresses = '" + HOST + "'",
                        "port = " + port,
                        "unix_socket_directories = '" + folder + "'",
                        "dynamic_shared_memory_type = mmap",
                        "fsync = " + isDurable + "\n"));
        start();
        administer("CREATE ROLE " + USER + " LOGIN");
    }

    private String run(String program, String... arguments) {
        List<String> command = unprivileged(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(program + " failed in " + folder + ": " + output + log());
            }
            return output.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static List<String> unprivileged(String... command) {
        List<String> whole = new ArrayList<>();
        if (IS_ROOT) {
            whole.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        whole.addAll(List.of(command));
        return whole;
    }

    private static Optional<Path> findPrograms() {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.concat(
                        Arrays.stream(versions)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> new File(version, "bin")),
                        Arrays.stream(path.split(File.pathSeparator, -1)).map(File::new))
                .filter(folder -> Stream.of("initdb", "pg_ctl", "postgres", "psql")
                        .allMatch(program -> new File(folder, program).canExecute()))
                .map(folder -> folder.toPath().toAbsolutePath())
                .filter(TemporaryPostgres::canRun)
                .findFirst();
    }

    private static boolean canRun(Path programs) {
        try {
            Process process = new ProcessBuilder(unprivileged(
                            "test", "-x", programs.resolve("postgres").toString()))
                    .start();
            return process.onExit().join().exitValue() == 0;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
