package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Figures.Spot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One replay under one setting, and the faults that it showed against the demanded distance, nearest first. */
public record Trial(Setting setting, Figures figures, List<Fault> faults, RadiiInForce radii) {
    /** Content that landed too near, or that was too near and had not landed. */
    public record Fault(Spot spot, boolean missing) {
        String describe() {
            return (missing ? "a cell had not loaded " : "content landed ") + spot.whereAndWhen();
        }
    }

    boolean isClean() {
        return faults.isEmpty();
    }

    /** The peak of content and art together. */
    long bytes() {
        return figures.memory().bytes();
    }

    /** The nearest that content landed or was missed. */
    @Nullable
    Double nearest() {
        return isClean()
                ? figures.popIn().nearestMetres()
                : Double.valueOf(faults.get(0).spot.metres());
    }
}
