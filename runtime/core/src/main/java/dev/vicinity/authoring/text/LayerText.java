package dev.vicinity.authoring.text;

import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/**
 * A {@code layer.json}, as it was read.
 *
 * @param derivation how its proxies are derived, if they are
 */
public record LayerText(
        String name, LayerSettings settings, @Nullable ProxyOptions derivation) {
    /** Its cells, given the world's. */
    public Cells cellsIn(Cells world) {
        Table named = settings.named();
        return world.ofLayer(
                named.get("level") instanceof Double level ? level.intValue() : 0,
                named.get("cellHeight") instanceof Double height ? height : 0);
    }
}
