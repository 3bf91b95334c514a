package dev.vicinity.ground.internal.tile;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import dev.vicinity.ground.internal.shape.Noise;
import dev.vicinity.internal.shading.Materials;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The built-in look of terrain: meadow, upland and snow by the height above its entity, and rock where it is steep. */
final class Palette {
    private static final ColorRGBA LUSH = srgb(0x4f8443);
    private static final ColorRGBA MEADOW = srgb(0x84a853);
    private static final ColorRGBA UPLAND = srgb(0x7f8c58);
    private static final ColorRGBA ROCK = srgb(0x7f7e7e);
    private static final ColorRGBA SNOW = srgb(0xffffff);

    /** Blurs the lines between them, and keeps flat ground from being one colour. */
    private static final Noise PATCHES = new Noise(1, 1, 420, 3);

    /** Texels along a tile's side, and the most that one darkens the ground, out of 255. */
    private static final int GRAIN_SIDE = 512;

    private static final int GRAIN_DEPTH = 44;

    /** Makes up for the grain, and lets sunlit snow be white. */
    private static final float BRIGHTNESS = 1.3f;

    private Palette() {}

    static Material material(AssetManager assets) {
        Material material = new Material(assets, com.jme3.material.Materials.LIGHTING);
        material.setBoolean("UseMaterialColors", true);
        material.setBoolean("UseVertexColor", true);
        material.setColor("Diffuse", ColorRGBA.White.mult(BRIGHTNESS).setAlpha(1));
        material.setColor("Ambient", ColorRGBA.White.mult(BRIGHTNESS).setAlpha(1));
        material.setColor("Specular", ColorRGBA.Black.clone());
        material.setTexture("DiffuseMap", grain());
        return Materials.mended(material);
    }

    /** Speckles, by which the eye tells how near the ground is. From afar they even out. */
    private static Texture grain() {
        Random random = new Random(1);
        ByteBuffer texels = BufferUtils.createByteBuffer(GRAIN_SIDE * GRAIN_SIDE);
        while (texels.hasRemaining()) {
            texels.put((byte) (255 - random.nextInt(GRAIN_DEPTH)));
        }
        Texture grain = new Texture2D(
                new Image(Image.Format.Luminance8, GRAIN_SIDE, GRAIN_SIDE, texels.flip(), ColorSpace.Linear));
        grain.setWrap(Texture.WrapMode.Repeat);
        grain.setMinFilter(Texture.MinFilter.Trilinear);
        return grain;
    }

    /** For each crossing of some columns and rows of samples, row by row, the patch that {@link #put} takes. */
    static double[] patches(long[] columns, long[] rows, double spacing) {
        double[] x = new double[columns.length * rows.length];
        double[] z = new double[x.length];
        for (int at = 0; at < x.length; at++) {
            x[at] = (double) columns[at % columns.length] * spacing;
            z[at] = (double) rows[at / columns.length] * spacing;
        }
        return PATCHES.atAll(x, z);
    }

    /** {@code flatness} is the y of the ground's normal. {@code paint} is that of stamps, times its alpha. */
    static void put(FloatBuffer colours, double patch, double height, double flatness, @Nullable ColorRGBA paint) {
        double level = height + 160 * patch;
        ColorRGBA colour = LUSH.clone()
                .interpolateLocal(MEADOW, share(patch, -0.35, 0.3))
                .interpolateLocal(UPLAND, share(level, 60, 360))
                .interpolateLocal(ROCK, Math.max(share(level, 380, 620), share(flatness + 0.05 * patch, 0.8, 0.7)))
                .interpolateLocal(SNOW, share(level, 680, 780) * share(flatness, 0.58, 0.7));
        if (paint != null) {
            colour.multLocal(1 - paint.a).addLocal(paint);
        }
        colours.put(colour.r).put(colour.g).put(colour.b).put(1);
    }

    private static float share(double value, double none, double all) {
        return (float) Math.max(0, Math.min((value - none) / (all - none), 1));
    }

    private static ColorRGBA srgb(int rgb) {
        return new ColorRGBA().setAsSrgb((rgb >> 16) / 255f, (rgb >> 8 & 255) / 255f, (rgb & 255) / 255f, 1);
    }
}
