package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.art.Weight;
import java.util.List;

/** When a cell was wanted and released, from which {@code diagnose} tells thrashing and lag, and what art it has needed. */
public final class LoadHistory {
    private float wantedFrom;
    private float releasedAt = Float.NEGATIVE_INFINITY;

    /** How often the cell was wanted again soon after a release, and under which revision of the settings. */
    private int returns;

    private int revision;

    /** The art of the reads that have landed since the cell was last wanted, and of its authored proxy when last shown. */
    private List<Weight> art = List.of();

    private List<Weight> proxyArt = List.of();

    void noteArt(List<Weight> more) {
        art = Weight.union(art, more);
    }

    void forgetArt() {
        art = List.of();
    }

    public void noteProxyArt(List<Weight> weights) {
        proxyArt = weights;
    }

    public List<Weight> art() {
        return art;
    }

    public List<Weight> proxyArt() {
        return proxyArt;
    }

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
