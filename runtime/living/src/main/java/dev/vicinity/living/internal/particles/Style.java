package dev.vicinity.living.internal.particles;

import static java.util.Objects.requireNonNull;

import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** A component's fields, with its preset's values for those that are not set. The colours are linear. */
record Style(
        Preset preset,
        double rate,
        float size,
        float life,
        ColorRGBA young,
        ColorRGBA old,
        @Nullable String texture) {
    static final int MOST_PARTICLES = 2000;

    static Style of(Table fields) {
        Preset preset = Preset.named((String) requireNonNull(fields.get("preset")));
        double life = number(fields, "life", preset.life);
        String texture = (String) fields.get("texture");
        ColorRGBA young = linear(preset.young);
        ColorRGBA old = linear(preset.old);
        if (fields.get("color") != null) {
            old = Materials.linear(Colour.of(fields.get("color")));
            // What burns is palest where it is hottest.
            young = old.clone().interpolateLocal(ColorRGBA.White, preset == Preset.SMOKE || texture != null ? 0 : 0.4f);
            young.a = old.a;
        }
        return new Style(
                preset,
                Math.min(number(fields, "rate", preset.rate), MOST_PARTICLES / life),
                (float) number(fields, "size", preset.size),
                (float) life,
                young,
                old,
                texture);
    }

    private static double number(Table fields, String name, double absent) {
        return fields.get(name) instanceof Double number ? number : absent;
    }

    private static ColorRGBA linear(int srgb) {
        return new ColorRGBA().setAsSrgb((srgb >> 16) / 255f, (srgb >> 8 & 255) / 255f, (srgb & 255) / 255f, 1);
    }
}
