package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.player.Main;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the {@code vicinity} command of this build, by turns with that of an earlier release if the job names one. */
final class CommandProbes {
    /**
     * Prints the nanoseconds for each update, after five times as many frames that warm up. A script has only the clock on
     * the wall, so it takes the 10th percentile of its frames, which no other process has interrupted.
     */
    private static final String UPDATES = """
            local COUNT, frames = 10000, tonumber(engine.args[1])
            component.define("Timer", {
              fields = { elapsed = 0 },
              update = function(self, dt) self.elapsed = self.elapsed + dt end,
            })
            local timers = {}
            for index = 1, COUNT do timers[index] = entity.spawn("timer").component.add("Timer") end

            engine.step(5 * frames, 0.25)
            local times = {}
            for frame = 1, frames do
              local began = os.clock()
              engine.step(1, 0.25)
              times[frame] = os.clock() - began
            end
            table.sort(times)
            for _, timer in ipairs(timers) do assert(timer.elapsed == engine.time(), "an update did not run") end
            print(times[math.ceil(frames / 10)] * 1e9 / COUNT)
            """;

    /** Frames are counted and not timed, so that the slower release is warmed up as far as the faster. */
    private static final int FRAMES_PER_SECOND_OF_A_ROUND = 400;

    private interface Reading {
        double of(List<String> command) throws IOException;
    }

    private CommandProbes() {}

    static Figures updates(Job job) throws IOException {
        Path script = Files.writeString(job.folder().resolve("updates.lua"), UPDATES);
        String frames = String.valueOf(
                Math.round(FRAMES_PER_SECOND_OF_A_ROUND * job.scale().roundSeconds()));
        return byTurns(
                job,
                List.of("run", script.toString(), "--headless", "--frames", "0", "--", frames),
                command -> Double.parseDouble(run(job, command)));
    }

    /** The valley ends its script with a flush, so its first frame is complete. */
    static Figures windowStarts(Job job) throws IOException {
        return starts(job);
    }

    static Figures headlessStarts(Job job) throws IOException {
        return starts(job, "--headless");
    }

    private static Figures starts(Job job, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("run", "valley", "--no-tuning", "--frames=1"));
        arguments.addAll(List.of(options));
        return byTurns(job, arguments, command -> {
            long began = System.nanoTime();
            run(job, command);
            return (double) (System.nanoTime() - began);
        });
    }

    private static Figures byTurns(Job job, List<String> arguments, Reading reading) throws IOException {
        List<String> ours =
                command(arguments, "-classpath", System.getProperty("java.class.path"), Main.class.getName());
        List<Figures> rounds = new ArrayList<>();
        for (int round = 0; round < job.scale().rounds(); round++) {
            Figures figures = new Figures().put("ours", reading.of(ours));
            if (job.earlierJar() != null) {
                figures.put("earlier", reading.of(command(arguments, "-jar", job.earlierJar())));
            }
            rounds.add(figures);
        }
        return Figures.median(rounds);
    }

    private static List<String> command(List<String> arguments, String... program) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xmx256m");
        command.addAll(Meters.quickStartFlags());
        if (System.getProperty("os.name").startsWith("Mac")) {
            command.add("-XstartOnFirstThread");
        }
        command.addAll(List.of(program));
        command.addAll(arguments);
        return command;
    }

    /** Returns what the command printed. */
    private static String run(Job job, List<String> command) throws IOException {
        Path output = job.folder().resolve("command.out");
        Path errors = job.folder().resolve("command.err");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            if (process.waitFor() != 0) {
                throw new IOException("vicinity ended with status " + process.exitValue() + ": "
                        + Files.readString(errors).strip());
            }
            return Files.readString(output);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while vicinity ran");
        } finally {
            process.destroyForcibly();
        }
    }
}
