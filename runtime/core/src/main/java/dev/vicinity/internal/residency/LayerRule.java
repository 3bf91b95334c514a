package dev.vicinity.internal.residency;

import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import java.util.Objects;

/** What a layer asks of the rule. */
public record LayerRule(Radii radii, boolean enabled) {
    public static final LayerRule DEFAULT = new LayerRule(Radii.NONE, true);

    public LayerRule changedBy(LayerSettings settings) {
        Radii named = radii.overlaidWith(settings.radii());
        return new LayerRule(
                new Radii(WorldRule.unlessZero(named.load()), WorldRule.unlessZero(named.unload())).inOrder(),
                Objects.requireNonNullElse(settings.enabled(), enabled));
    }
}
