package dev.vicinity.internal.stream.config;

import dev.vicinity.info.Config;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settings that began as a copy of a {@link Config}. A config does not tell a radius that was set from one that follows
 * another, so taking the copy as it is would fix every radius.
 */
public record EditedConfig(Settings edited, Config read, Config now) {
    private static final double HAND_BACK = 0;

    /** Whether settings name so many fields that no one would have written them by hand. */
    public static boolean looksCopied(Settings settings) {
        return Stream.of(
                        settings.cellSize(),
                        settings.radii().load(),
                        settings.radii().unload(),
                        settings.unloadFactor(),
                        settings.budget(),
                        settings.budgetMs(),
                        settings.proxyRadius(),
                        settings.proxyUnloadRadius(),
                        settings.loading())
                .allMatch(Objects::nonNull);
    }

    /** The settings of the residency rule that the edit means. */
    public Settings ofRule() {
        WorldRule following = WorldRule.DEFAULT.unpinned(Radii.of(read.loadRadius()), read.unloadFactor());
        Band far = following.far(new Band(read.loadRadius(), read.unloadRadius()));
        double unloadPinFactor = far.outer() / far.inner();
        Double activate = read.activateRadius();
        Settings settings = new Settings();
        meant(edited.radii().load(), Config::loadRadius, null).ifPresent(settings::loadRadius);
        meant(edited.radii().unload(), Config::unloadRadius, following.content().outer())
                .ifPresent(settings::unloadRadius);
        meant(edited.proxyRadius(), Config::proxyRadius, far.inner()).ifPresent(settings::proxyRadius);
        Double unloadPin = edited.proxyUnloadRadius();
        double followingUnloadPin = read.proxyRadius() * unloadPinFactor;
        meant(unloadPin, Config::proxyUnloadRadius, followingUnloadPin).ifPresent(settings::proxyUnloadRadius);
        // Letting proxyRadius follow again would also reset proxyUnloadRadius.
        if (!Objects.equals(settings.proxyRadius(), edited.proxyRadius())
                && Objects.equals(settings.proxyRadius(), HAND_BACK)
                && unloadPin != null
                && !isNear(unloadPin, followingUnloadPin)) {
            settings.proxyUnloadRadius(unloadPin);
        }
        meant(edited.activation().load(), Config::activateRadius, null).ifPresent(settings::activateRadius);
        meant(
                        edited.activation().unload(),
                        Config::deactivateRadius,
                        activate == null ? null : Math.min(activate * read.unloadFactor(), read.unloadRadius()))
                .ifPresent(settings::deactivateRadius);
        Optional.ofNullable(edited.unloadFactor()).ifPresent(settings::unloadFactor);
        Optional.ofNullable(edited.cooldown()).ifPresent(settings::cooldown);
        Double wrapX = edited.wrapX();
        Double wrapZ = edited.wrapZ();
        return wrapX == null || wrapZ == null ? settings : settings.wrap(wrapX, wrapZ);
    }

    /**
     * The value meant for one radius. One that was not edited stays as it is, unless it has changed since it was read:
     * then it goes back, and follows again if it did.
     */
    private Optional<Double> meant(
            @Nullable Double given, Function<Config, @Nullable Double> radius, @Nullable Double ifFollowing) {
        if (given == null || !given.equals(radius.apply(read))) {
            return Optional.ofNullable(given);
        }
        if (given.equals(radius.apply(now))) {
            return Optional.empty();
        }
        return Optional.of(ifFollowing != null && isNear(given, ifFollowing) ? HAND_BACK : given);
    }

    private static boolean isNear(double some, double other) {
        return Math.abs(some - other) <= 4 * Math.ulp(some);
    }
}
