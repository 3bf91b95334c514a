package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Figures.Spot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of any length in a bounded number of slices, each of which keeps the worst of its frames. */
final class Timeline {
    static final int MOST_SLICES = 600;

    record Slice(
            double seconds,
            long bytes,
            long artBytes,
            long entities,
            long pending,
            double stepMs,
            @Nullable Spot nearest) {
        Slice with(Slice later) {
            return new Slice(
                    seconds,
                    Math.max(bytes, later.bytes),
                    Math.max(artBytes, later.artBytes),
                    Math.max(entities, later.entities),
                    Math.max(pending, later.pending),
                    Math.max(stepMs, later.stepMs),
                    nearest == null || (later.nearest != null && later.nearest.metres() < nearest.metres())
                            ? later.nearest
                            : nearest);
        }
    }

    private List<Slice> slices = new ArrayList<>();
    private long framesPerSlice = 1;
    private long frames;

    void add(Slice frame) {
        if (frames++ % framesPerSlice != 0) {
            slices.set(slices.size() - 1, slices.get(slices.size() - 1).with(frame));
            return;
        }
        if (slices.size() == MOST_SLICES) {
            List<Slice> halved = new ArrayList<>();
            for (int i = 0; i < MOST_SLICES; i += 2) {
                halved.add(slices.get(i).with(slices.get(i + 1)));
            }
            slices = halved;
            framesPerSlice *= 2;
        }
        slices.add(frame);
    }

    List<Slice> slices() {
        return slices;
    }
}
