package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Figures.Spot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One replay under one setting, and the faults that it showed against the demanded distances, worst first. */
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
                : Double.valueOf(faults.stream()
                        .mapToDouble(fault -> fault.spot.metres())
                        .min()
                        .orElseThrow());
    }

    /** The same as a percentage of the distance that is demanded for its layer. */
    @Nullable
    Double nearestInPercent(Demands demands) {
        return Stream.concat(
                        faults.stream().map(Fault::spot),
                        figures.layers().stream()
                                .flatMap(
                                        layer -> Stream.ofNullable(layer.popIn().nearest())))
                .filter(spot -> demands.metres(spot.layer()) > 0)
                .map(spot -> 100 * spot.metres() / demands.metres(spot.layer()))
                .min(Double::compare)
                .orElse(null);
    }
}
