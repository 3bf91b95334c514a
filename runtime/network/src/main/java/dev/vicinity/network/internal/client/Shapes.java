package dev.vicinity.network.internal.client;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Gives a client's world the cells and the layers of its servers'. */
final class Shapes {
    private final SharedContent content;
    private final Map<String, Boolean> travelling = new HashMap<>();
    private final Map<String, LayerState> states = new HashMap<>();
    private final Set<String> warnedOf = new HashSet<>();
    private long revision = -1;
    private boolean isAdopting;

    Shapes(SharedContent content) {
        this.content = content;
    }

    boolean travels(String layer) {
        if (revision != content.configuration().revision()) {
            revision = content.configuration().revision();
            travelling.clear();
        }
        return travelling.computeIfAbsent(layer, name -> !content.shape().hasSide(name));
    }

    /** Whether what changes the world's cells now is the server's doing. */
    boolean isAdopting() {
        return isAdopting;
    }

    /** Whether adopting a shape would cut cells anew that hold something here. */
    boolean recuts(ToClient.Shape shape) {
        return !shape.grid().equals(content.manifest().grid())
                || shape.layers().stream()
                        .anyMatch(layer -> travels(layer.name())
                                && !layer.cut()
                                        .equals(content.configuration()
                                                .rule(layer.name())
                                                .cut())
                                && content.manifest().layers(layer.name()).stream()
                                        .anyMatch(storey -> storey.groups() > 0));
    }

    /** A layer keeps the state that the client has given it, until the server gives it another than it had. */
    void adopt(ToClient.Shape shape, boolean withStates) {
        List<WorldShape.OfLayer> layers =
                shape.layers().stream().filter(layer -> travels(layer.name())).toList();
        isAdopting = true;
        try {
            content.shape().adopt(shape.grid(), layers);
        } finally {
            isAdopting = false;
        }
        Map<String, LayerState> changed = new HashMap<>();
        for (WorldShape.OfLayer layer : layers) {
            if (withStates
                    && layer.state()
                            != Objects.requireNonNullElseGet(
                                    states.put(layer.name(), layer.state()),
                                    () -> content.shape().bakedState(layer.name()))) {
                changed.put(layer.name(), layer.state());
            }
            if (!layer.seed().isEmpty()
                    && content.manifest().layer(layer.name()).generator() == null
                    && warnedOf.add(layer.name())) {
                Log.warn("the server generates the layer " + Values.describe(layer.name())
                        + " and this client does not, so it has only the cells that have changed");
            }
        }
        content.shape().setStates(changed);
    }
}
