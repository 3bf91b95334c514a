package dev.vicinity.builtin;

import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;

/**
 * The light of a time of day, for {@link Daylight#set}. Its colours are linear.
 *
 * @param sunDirection the way that the sun's light travels, of any length but 0
 * @param sunColor the sun's colour
 * @param sunIntensity what multiplies that colour; 0 is no sun
 * @param ambient the light that comes from all around
 * @param top the sky straight above
 * @param horizon the sky at and below the horizon, and the fog
 */
public record Atmosphere(
        Vector3f sunDirection,
        ColorRGBA sunColor,
        float sunIntensity,
        ColorRGBA ambient,
        ColorRGBA top,
        ColorRGBA horizon) {
    /** Refuses a direction with no length, and an intensity that is negative or not finite. */
    public Atmosphere {
        if (!(sunDirection.length() > 0) || !Vector3f.isValidVector(sunDirection)) {
            throw new IllegalArgumentException("the sun needs a direction, not " + sunDirection);
        }
        if (!Float.isFinite(sunIntensity) || sunIntensity < 0) {
            throw new IllegalArgumentException("the sun's intensity must be 0 or more, not " + sunIntensity);
        }
    }

    /** A clear day, with which a {@link Daylight} starts. */
    public static Atmosphere day() {
        return new Atmosphere(
                new Vector3f(-0.3f, -0.76f, -0.58f),
                new ColorRGBA(1, 0.67f / 0.72f, 0.56f / 0.72f, 1),
                0.72f,
                new ColorRGBA(0.26f, 0.28f, 0.33f, 1),
                new ColorRGBA().setAsSrgb(0.3f, 0.54f, 0.88f, 1),
                new ColorRGBA().setAsSrgb(0.8f, 0.88f, 0.95f, 1));
    }

    /** The same under another sun. */
    public Atmosphere withSun(Vector3f direction, ColorRGBA color, float intensity) {
        return new Atmosphere(direction, color, intensity, ambient, top, horizon);
    }

    /** The same with another ambient light. */
    public Atmosphere withAmbient(ColorRGBA color) {
        return new Atmosphere(sunDirection, sunColor, sunIntensity, color, top, horizon);
    }

    /** The same under another sky. */
    public Atmosphere withSky(ColorRGBA topColor, ColorRGBA horizonColor) {
        return new Atmosphere(sunDirection, sunColor, sunIntensity, ambient, topColor, horizonColor);
    }
}
