package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Figures.PopIn;
import dev.vicinity.player.measure.Figures.Spot;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The distances at which groups landed, to three digits, so that any number of them fit in a few thousand counts. */
final class Landings {
    private static final int PERCENTILE = 5;

    private final Map<Double, Long> counts = new TreeMap<>();
    private long total;
    private @Nullable Spot nearest;

    void add(Spot spot) {
        total++;
        counts.merge(cutShort(spot.metres()), 1L, Long::sum);
        if (nearest == null || spot.metres() < nearest.metres()) {
            nearest = spot;
        }
    }

    PopIn popIn() {
        long rank = (total * PERCENTILE + 99) / 100;
        for (Map.Entry<Double, Long> count : counts.entrySet()) {
            rank -= count.getValue();
            if (rank <= 0 && nearest != null) {
                return new PopIn(total, nearest.metres(), Math.max(nearest.metres(), count.getKey()), nearest);
            }
        }
        return new PopIn(0, null, null, null);
    }

    private static double cutShort(double metres) {
        if (metres < 100) {
            return Math.floor(metres * 10) / 10;
        }
        double unit = Math.pow(10, Math.floor(Math.log10(metres)) - 2);
        return Math.floor(metres / unit) * unit;
    }
}
