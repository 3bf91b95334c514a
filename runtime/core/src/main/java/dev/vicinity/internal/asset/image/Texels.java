package dev.vicinity.internal.asset.image;

import com.jme3.math.ColorRGBA;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import com.jme3.texture.image.ImageRaster;
import dev.vicinity.internal.proxy.Blend;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector4d;

/** A small copy of an image, which is sampled as a graphics card samples the image itself. */
public final class Texels {
    /** Stands for an image that cannot be read, as a compressed one cannot. */
    private static final int GREY = 0xff7b7b7b;

    /** As 0xAARRGGBB in sRGB. */
    @SuppressWarnings("ArrayRecordComponent") // None is ever compared.
    private record Level(int width, int height, int[] texels) {}

    private interface Source {
        /** As a level has it. */
        int texel(int x, int y);
    }

    private final Level first;

    /** The mipmaps, of which all but the first are made when they are needed. */
    private final List<Level> levels = new ArrayList<>();

    /** How many of the image's texels one of the copy's stands for, along a side. */
    private final double coarseness;

    private Texels(Level first, double coarseness) {
        this.first = first;
        levels.add(first);
        this.coarseness = coarseness;
    }

    /** The copy is at most {@code side} texels along each side. */
    public static Texels of(Image image, int side) {
        ByteBuffer data = image.getData(0);
        if (data == null) {
            return new Texels(new Level(1, 1, new int[] {-1}), 1);
        }
        Source source;
        try {
            source = source(image, data);
        } catch (UnsupportedOperationException ofSuchAFormat) {
            return new Texels(new Level(1, 1, new int[] {GREY}), 1);
        }
        Level copy = copy(source, image.getWidth(), image.getHeight(), side);
        return new Texels(copy, (double) image.getWidth() / copy.width());
    }

    public Vector2d size() {
        return new Vector2d(first.width(), first.height());
    }

    /** With its mipmaps. */
    public long bytes() {
        return Integer.BYTES * 4L * first.texels().length / 3;
    }

    /**
     * Multiplies a linear colour and an alpha by those at a place.
     *
     * @param footprint how many of its texels a pixel spans
     */
    public void tint(Vector4d colour, Texture sampler, double s, double t, double footprint) {
        double level = sampler.getMinFilter().usesMipMapLevels() && footprint * coarseness > 1
                ? Math.max(0, StrictMath.log(footprint) / StrictMath.log(2))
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

    private static Source source(Image image, ByteBuffer data) {
        boolean linear = image.getColorSpace() == ColorSpace.Linear;
        int width = image.getWidth();
        // A raster moves its buffer's position, and the renderer may be reading that.
        ByteBuffer own = data.duplicate().clear().order(ByteOrder.LITTLE_ENDIAN);
        // What PNG and JPEG files are decoded to is read many times faster without a raster.
        if (!linear && image.getFormat() == Image.Format.ABGR8) {
            return (x, y) -> Integer.rotateRight(own.getInt(4 * (y * width + x)), Byte.SIZE);
        }
        if (!linear && image.getFormat() == Image.Format.BGR8) {
            return (x, y) -> 0xff000000 | own.get(3 * (y * width + x) + 2) << 16 | own.getChar(3 * (y * width + x));
        }
        ImageRaster raster =
                ImageRaster.create(new Image(image.getFormat(), width, image.getHeight(), own, ColorSpace.Linear));
        ColorRGBA texel = new ColorRGBA();
        return (x, y) -> {
            raster.getPixel(x, y, texel);
            return alpha(texel.a)
                    | (linear ? Blend.packed(texel.r, texel.g, texel.b) : Blend.pack(texel.r, texel.g, texel.b));
        };
    }

    /** Each texel is one of those that it stands for, taken by chance so that a fine pattern keeps its mean. */
    private static Level copy(Source source, int fullWidth, int fullHeight, int side) {
        double shrunk = Math.min(1, (double) side / Math.max(fullWidth, fullHeight));
        int width = (int) Math.max(1, Math.round(shrunk * fullWidth));
        int height = (int) Math.max(1, Math.round(shrunk * fullHeight));
        double across = (double) fullWidth / width;
        double down = (double) fullHeight / height;
        int[] texels = new int[width * height];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int chance = HashCommon.murmurHash3(y * width + x);
                texels[y * width + x] = source.texel((int) ((x + (chance & 0xffff) / 65_536.0) * across), (int)
                        ((y + (chance >>> 16) / 65_536.0) * down));
            }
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
