package dev.vicinity.editor.internal.stage;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.Authoring;
import dev.vicinity.Streaming;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.option.LayerState;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the files that the world's sources and held regions ask for. */
final class Reach {
    /** The far field is read no further than this, however far it reaches in the game. */
    private static final int MOST_CELLS_OF_FAR_FIELD = 32;

    private static final int MOST_CELLS = 128;

    private record Circle(double x, double z, double radius) {}

    private final Streaming streaming;
    private final Authoring authoring;
    private final Document document;
    private Map<String, List<Circle>> circles = Map.of();
    private List<CellEvent.Square> held = List.of();

    Reach(Streaming streaming, Authoring authoring, Document document) {
        this.streaming = streaming;
        this.authoring = authoring;
        this.document = document;
    }

    /** Has the next {@link #ifChanged} give all again. */
    void forget() {
        circles = Map.of();
    }

    /** The files that pass a test, nearest first. Null if the sources ask for about what they did. */
    @Nullable
    List<String> ifChanged(List<CellEvent.Square> heldNow, Predicate<String> test) {
        Map<String, List<Circle>> now = circles();
        if (now.equals(circles) && heldNow.equals(held)) {
            return null;
        }
        circles = now;
        held = heldNow;
        Map<String, Double> distances = new HashMap<>();
        now.forEach((name, around) -> {
            Layer layer = document.layers().named(name);
            for (Circle circle : around) {
                double r = circle.radius();
                CellEvent.Square area =
                        new CellEvent.Square(circle.x() - r, circle.z() - r, circle.x() + r, circle.z() + r);
                for (String file : Double.isInfinite(r)
                        ? Folders.cellFiles(document.folder, layer)
                        : document.filesWithin(layer, area)) {
                    double distance = test.test(file) ? layer.distanceTo(file, circle.x(), circle.z()) : Double.NaN;
                    if (distance <= r) {
                        distances.merge(file, distance, Math::min);
                    }
                }
            }
            held.forEach(area -> document.filesWithin(layer, area).stream()
                    .filter(test)
                    .forEach(file -> distances.putIfAbsent(file, Double.MAX_VALUE)));
        });
        return distances.keySet().stream()
                .sorted(Comparator.comparing(distances::get))
                .toList();
    }

    /** Each is about the middle of its source's cell, so that it stays the same while the source is in that. */
    private Map<String, List<Circle>> circles() {
        Map<String, List<Circle>> all = new HashMap<>();
        List<SourceInfo> sources = streaming.sources();
        Set<String> ofTheMap = document.layers().names();
        for (LayerInfo info : streaming.layers()) {
            if (ofTheMap.contains(info.name()) && info.effectiveState() != LayerState.UNLOADED) {
                double size = document.layers().named(info.name()).cells().size();
                all.put(
                        info.name(),
                        info.persistent()
                                ? List.of(new Circle(0, 0, Double.POSITIVE_INFINITY))
                                : sources.stream()
                                        .filter(source -> source.enabled()
                                                && source.mode().equals("include"))
                                        .map(source -> around(source, info, size))
                                        .distinct()
                                        .toList());
            }
        }
        return all;
    }

    private Circle around(SourceInfo source, LayerInfo layer, double size) {
        double radius = requireNonNullElse(layer.loadRadius(), source.loadRadius());
        if (authoring.derivesProxies(layer.name())) {
            radius = Math.max(radius, Math.min(source.proxyRadius(), MOST_CELLS_OF_FAR_FIELD * size));
        }
        return new Circle(
                size * Math.rint(source.position().x() / size),
                size * Math.rint(source.position().z() / size),
                Math.min(radius, MOST_CELLS * size) + size);
    }
}
