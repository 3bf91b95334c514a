package dev.vicinity.player.measure;

import dev.vicinity.Streaming;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.option.CellQuery;
import dev.vicinity.player.measure.Figures.Holder;
import dev.vicinity.player.measure.Figures.Peak;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The most that stood and the most that waited. */
final class Peaks {
    /** Finding who holds the memory passes over what stands, so it is done again only after this much growth. */
    private static final double GROWTH = 1.02;

    private long bytes;
    private long bytesOfHolder;
    private double seconds;
    private @Nullable Holder holder;
    private long entities;
    private long pending;

    void look(Streaming streaming, Stats stats, double now) {
        entities = Math.max(entities, stats.entitiesResident());
        pending = Math.max(pending, stats.pending());
        if (stats.bytesResident() > bytes) {
            bytes = stats.bytesResident();
            seconds = now;
            if (bytes > GROWTH * (double) bytesOfHolder) {
                bytesOfHolder = bytes;
                findHolder(streaming);
            }
        }
    }

    Peak figures() {
        return new Peak(bytes, Units.rounded(seconds), holder, entities, pending);
    }

    private void findHolder(Streaming streaming) {
        long most = 0;
        for (LayerInfo layer : streaming.layers()) {
            for (SourceInfo source : streaming.sources()) {
                double radius = Objects.requireNonNullElse(layer.loadRadius(), source.loadRadius());
                long held =
                        streaming.cells(new CellQuery().layer(layer.name()).near(source.position(), radius)).stream()
                                .filter(cell -> cell.state() == CellState.RESIDENT)
                                .mapToLong(CellInfo::bytes)
                                .sum();
                if (Layout.loads(source, layer.name()) && held > most) {
                    most = held;
                    holder = new Holder(
                            layer.name(),
                            source.name(),
                            Units.rounded(source.position().x()),
                            Units.rounded(source.position().z()));
                }
            }
        }
    }
}
