package dev.vicinity.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.probe.Job;
import dev.vicinity.benchmarks.way.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs each probe once, one at a time, after building the files that it needs. */
final class ProbeRunner {
    private static final List<String> JVM_FLAGS = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

    /**
     * Only a heap that is all resident can be taken from the process's memory to leave the native part. It also spares the
     * way that allocates most the page faults of a heap that grows and shrinks.
     */
    private static final List<String> RESIDENT_HEAP = List.of("-Xms256m", "-XX:+AlwaysPreTouch");

    /** What the JVM ends with under {@code ExitOnOutOfMemoryError}. */
    private static final int OUT_OF_MEMORY_STATUS = 3;

    private static final int MINUTES_PER_PROBE = 15;

    /** A probe of a large land has a minute more for each this many entities. */
    private static final int ENTITIES_PER_MINUTE = 1_000_000;

    /** The world file, its draft and the working file, with room to spare. */
    private static final int DISK_BYTES_PER_ENTITY = 200;

    final Scale scale;

    /** The {@code vicinity.jar} that the rows of the command compare this build with. */
    final @Nullable Path earlierJar;

    private final Path folder;
    private final boolean forks;
    private final @Nullable Path recordings;
    private final Map<Job, Figures> measured = new HashMap<>();

    ProbeRunner(Scale scale, Path folder, boolean forks, @Nullable Path recordings, @Nullable Path earlierJar) {
        this.earlierJar = earlierJar;
        this.scale = scale;
        this.folder = folder.toAbsolutePath();
        this.forks = forks;
        this.recordings = recordings;
    }

    Figures measure(Job.Probe probe, Way.Kind way, Land land) throws Exception {
        Job job = new Job(
                probe,
                way,
                land,
                scale,
                folder.toString(),
                earlierJar == null ? null : earlierJar.toAbsolutePath().toString());
        if (!measured.containsKey(job)) {
            if (probe.readsFiles()) {
                provide(way, land);
            }
            if (probe.comparesWays()) {
                provide(Way.Kind.J3O, land);
            }
            if (probe.comparesSizes()) {
                provide(way, job.smallLand());
            }
            if (probe == Job.Probe.CROSSING) {
                provide(way, job.mediumLand());
            }
            measured.put(job, forks ? fork(job) : job.run());
        }
        return requireNonNull(measured.get(job));
    }

    Figures measure(Job.Probe probe, Land land) throws Exception {
        return measure(probe, Way.Kind.VICINITY, land);
    }

    /** Refuses a land that would fill the disk, before an hour has gone into it. */
    void checkRoomFor(Land land) throws IOException {
        double needed = (double) DISK_BYTES_PER_ENTITY * land.entities();
        double free = (double) Files.getFileStore(folder).getUsableSpace();
        if (free < needed) {
            throw new IOException(Line.text(
                    "%,d entities need %.1f GB in %s, which has %.1f GB free: name another folder with --keep",
                    land.entities(), needed / 1e9, folder, free / 1e9));
        }
    }

    private void provide(Way.Kind way, Land land) throws Exception {
        Path files = way == Way.Kind.J3O ? land.j3oFolder(folder) : land.worldFile(folder);
        if (way != Way.Kind.FLOOR && !Files.exists(files)) {
            measure(Job.Probe.BUILD, way, land);
        }
    }

    private Figures fork(Job job) throws IOException, InterruptedException {
        String name = (job.probe() + "-" + job.way() + "-" + job.land().name()).toLowerCase(Locale.ROOT);
        Gson json = new Gson();
        Path file = Files.writeString(folder.resolve(name + ".json"), json.toJson(job));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(announce(name));
        if (job.probe().forbidsCollections()) {
            command.add("-XX:+DisableExplicitGC");
        }
        if (job.probe() == Job.Probe.LAPS || job.probe() == Job.Probe.COMPARISON) {
            command.addAll(RESIDENT_HEAP);
        }
        command.addAll(
                List.of("-classpath", System.getProperty("java.class.path"), Job.class.getName(), file.toString()));
        long began = System.nanoTime();
        Process process = new ProcessBuilder(command).inheritIO().start();
        try {
            long minutes = MINUTES_PER_PROBE + job.land().entities() / ENTITIES_PER_MINUTE;
            if (!process.waitFor(minutes, TimeUnit.MINUTES)) {
                throw new IOException(name + " ran for more than " + minutes + " minutes");
            }
            if (process.exitValue() == OUT_OF_MEMORY_STATUS) {
                throw new OutOfHeapException(name);
            }
            if (process.exitValue() != 0) {
                throw new IOException(name + " ended with status " + process.exitValue());
            }
            return json.fromJson(Files.readString(file), Figures.class);
        } finally {
            endJvmsUnder(process.toHandle());
            process.destroyForcibly();
            Files.delete(file);
            System.err.println("  took " + Line.time((double) (System.nanoTime() - began)));
        }
    }

    /** Any other process there is the one that stops a temporary database, once its JVM has gone. */
    static void endJvmsUnder(ProcessHandle parent) {
        parent.descendants()
                .filter(process -> process.info().command().orElse("").matches(".*java(\\.exe)?"))
                .toList()
                .forEach(jvm -> {
                    jvm.destroyForcibly();
                    jvm.onExit().join();
                });
    }

    /** Says what runs next, and returns the flags of its JVM. */
    private List<String> announce(String name) throws IOException {
        System.err.println("running " + name);
        List<String> flags = new ArrayList<>(JVM_FLAGS);
        flags.addAll(Meters.quickStartFlags());
        if (recordings != null) {
            Path file = Files.createDirectories(recordings).toAbsolutePath().resolve(name + ".jfr");
            flags.addAll(List.of(
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:+DebugNonSafepoints",
                    "-Xlog:jfr+startup=off",
                    "-XX:StartFlightRecording=settings=profile,jdk.ExecutionSample#period=2ms,filename=" + file));
        }
        return flags;
    }
}
