package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Torus;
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
        @Nullable Double proxyUnloadPin,
        Radii activation,
        double cooldown,
        Torus torus) {
    public static final WorldRule DEFAULT = new WorldRule(Radii.NONE, 1.5, null, null, Radii.NONE, 0, Torus.NONE);

    private static final double DEFAULT_LOAD_RADIUS = 120;
    private static final double PROXY_FACTOR = 4;
    private static final double PROXY_BAND_FACTOR = 1.2;

    /** The rule after a change of settings, which is refused if the radii would contradict each other. */
    public WorldRule changedBy(Settings settings) {
        Radii named = radii.overlaidWith(settings.radii());
        Radii active = activation.overlaidWith(settings.activation());
        Double pin = settings.proxyRadius();
        Double unloadPin = settings.proxyUnloadRadius();
        boolean handedBack = pin != null && pin == 0;
        WorldRule changed = new WorldRule(
                new Radii(named.load(), unlessZero(named.unload())).inOrder(),
                Objects.requireNonNullElse(settings.unloadFactor(), unloadFactor),
                unlessZero(pin == null ? proxyPin : pin),
                unlessZero(unloadPin == null && !handedBack ? proxyUnloadPin : unloadPin),
                activationInOrder(new Radii(unlessZero(active.load()), unlessZero(active.unload()))),
                Objects.requireNonNullElse(settings.cooldown(), cooldown),
                settings.wrapX() == null || settings.wrapZ() == null
                        ? torus
                        : new Torus(settings.wrapX(), settings.wrapZ()));
        changed.checkPin("proxyRadius", changed.proxyPin, pin != null);
        changed.checkPin("proxyUnloadRadius", changed.proxyUnloadPin, unloadPin != null);
        if (changed.proxyPin != null && changed.proxyUnloadPin != null && changed.proxyUnloadPin < changed.proxyPin) {
            throw InputException.expected(
                            "at least the proxyRadius of " + Values.describe(changed.proxyPin), changed.proxyUnloadPin)
                    .in("proxyUnloadRadius");
        }
        return changed;
    }

    public WorldRule with(Torus other) {
        return new WorldRule(radii, unloadFactor, proxyPin, proxyUnloadPin, activation, cooldown, other);
    }

    /** The same with other radii, and no pins. */
    public WorldRule unpinned(Radii newRadii, double factor) {
        return new WorldRule(newRadii, factor, null, null, activation, cooldown, torus);
    }

    /** Returns the activate and deactivate radii, or refuses them if the second lies inside the first. */
    public static Radii activationInOrder(Radii radii) {
        if (radii.load() != null && radii.unload() != null && radii.unload() < radii.load()) {
            throw InputException.expected(
                            "at least the activateRadius of " + Values.describe(radii.load()), radii.unload())
                    .in("deactivateRadius");
        }
        return radii;
    }

    /** The activate and deactivate radii within some content radii, found as those are. Null if nothing names any. */
    public @Nullable Band active(Source source, LayerRule layer, Band content) {
        Radii ofSource = source.traits().activation();
        Radii own = ofSource.namesAny() ? ofSource : activation;
        Band ownBand = own.namesAny() ? resolve(own, content.inner()).cappedBy(content) : null;
        if (!layer.activation().namesAny()) {
            return ownBand;
        }
        Band ofLayer = resolve(layer.activation(), content.inner()).cappedBy(content);
        return source.capLayers() && ownBand != null ? ofLayer.cappedBy(ownBand) : ofLayer;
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
