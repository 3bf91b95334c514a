package dev.vicinity.internal.stream.cell;

/** When a cell was wanted and released, from which {@code diagnose} tells thrashing and lag. */
public final class LoadHistory {
    private float wantedFrom;
    private float releasedAt = Float.NEGATIVE_INFINITY;

    /** How often the cell was wanted again soon after a release, and under which revision of the settings. */
    private int returns;

    private int revision;

    void noteWantedFrom(double distance) {
        wantedFrom = (float) distance;
    }

    public void noteRelease(double now) {
        releasedAt = (float) now;
    }

    /** Returns how many times in a row the cell has been wanted again soon after a release. */
    public int noteReturn(boolean soon, long settingsRevision) {
        returns = !soon ? 0 : revision == (int) settingsRevision ? returns + 1 : 1;
        revision = (int) settingsRevision;
        return returns;
    }

    public void forgetReturns() {
        returns = 0;
    }

    public float wantedFrom() {
        return wantedFrom;
    }

    public float releasedAt() {
        return releasedAt;
    }

    public int returns() {
        return returns;
    }
}
