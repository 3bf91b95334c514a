package dev.vicinity.living.internal.particles;

import java.util.Locale;

/** How one kind of particle moves and looks. Speeds are in sizes a second, so that {@code size} scales the whole effect. */
enum Preset {
    FIRE(55, 0.5, 0.9, 0xffe066, 0xf03800),
    SMOKE(7, 0.6, 5, 0x8f8f92, 0xb8b8bc),
    SPARKS(14, 0.06, 1.6, 0xfff0a0, 0xff5a10);

    final double rate;
    final double size;
    final double life;

    /** As 0xRRGGBB in sRGB. */
    final int young;

    final int old;

    Preset(double rate, double size, double life, int young, int old) {
        this.rate = rate;
        this.size = size;
        this.life = life;
        this.young = young;
        this.old = old;
    }

    static Preset named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** How far the fastest particle has risen. {@code share} is the part of its life that has gone. */
    float rise(float age, float share) {
        return switch (this) {
            case FIRE -> 0.25f + age * (1.5f + 1.5f * share);
            case SMOKE -> age * (1.8f - 0.4f * share);
            case SPARKS -> age * (52 - 26 * share);
        };
    }

    /** How far the outermost particle is from the axis. */
    float spread(float age, float share) {
        return switch (this) {
            case FIRE -> 0.6f * (1 - 0.7f * share);
            case SMOKE -> 0.15f + 0.3f * age;
            case SPARKS -> 2 + 9 * age;
        };
    }

    float width(float share) {
        return switch (this) {
            case FIRE -> 1.15f * (1 - 0.85f * share * share) * Math.min(1, 0.45f + 3 * share);
            case SMOKE -> 0.9f + 3 * share;
            case SPARKS -> 1.3f - 0.7f * share;
        };
    }

    float opacity(float share) {
        return switch (this) {
            case FIRE -> 0.85f * Math.min(1, 10 * share) * (1 - share * share * share);
            case SMOKE -> 0.5f * Math.min(1, 8 * share) * (1 - share) * (1 - 0.5f * share);
            case SPARKS -> Math.min(1, 4 * (1 - share));
        };
    }

    /** The opacity of its texture at a place, each of whose coordinates runs from -1 to 1. */
    double texel(double x, double y) {
        double angle = Math.atan2(y, x);
        double inside = switch (this) {
            case FIRE -> 2.2 * (1 - Math.hypot(x * (1.45 + 0.65 * y), y));
            case SMOKE ->
                1.3 * (1 - Math.hypot(x, y) * (1.12 + 0.07 * Math.sin(3 * angle) + 0.05 * Math.sin(5 * angle + 1)));
            case SPARKS -> 1.6 * (1 - Math.hypot(x, y));
        };
        double edge = Math.max(0, Math.min(1, inside));
        return edge * edge * (3 - 2 * edge);
    }
}
