package dev.vicinity.internal.stream.procgen;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the two mistakes that a generator can make without an error: roots outside their cell, and results that
 * differ from call to call.
 */
public final class GeneratorCheck {
    /** A root that was made for a cell, and lies {@code gap} metres outside it. */
    public record Stray(CellKey cell, String name, Transform place, double gap) {}

    /** So many cells are sampled, and as many again that are not empty. */
    private static final int SAMPLES = 4;

    /** In sides of a cell. A root just over the border, as from a little jitter, does no harm. */
    private static final double OVERHANG_ALLOWED = 0.25;

    private final LayerGenerator generator;

    /** The hash of what was made of some cells, on one ground and in one lattice. */
    private final Map<CellKey, Integer> samples = new LinkedHashMap<>();

    private Relief sampledOn = Relief.NONE;
    private Lattice sampledIn = Lattice.of(1);
    private boolean comparisonDue;
    private boolean comparing;
    private @Nullable Stray furthest;
    private @Nullable CellKey differing;

    GeneratorCheck(LayerGenerator generator) {
        this.generator = generator;
    }

    public @Nullable Stray furthest() {
        return furthest;
    }

    /** Checks what the generator made for a cell, and returns the records unchanged. */
    List<EntityRecord> note(CellKey key, List<EntityRecord> records) {
        if (comparing) {
            return records;
        }
        Lattice lattice = generator.layer.lattice();
        CellEvent.Square square = lattice.bounds(key, 0);
        for (EntityRecord record : records) {
            Transform place = record.transform();
            double gap = Math.max(
                    gap(place.x(), square.minX(), square.maxX()), gap(place.z(), square.minZ(), square.maxZ()));
            if (gap > (furthest == null ? OVERHANG_ALLOWED * lattice.size() : furthest.gap)) {
                furthest = new Stray(key, record.name(), place, gap);
            }
        }
        if (!areSamplesFrom(generator.relief)) {
            samples.clear();
            sampledOn = generator.relief;
            sampledIn = lattice;
        }
        if (samples.size() < (records.isEmpty() ? SAMPLES : 2 * SAMPLES)) {
            samples.putIfAbsent(key, records.hashCode());
        }
        comparisonDue |= samples.containsKey(key);
        return records;
    }

    /**
     * A sampled cell that the generator makes differently a second time. The generator runs only if it has made a
     * sample since the last check.
     */
    public @Nullable CellKey unrepeatable(Relief ground, Callbacks callbacks) {
        if (differing == null && comparisonDue && !comparing && areSamplesFrom(ground)) {
            comparisonDue = false;
            comparing = true;
            try {
                callbacks.run("a generator that diagnose runs again", this::compare);
            } finally {
                comparing = false;
            }
        }
        return differing;
    }

    private void compare() {
        for (Map.Entry<CellKey, Integer> sample : samples.entrySet()) {
            if (generator.make(sample.getKey()).hashCode() != sample.getValue()) {
                differing = sample.getKey();
                return;
            }
        }
    }

    private boolean areSamplesFrom(Relief ground) {
        return ground == sampledOn && generator.layer.lattice().hasSquaresOf(sampledIn);
    }

    private static double gap(double at, double min, double max) {
        return Math.max(min - at, at - max);
    }
}
