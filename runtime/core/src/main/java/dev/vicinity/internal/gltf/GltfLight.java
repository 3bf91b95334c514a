package dev.vicinity.internal.gltf;

import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.record.Table;
import java.util.Arrays;

/**
 * A punctual light, in the terms of a {@code Light}.
 *
 * @param innerAngle and {@code outerAngle} are in radians from the axis
 */
record GltfLight(String type, ColorRGBA linear, double intensity, double radius, double innerAngle, double outerAngle) {
    static final String EXTENSION = "KHR_lights_punctual";

    private static final double GAIN_FOR_EACH_TENFOLD = 0.25;
    private static final double LEAST_RADIUS = 10;
    private static final double MOST_RADIUS = 100;

    /** jME needs a cone that is narrower than a half space, with an edge of some width. */
    private static final double WIDEST_CONE = Math.toRadians(89.5);

    private static final double NARROWEST_CONE = Math.toRadians(1);
    private static final double SHARPEST_EDGE = 0.95;

    static GltfLight read(Json json) {
        double[] colour = Arrays.stream(json.get("color").numbers(1, 1, 1))
                .map(channel -> clamp(channel, 0, 1))
                .toArray();
        double given = json.get("intensity").number(1);
        if (given < 0) {
            throw json.get("intensity").expected("a number of 0 or more");
        }
        double range = json.get("range").number(0);
        double outer = clamp(json.get("spot").get("outerConeAngle").number(Math.PI / 4), NARROWEST_CONE, WIDEST_CONE);
        return new GltfLight(
                json.get("type").oneOf("point", "spot", "directional"),
                new ColorRGBA((float) colour[0], (float) colour[1], (float) colour[2], 1),
                // Exporters write from 1 to 100,000 for an ordinary lamp, and there is no exposure to even that out.
                given <= 1 ? given : 1 + GAIN_FOR_EACH_TENFOLD * StrictMath.log10(given),
                range > 0 ? range : clamp(Math.sqrt(given), LEAST_RADIUS, MOST_RADIUS),
                clamp(json.get("spot").get("innerConeAngle").number(0), 0, SHARPEST_EDGE * outer),
                outer);
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    boolean hasDirection() {
        return !type.equals("point");
    }

    Table fields() {
        ColorRGBA srgb = linear.getAsSrgb();
        Table colour = Table.of("r", (double) srgb.r, "g", (double) srgb.g, "b", (double) srgb.b);
        return Table.of("type", type, "color", colour, "intensity", intensity)
                .with("radius", type.equals("directional") ? null : (Object) radius)
                .with("angle", type.equals("spot") ? (Object) Math.toDegrees(2 * outerAngle) : null);
    }

    Light make(String name) {
        Light light = switch (type) {
            case "directional" -> new DirectionalLight();
            case "point" -> new PointLight(new Vector3f(), (float) radius);
            default -> {
                SpotLight spot = new SpotLight();
                spot.setSpotRange((float) radius);
                spot.setSpotOuterAngle((float) outerAngle);
                spot.setSpotInnerAngle((float) innerAngle);
                yield spot;
            }
        };
        light.setName(name);
        light.setColor(linear.mult((float) intensity));
        return light;
    }
}
