package dev.vicinity.ground.internal.tile;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import dev.vicinity.ground.internal.shape.Noise;
import java.nio.ByteBuffer;

/** The built-in look of terrain: meadow, upland and snow by the height above its entity, and rock where it is steep. */
final class Palette {
    private static final ColorRGBA LUSH = srgb(0x5f9446);
    private static final ColorRGBA MEADOW = srgb(0x86ab55);
    private static final ColorRGBA UPLAND = srgb(0x8d9459);
    private static final ColorRGBA ROCK = srgb(0x8a847c);
    private static final ColorRGBA SNOW = srgb(0xf2f5f8);

    /** Blurs the lines between them, and keeps flat ground from being one colour. */
    private static final Noise PATCHES = new Noise(1, 1, 170, 3);

    private Palette() {}

    static Material material(AssetManager assets) {
        Material material = new Material(assets, Materials.LIGHTING);
        material.setBoolean("UseMaterialColors", true);
        material.setBoolean("UseVertexColor", true);
        material.setColor("Diffuse", ColorRGBA.White.clone());
        material.setColor("Ambient", ColorRGBA.White.clone());
        material.setColor("Specular", ColorRGBA.Black.clone());
        return material;
    }

    /** {@code flatness} is the y of the ground's normal. */
    static void put(ByteBuffer colours, double x, double height, double z, double flatness) {
        double patch = PATCHES.at(x, z);
        double level = height + 90 * patch;
        ColorRGBA colour = LUSH.clone()
                .interpolateLocal(MEADOW, share(level, -60, 60))
                .interpolateLocal(UPLAND, share(level, 120, 360))
                .interpolateLocal(ROCK, Math.max(share(level, 380, 620), share(flatness + 0.05 * patch, 0.87, 0.76)))
                .interpolateLocal(SNOW, share(level, 680, 780) * share(flatness, 0.6, 0.76));
        colours.put(channel(colour.r))
                .put(channel(colour.g))
                .put(channel(colour.b))
                .put(channel(1));
    }

    private static float share(double value, double none, double all) {
        return (float) Math.max(0, Math.min((value - none) / (all - none), 1));
    }

    private static byte channel(float value) {
        return (byte) Math.round(value * 255);
    }

    private static ColorRGBA srgb(int rgb) {
        return new ColorRGBA().setAsSrgb((rgb >> 16) / 255f, (rgb >> 8 & 255) / 255f, (rgb & 255) / 255f, 1);
    }
}
