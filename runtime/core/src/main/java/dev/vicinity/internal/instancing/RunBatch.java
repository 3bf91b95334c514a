package dev.vicinity.internal.instancing;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.space.Box;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs of one tile that look alike. Their instances lie one run after another in its buffers. */
final class RunBatch extends Batch {
    /** {@code only} is a run that is large enough to have the batch to itself. */
    record Key(Look look, boolean mirrored, @Nullable Run only) {}

    private static final int USUAL_ENTRIES = 1024;

    final RunTiles.Tile tile;
    final Key key;

    /** In the order of the buffers, and then those that are not written. */
    private final List<Run> runs = new ArrayList<>(4);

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
        outdateBounds();
    }

    void remove(Run run) {
        runs.remove(run);
        run.written.clear();
        outdateBounds();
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
        Box box = new Box();
        for (int i = 0; i < runs.size(); i++) {
            box.enclose(runs.get(i).box);
        }
        return box;
    }

    @Override
    protected void fill() {
        if (!followOrigin()) {
            runs.forEach(run -> run.written.clear());
            outdated = true;
        }
        if (!outdated) {
            return;
        }
        int end = 0;
        int kept = 0;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (closeUp(run, end)) {
                end += run.drawnCount;
                Collections.swap(runs, i, kept++);
            }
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

    /** Moves the instances of a run's drawn rows down to {@code at}. Returns false, with none written, if the buffers lack one. */
    private boolean closeUp(Run run, int at) {
        if (run.written.equals(run.drawn)) {
            move(run.writtenAt, at, run.drawnCount);
        } else if (isSubset(run.drawn, run.written)) {
            int from = run.writtenAt;
            int to = at;
            for (int slot = run.written.nextSetBit(0), end; slot >= 0; slot = run.written.nextSetBit(end)) {
                boolean stays = run.drawn.get(slot);
                int nextDrawn = run.drawn.nextSetBit(slot);
                end = stays
                        ? run.drawn.nextClearBit(slot)
                        : Math.min(run.written.nextClearBit(slot), nextDrawn < 0 ? run.size() : nextDrawn);
                if (stays) {
                    move(from, to, end - slot);
                    to += end - slot;
                }
                from += end - slot;
            }
            run.written.and(run.drawn);
        } else {
            run.written.clear();
            return false;
        }
        run.writtenAt = at;
        return true;
    }

    private void move(int from, int to, int count) {
        for (int i = 0; i < buffers.length; i++) {
            int poses = layouts.get(i).poses.size();
            buffers[i].move(from * poses, to * poses, count * poses);
        }
    }

    private static boolean isSubset(BitSet part, BitSet whole) {
        for (int first = part.nextSetBit(0), end; first >= 0; first = part.nextSetBit(end)) {
            end = part.nextClearBit(first);
            if (whole.nextClearBit(first) < end) {
                return false;
            }
        }
        return true;
    }
}
