package dev.vicinity;

import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.json.RouteFile;
import dev.vicinity.internal.route.Arrivals;
import dev.vicinity.internal.route.Recorder;
import dev.vicinity.internal.route.Replayer;
import dev.vicinity.internal.route.Track;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3dc;

/** The paths that a world's sources took, by their names, to be flown again. */
public final class Route {
    private final String origin;
    private final double seconds;
    private final List<Track> tracks;

    private Route(String origin, double seconds, List<Track> tracks) {
        this.origin = origin;
        this.seconds = seconds;
        this.tracks = List.copyOf(tracks);
    }

    /** A fault is an {@link InputException} that names the file, the line and the field. */
    public static Route read(Path file) {
        RouteFile content = RouteFile.read(file);
        return new Route(file.toString(), content.seconds(), content.tracks());
    }

    /** Takes down every source, from now on. */
    public static Recording record(Vicinity world) {
        return new Recording(world.kernel);
    }

    /**
     * Calls back with the place, after each step for which a source was new, switched on or teleported: what lands around
     * it could not have been loaded ahead. It takes its turn among the {@link Streaming#onStep} callbacks. Returns what
     * cancels it.
     */
    public static Runnable onArrival(Vicinity world, Consumer<Vector3dc> callback) {
        Kernel kernel = world.kernel;
        Arrivals arrivals = new Arrivals();
        return world.streaming()
                .onStep(step -> arrivals.look(
                        kernel.time,
                        sources(kernel),
                        kernel.configuration.world().torus(),
                        callback));
    }

    /** Its length in engine time. */
    public double seconds() {
        return seconds;
    }

    /** Replaces the file, whole or not at all, whatever it held. */
    public void write(Path file) throws IOException {
        Replacement.write(file, RouteFile.text(seconds, tracks));
    }

    /**
     * Releases what stands, loads the world at the route's first point, and from then on places the sources in every
     * frame, after the game's own updates. Sources that the route does not name are left to the game. Until the replay
     * is closed, a source follows no camera or spatial, and one that is a body has no velocity of its own.
     *
     * @throws InputException if the world lacks a source that the route starts with
     */
    public Replay replay(Vicinity world) {
        return new Replay(world, this);
    }

    private static List<LiveSource> sources(Kernel kernel) {
        List<LiveSource> sources = kernel.sources.all();
        for (LiveSource source : sources) {
            if (source.entity != null) {
                kernel.scene.pullMoves(source.entity);
            }
        }
        return sources;
    }

    /** To the microsecond, so that the same frames give the same times whenever they began. */
    private static double elapsed(Kernel kernel, double start) {
        return Math.rint((kernel.time - start) * 1e6) / 1e6;
    }

    /** A route in the making. Closing it stops it. */
    public static final class Recording implements AutoCloseable {
        private final Recorder recorder = new Recorder();
        private final Runnable cancel;
        private double seconds;

        private Recording(Kernel kernel) {
            double start = kernel.time;
            look(0, sources(kernel));
            cancel = kernel.beforeStep.add(() -> look(elapsed(kernel, start), sources(kernel)));
        }

        /** All of it so far. Any thread may ask. */
        public synchronized Route route() {
            return new Route("the recorded route", seconds, recorder.tracks());
        }

        @Override
        public void close() {
            cancel.run();
        }

        private synchronized void look(double time, List<LiveSource> sources) {
            seconds = time;
            recorder.look(time, sources);
        }
    }

    /** A route being flown. Past its end the sources are held at their last points, until it is closed. */
    public static final class Replay implements AutoCloseable {
        private final Kernel kernel;
        private final Route route;
        private final Replayer replayer;
        private final double start;
        private final Runnable cancel;
        private final Phase<Frame> afterPhysics;

        private Replay(Vicinity world, Route route) {
            this.kernel = world.kernel;
            this.route = route;
            replayer = new Replayer(route.tracks, kernel.world);
            start = kernel.time;
            try {
                loadFirstPoint(world.streaming());
                checkSources();
            } catch (RuntimeException e) {
                replayer.handBack();
                throw e;
            }
            cancel = kernel.beforeStep.add(this::place);
            afterPhysics = frame -> replayer.placeBodiesAgain();
            kernel.afterStep.add(afterPhysics);
        }

        /** Whether the route has been played to its end. */
        public boolean isOver() {
            return elapsed(kernel, start) >= route.seconds;
        }

        /** Throws an {@link InputException} if a source that the route has used so far never came to be. */
        public void checkSources() {
            try {
                replayer.checkSources(sources(kernel));
            } catch (InputException e) {
                throw new InputException(route.origin + ": " + e.getMessage());
            }
        }

        /** Hands the sources back to the game. Those that followed nothing stay where they are. */
        @Override
        public void close() {
            cancel.run();
            kernel.afterStep.remove(afterPhysics);
            replayer.handBack();
        }

        private void place() {
            replayer.place(elapsed(kernel, start), sources(kernel));
        }

        /** From nothing, or what stands between the radii would depend on where the sources were before. */
        private void loadFirstPoint(Streaming streaming) {
            List<LiveSource> enabled =
                    sources(kernel).stream().filter(LiveSource::isEnabled).toList();
            enabled.forEach(source -> source.setEnabled(false));
            try {
                streaming.flush();
            } finally {
                enabled.forEach(source -> source.setEnabled(true));
            }
            // Each source that lands as content may bring others within reach.
            List<LiveSource> placed;
            do {
                placed = List.copyOf(sources(kernel));
                place();
                streaming.flush();
            } while (sources(kernel).size() > placed.size());
            kernel.monitor.startAfresh();
        }
    }
}
