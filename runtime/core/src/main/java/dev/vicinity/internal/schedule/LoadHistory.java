package dev.vicinity.internal.schedule;

/** When a cell was wanted and released, from which {@code diagnose} tells thrashing and lag. */
final class LoadHistory {
    private float wantedFrom;
    private float releasedAt = Float.NEGATIVE_INFINITY;

    /** How often it was wanted again soon after a release, and under which revision of the settings. */
    private int returns;

    private int revision;

    void noteWantedFrom(double distance) {
        wantedFrom = (float) distance;
    }

    void noteRelease(double now) {
        releasedAt = (float) now;
    }

    /** Returns how many times running it has come back soon. */
    int noteReturn(boolean soon, long settingsRevision) {
        returns = !soon ? 0 : revision == (int) settingsRevision ? returns + 1 : 1;
        revision = (int) settingsRevision;
        return returns;
    }

    void forgetReturns() {
        returns = 0;
    }

    float wantedFrom() {
        return wantedFrom;
    }

    float releasedAt() {
        return releasedAt;
    }

    int returns() {
        return returns;
    }
}
