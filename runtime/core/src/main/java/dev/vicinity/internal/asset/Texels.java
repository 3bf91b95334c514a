package dev.vicinity.internal.asset;

import com.jme3.math.ColorRGBA;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import com.jme3.texture.image.ImageRaster;
import dev.vicinity.internal.proxy.Blend;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector4d;

/** A small copy of an image, which is sampled as a graphics card samples the image itself. */
final class Texels {
    /** Stands for an image that cannot be read, as a compressed one cannot. */
    private static final int GREY = 0xff7b7b7b;

    /** As 0xAARRGGBB in sRGB. */
    private record Level(int width, int height, int[] texels) {}

    private final Level first;

    /** The mipmaps, of which all but the first are made when they are needed. */
    private final List<Level> levels = new ArrayList<>();

    /** How many of the image's texels one of the copy's stands for. */
    private final double coarseness;

    private Texels(Level first, double coarseness) {
        this.first = first;
        levels.add(first);
        this.coarseness = coarseness;
    }

    /** The copy is at most {@code side} texels along each side. */
    static Texels of(Image image, int side) {
        ByteBuffer data = image.getData(0);
        if (data == null) {
            return new Texels(new Level(1, 1, new int[] {-1}), 1);
        }
        ImageRaster raster;
        try {
            // A raster moves its buffer's position, and the renderer may be reading that.
            raster = ImageRaster.create(new Image(
                    image.getFormat(),
                    image.getWidth(),
                    image.getHeight(),
                    data.duplicate().clear(),
                    ColorSpace.Linear));
        } catch (UnsupportedOperationException ofSuchAFormat) {
            return new Texels(new Level(1, 1, new int[] {GREY}), 1);
        }
        Level copy = copy(raster, side, image.getColorSpace() == ColorSpace.Linear);
        return new Texels(copy, (double) image.getWidth() * image.getHeight() / copy.texels().length);
    }

    /** With its mipmaps. */
    long bytes() {
        return Integer.BYTES * 4L * first.texels().length / 3;
    }

    /**
     * Multiplies a linear colour and an alpha by those at a place.
     *
     * @param footprint the share of the image that a pixel covers
     */
    void tint(Vector4d colour, Texture sampler, double s, double t, double footprint) {
        double covered = footprint * first.texels().length;
        double level = sampler.getMinFilter().usesMipMapLevels() && covered * coarseness > 1
                ? Math.max(0, StrictMath.log(covered) / StrictMath.log(4))
                : -1;
        Vector4d sum = new Vector4d(0);
        if (level < 0) {
            add(first, sampler, Math.floor(s * first.width()), Math.floor(t * first.height()), 1, sum);
        } else {
            addFour(level((int) level), sampler, s, t, 1 - level % 1, sum);
            addFour(level((int) level + 1), sampler, s, t, level % 1, sum);
        }
        colour.mul(sum);
    }

    /** Each texel is one of those that it stands for, taken by chance so that a fine pattern keeps its mean. */
    private static Level copy(ImageRaster raster, int side, boolean linear) {
        int width = Math.min(side, raster.getWidth());
        int height = Math.min(side, raster.getHeight());
        int[] texels = new int[width * height];
        Random random = new Random(0);
        ColorRGBA texel = new ColorRGBA();
        for (int i = 0; i < texels.length; i++) {
            int chance = random.nextInt();
            raster.getPixel(
                    (int) ((i % width + (chance & 0xffff) / 65_536.0) * raster.getWidth() / width),
                    (int) ((Math.floorDiv(i, width) + (chance >>> 16) / 65_536.0) * raster.getHeight() / height),
                    texel);
            int colour = linear ? Blend.packed(texel.r, texel.g, texel.b) : Blend.pack(texel.r, texel.g, texel.b);
            texels[i] = alpha(texel.a) | colour;
        }
        return new Level(width, height, texels);
    }

    private static int alpha(double share) {
        return (int) Math.round(255 * Math.max(0, Math.min(1, share))) << 24;
    }

    private synchronized Level level(int number) {
        Level last = levels.get(levels.size() - 1);
        while (levels.size() <= number && last.texels().length > 1) {
            last = halved(last);
            levels.add(last);
        }
        return levels.get(Math.min(number, levels.size() - 1));
    }

    private static Level halved(Level from) {
        int width = Math.max(1, from.width() / 2);
        int[] texels = new int[width * Math.max(1, from.height() / 2)];
        Vector4d sum = new Vector4d();
        for (int i = 0; i < texels.length; i++) {
            sum.zero();
            for (int corner = 0; corner < 4; corner++) {
                int x = Math.min(from.width() - 1, 2 * (i % width) + corner % 2);
                int y = Math.min(from.height() - 1, 2 * (i / width) + corner / 2);
                add(from.texels()[y * from.width() + x], 0.25, sum);
            }
            texels[i] = alpha(sum.w) | Blend.packed(sum.x, sum.y, sum.z);
        }
        return new Level(width, texels.length / width, texels);
    }

    private static void addFour(Level level, Texture sampler, double s, double t, double weight, Vector4d sum) {
        double x = s * level.width() - 0.5;
        double y = t * level.height() - 0.5;
        double left = Math.floor(x);
        double top = Math.floor(y);
        add(level, sampler, left, top, weight * (left + 1 - x) * (top + 1 - y), sum);
        add(level, sampler, left + 1, top, weight * (x - left) * (top + 1 - y), sum);
        add(level, sampler, left, top + 1, weight * (left + 1 - x) * (y - top), sum);
        add(level, sampler, left + 1, top + 1, weight * (x - left) * (y - top), sum);
    }

    private static void add(Level level, Texture sampler, double x, double y, double weight, Vector4d sum) {
        int column = wrapped((int) x, level.width(), sampler.getWrap(Texture.WrapAxis.S));
        int row = wrapped((int) y, level.height(), sampler.getWrap(Texture.WrapAxis.T));
        add(level.texels()[row * level.width() + column], weight, sum);
    }

    private static void add(int texel, double weight, Vector4d sum) {
        sum.add(
                weight * Blend.linearLevel(texel >> 16),
                weight * Blend.linearLevel(texel >> 8),
                weight * Blend.linearLevel(texel),
                weight * (texel >>> 24) / 255);
    }

    private static int wrapped(int index, int texels, Texture.WrapMode mode) {
        int inTwo = Math.floorMod(index, 2 * texels);
        return switch (mode) {
            case Repeat -> inTwo % texels;
            case MirroredRepeat -> Math.min(inTwo, 2 * texels - 1 - inTwo);
            default -> Math.max(0, Math.min(texels - 1, index));
        };
    }
}
