package dev.vicinity.internal.clock;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.record.Table;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;

/** The world's time in seconds. It runs with engine time, but begins at 0 with a world file, and goes back with a save. */
public final class WorldClock {
    /** Frames' lengths do not add up exactly, so a time counts as reached from this much before it. */
    private static final double ROUNDING = 1e-7;

    /** What is due this much later is not due in this frame. */
    private static final double LEAST_DELAY = 1e-6;

    private final DoubleSupplier engineTime;
    private double offset;
    private boolean inUse;
    private DoubleConsumer onJump = seconds -> {};

    public WorldClock(DoubleSupplier engineTime) {
        this.engineTime = engineTime;
    }

    /** The time that a save has; 0 if it has none. */
    public static double decode(byte[] section) {
        if (section.length == 0) {
            return 0;
        }
        if (RecordReader.table(section).get("time") instanceof Double time && time >= 0) {
            return time;
        }
        throw new DamagedDataException("its clock has no time");
    }

    /** No bytes unless something has gone by it. */
    public byte[] encode() {
        return inUse ? RecordWriter.table(Table.of("time", now())) : new byte[0];
    }

    public double now() {
        return Math.max(0, engineTime.getAsDouble() + offset);
    }

    public boolean isBefore(double time) {
        return engineTime.getAsDouble() + offset < time;
    }

    /** The latest time that counts as reached. */
    public double reached() {
        return now() + ROUNDING;
    }

    /** A time that is so far off, and at the soonest in the next frame. */
    public double after(double seconds) {
        return Math.max(now() + Math.max(seconds, LEAST_DELAY), Math.nextUp(reached()));
    }

    /** Notes that something is stored with a time, or is under way. */
    public void use() {
        inUse = true;
    }

    public boolean isInUse() {
        return inUse;
    }

    /** The store must be empty. The timers of what stands keep the time that they have left. */
    public void set(double time) {
        double jump = time - now();
        offset = time - engineTime.getAsDouble();
        inUse |= time != 0;
        onJump.accept(jump);
    }

    /** Lets time pass at once, to keep up with another process's clock. What is due meanwhile is due now. */
    public void skipTo(double time) {
        offset += Math.max(0, time - now());
    }

    void onJump(DoubleConsumer listener) {
        onJump = listener;
    }
}
