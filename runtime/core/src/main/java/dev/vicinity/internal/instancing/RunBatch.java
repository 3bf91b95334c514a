package dev.vicinity.internal.instancing;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.space.Box;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs of one tile that look alike. Their instances lie one run after another in its buffers. */
final class RunBatch extends Batch {
    /** {@code only} is a run that is large enough to have the batch to itself. */
    record Key(Look look, boolean mirrored, @Nullable Run only) {
        // A record's own methods go through method handles, which are slow in code that runs once for each cell.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && look == key.look && mirrored == key.mirrored && only == key.only;
        }

        @Override
        public int hashCode() {
            return (only == null ? look : only).hashCode();
        }
    }

    private static final int USUAL_ENTRIES = 1024;

    final RunTiles.Tile tile;
    final Key key;

    /** In the order of the buffers, and then those that are not written. */
    private final List<Run> runs = new ArrayList<>(4);

    /** Around its runs, and those that have gone since it was measured: at most half as many again. */
    private Box box = new Box();

    private int runsGone;
    private int size;
    private boolean outdated;

    RunBatch(Spares spares, RunTiles.Tile tile, Key key) {
        super(spares, tile.node, tile.origin, key.look, key.mirrored, USUAL_ENTRIES);
        this.tile = tile;
        this.key = key;
    }

    boolean isEmpty() {
        return runs.isEmpty();
    }

    void add(Run run) {
        runs.add(run);
        box.enclose(run.box);
        outdateBounds();
    }

    void remove(Run run) {
        runs.remove(run);
        run.forgetWritten();
        if (++runsGone >= runs.size() / 2) {
            box = new Box();
            runs.forEach(each -> box.enclose(each.box));
            runsGone = 0;
            outdateBounds();
        }
    }

    /** Leaves the scene for good, with runs still in it. */
    void free() {
        runs.forEach(Run::dropPrepared);
        retire();
    }

    /** So many more rows of its runs are drawn. */
    void count(int change) {
        size += change;
        outdated = true;
    }

    @Override
    protected int size() {
        return size;
    }

    @Override
    protected Box box() {
        return box;
    }

    @Override
    protected void fill() {
        if (!followOrigin()) {
            runs.forEach(Run::forgetWritten);
            outdated = true;
        }
        if (!outdated) {
            return;
        }
        int end = 0;
        int kept = 0;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.closeUp(this, end)) {
                end += run.drawnCount;
                Collections.swap(runs, i, kept++);
            }
        }
        if (kept == 0 && key.only != null && key.only.handOver(buffers, origin)) {
            outdated = false;
            return;
        }
        for (int i = 0; i < buffers.length; i++) {
            buffers[i].resize(Math.multiplyExact(size, layouts.get(i).poses.size()));
        }
        for (int i = kept; i < runs.size(); i++) {
            runs.get(i).write(buffers, end, origin);
            end += runs.get(i).drawnCount;
        }
        outdated = false;
    }

    void move(int from, int to, int count) {
        for (int i = 0; from != to && i < buffers.length; i++) {
            int poses = layouts.get(i).poses.size();
            buffers[i].move(from * poses, to * poses, count * poses);
        }
    }
}
