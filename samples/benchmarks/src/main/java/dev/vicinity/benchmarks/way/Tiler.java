package dev.vicinity.benchmarks.way;

/** A way to keep the two rows of tiles along the x axis drawn and solid around a moving point. */
public interface Tiler extends AutoCloseable {
    /** Runs one frame with its own work on the stopwatch, and then lets the worker finish, as a game's frame would. */
    void frame(double x, Stopwatch stopwatch);

    /** How many tiles have become solid so far. */
    long landed();

    @Override
    void close();
}
