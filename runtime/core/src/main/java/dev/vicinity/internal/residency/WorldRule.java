package dev.vicinity.internal.residency;

import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The world's radii and pins, and how the radii of a source and a layer come out against them. */
public record WorldRule(
        Radii radii,
        double unloadFactor,
        @Nullable Double proxyPin,
        @Nullable Double proxyUnloadPin) {
    public static final WorldRule DEFAULT = new WorldRule(Radii.NONE, 1.5, null, null);

    private static final double DEFAULT_LOAD_RADIUS = 120;
    private static final double PROXY_FACTOR = 4;
    private static final double PROXY_BAND_FACTOR = 1.2;

    /** The rule after a change of settings, which is refused if the radii would contradict each other. */
    public WorldRule changedBy(Settings settings) {
        Radii named = radii.overlaidWith(settings.radii());
        Double pin = settings.proxyRadius();
        Double unloadPin = settings.proxyUnloadRadius();
        boolean handedBack = pin != null && pin == 0;
        WorldRule changed = new WorldRule(
                new Radii(named.load(), unlessZero(named.unload())).inOrder(),
                Objects.requireNonNullElse(settings.unloadFactor(), unloadFactor),
                unlessZero(pin == null ? proxyPin : pin),
                unlessZero(unloadPin == null && !handedBack ? proxyUnloadPin : unloadPin));
        changed.checkPin("proxyRadius", changed.proxyPin, pin != null);
        changed.checkPin("proxyUnloadRadius", changed.proxyUnloadPin, unloadPin != null);
        if (changed.proxyPin != null && changed.proxyUnloadPin != null && changed.proxyUnloadPin < changed.proxyPin) {
            throw InputException.expected(
                            "at least the proxyRadius of " + Values.describe(changed.proxyPin), changed.proxyUnloadPin)
                    .in("proxyUnloadRadius");
        }
        return changed;
    }

    /** The load and unload radii for sources that name none. */
    public Band content() {
        return resolve(radii, DEFAULT_LOAD_RADIUS);
    }

    /** The load and unload radii of a source, in a layer that names none. */
    public Band content(Radii ofSource) {
        return ofSource.namesAny() ? resolve(ofSource, content().inner()) : content();
    }

    public Band content(Source source, LayerRule layer) {
        Band own = content(source.radii());
        if (!layer.radii().namesAny()) {
            return own;
        }
        Band ofLayer = resolve(layer.radii(), own.inner());
        return source.capLayers() ? ofLayer.cappedBy(own) : ofLayer;
    }

    /** The proxy radii that go with some content radii. A pin that the content reaches gives way. */
    public Band far(Band content) {
        double unload = content.outer();
        double following = PROXY_FACTOR * unload;
        if (proxyPin != null && proxyPin <= unload) {
            return new Band(following, PROXY_BAND_FACTOR * following);
        }
        double inner = proxyPin == null ? following : proxyPin;
        return proxyUnloadPin != null && proxyUnloadPin > unload
                ? new Band(Math.min(inner, proxyUnloadPin), proxyUnloadPin)
                : new Band(inner, PROXY_BAND_FACTOR * inner);
    }

    static @Nullable Double unlessZero(@Nullable Double radius) {
        return radius == null || radius == 0 ? null : radius;
    }

    private Band resolve(Radii named, double inheritedLoad) {
        double load = Objects.requireNonNullElse(named.load(), inheritedLoad);
        double unload = Objects.requireNonNullElse(named.unload(), load * unloadFactor);
        return new Band(Math.min(load, unload), unload);
    }

    private void checkPin(String name, @Nullable Double pin, boolean justNamed) {
        double unload = content().outer();
        if (pin == null || pin > unload) {
            return;
        }
        if (justNamed) {
            throw InputException.expected("more than the unloadRadius of " + Values.describe(unload), pin)
                    .in(name);
        }
        String below = "less than the pinned " + name + " of " + Values.describe(pin)
                + " (proxyRadius = 0 hands the pins back)";
        throw InputException.expected(below, unload).in("unloadRadius");
    }
}
