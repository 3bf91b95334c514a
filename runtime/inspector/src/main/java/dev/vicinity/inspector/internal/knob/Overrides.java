package dev.vicinity.inspector.internal.knob;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Says what comes before a radius: a layer's before a source's, and a source's before the world's. */
final class Overrides {
    static final String COOLDOWN = "cooldown";

    private final Tuning named;
    private final List<SourceInfo> sources;
    private final List<LayerInfo> layers;

    /** Only sources that are on, and layers that are on and have content, can make a radius matter. */
    Overrides(Tuning named, List<SourceInfo> sources, List<LayerInfo> layers) {
        this.named = named;
        this.sources = sources.stream().filter(SourceInfo::enabled).toList();
        this.layers = layers.stream()
                .filter(layer ->
                        layer.effectiveState() != LayerState.UNLOADED && !layer.persistent() && layer.cells() > 0)
                .toList();
    }

    static boolean isOfActivation(String field) {
        return field.equals(Rings.ACTIVATE) || field.equals(Rings.DEACTIVATE);
    }

    /** Empty if the radius is in force wherever it could be. */
    Optional<Row.Remark> of(Knob knob) {
        if (knob.equals(Knob.world(COOLDOWN))) {
            return byLayers(COOLDOWN, false);
        }
        if (!knob.field().startsWith("proxy")
                && !List.of(Rings.LOAD, Rings.UNLOAD, Rings.ACTIVATE, Rings.DEACTIVATE)
                        .contains(knob.field())) {
            return Optional.empty();
        }
        return switch (knob.scope()) {
            case WORLD -> knob.field().startsWith("proxy") ? ofPin(knob) : ofWorld(knob.field());
            case SOURCE -> ofSource(knob);
            case LAYER -> ofLayer(knob);
        };
    }

    private Optional<Row.Remark> ofWorld(String field) {
        Predicate<SourceInfo> own = source -> hasOwn(Scope.SOURCE, source.name(), field);
        Optional<Row.Remark> bySources = bySources(own, "Overridden by ");
        Optional<Row.Remark> byLayers = byLayers(
                field,
                sources.stream().anyMatch(own.negate().and(source -> source.capLayers() || Rings.excludes(source))));
        return bySources
                .filter(Row.Remark::idle)
                .or(() -> byLayers.filter(Row.Remark::idle))
                .or(() -> bySources)
                .or(() -> byLayers);
    }

    private Optional<Row.Remark> ofPin(Knob knob) {
        Double pin = named.get(knob);
        return bySources(source -> pin != null && source.unloadRadius() >= pin, "Within the unload radius of ");
    }

    private Optional<Row.Remark> ofSource(Knob knob) {
        List<SourceInfo> namesakes =
                sources.stream().filter(each -> each.name().equals(knob.name())).toList();
        return namesakes.isEmpty()
                ? Optional.of(new Row.Remark("The source is off", true))
                : namesakes.stream().anyMatch(Rings::excludes)
                        ? Optional.empty()
                        : byLayers(knob.field(), namesakes.stream().anyMatch(SourceInfo::capLayers));
    }

    private Optional<Row.Remark> ofLayer(Knob knob) {
        Double radius = named.get(knob);
        if (radius == null || isOfActivation(knob.field())) {
            return Optional.empty();
        }
        boolean isLoad = knob.field().equals(Rings.LOAD);
        // A capped load radius still matters while an unload radius follows it.
        double follower = isLoad && !named.has(knob.beside(Rings.UNLOAD))
                ? radius * requireNonNull(named.get(Knob.world("unloadFactor")))
                : Double.POSITIVE_INFINITY;
        return bySources(
                source -> source.capLayers()
                        && radius > (isLoad ? source.loadRadius() : source.unloadRadius())
                        && follower > source.unloadRadius(),
                "Capped by ");
    }

    private Optional<Row.Remark> bySources(Predicate<SourceInfo> overrides, String how) {
        List<String> names =
                sources.stream().filter(overrides).map(SourceInfo::name).toList();
        boolean all = names.size() == sources.size();
        return remark(how, "source", names, all);
    }

    private Optional<Row.Remark> byLayers(String field, boolean capsThem) {
        List<String> names = layers.stream()
                .map(LayerInfo::name)
                .filter(name -> hasOwn(Scope.LAYER, name, field))
                .toList();
        return remark("Overridden by ", "layer", names, names.size() == layers.size() && !capsThem);
    }

    /** Whoever names only an unload radius still inherits the load radius. */
    private boolean hasOwn(Scope scope, String name, String field) {
        List<String> others = field.equals(Rings.UNLOAD)
                ? List.of(Rings.LOAD)
                : isOfActivation(field) ? List.of(Rings.ACTIVATE, Rings.DEACTIVATE) : List.of();
        Knob knob = new Knob(scope, name, field);
        return named.has(knob) || others.stream().map(knob::beside).anyMatch(named::has);
    }

    private static Optional<Row.Remark> remark(String how, String kind, List<String> names, boolean everywhere) {
        if (names.isEmpty()) {
            return Optional.empty();
        }
        List<String> quoted =
                names.stream().distinct().map(name -> "“" + name + "”").toList();
        String who = switch (quoted.size()) {
            case 1 -> kind + " " + quoted.get(0);
            case 2 -> kind + "s " + quoted.get(0) + " and " + quoted.get(1);
            default -> kind + " " + quoted.get(0) + " and " + (quoted.size() - 1) + " more";
        };
        return Optional.of(new Row.Remark((everywhere ? how : "Except for ") + who, everywhere));
    }
}
