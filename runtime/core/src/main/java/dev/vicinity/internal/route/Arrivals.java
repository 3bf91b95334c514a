package dev.vicinity.internal.route;

import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.source.LiveSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Vector3dc;

/** Notices, step by step, the sources that are somewhere without having travelled there. */
public final class Arrivals {
    private Map<LiveSource, Pace> paces = Map.of();

    public void look(double time, List<LiveSource> sources, Torus torus, Consumer<Vector3dc> arrived) {
        Map<LiveSource, Pace> before = paces;
        paces = new HashMap<>();
        for (LiveSource source : List.copyOf(sources)) {
            if (source.isEnabled()) {
                Pace pace = before.getOrDefault(source, new Pace());
                paces.put(source, pace);
                if (pace.arrives(time, pace.nearestRepeat(source.position(), torus))) {
                    arrived.accept(source.position());
                }
            }
        }
    }
}
