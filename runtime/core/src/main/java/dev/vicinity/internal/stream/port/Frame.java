package dev.vicinity.internal.stream.port;

/** What the phases of a frame share. One object serves all frames, so that an idle frame allocates nothing. */
public final class Frame {
    private double dt;
    private boolean waits;

    public void begin(double seconds, boolean waiting) {
        dt = seconds;
        waits = waiting;
    }

    /** The frame's length in seconds. */
    public double dt() {
        return dt;
    }

    /** Whether the frame's step waits for the workers, and so gives the same result on every run. */
    public boolean waits() {
        return waits;
    }
}
