package dev.vicinity.internal.asset.image;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.record.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.Raster;
import java.io.IOException;

/** A picture as one brightness for each pixel, top row first. What is see-through counts as dark. */
public final class Greys {
    private static final int FULL = 255;

    private final int width;
    private final int height;
    private final byte[] levels;

    private Greys(BufferedImage picture) {
        this.width = picture.getWidth();
        this.height = picture.getHeight();
        this.levels = new byte[width * height];
        if (picture.getColorModel() instanceof ComponentColorModel model) {
            readSamples(picture.getRaster(), model);
        } else {
            readColours(picture);
        }
    }

    /** Of a PNG, a JPEG or a WebP. */
    public static Greys read(ImageSource.Opener opener) throws IOException {
        return new Greys(ImageDecoder.read(opener, reader -> {
            int bytes = 1 + reader.getImageTypes(0).next().getColorModel().getPixelSize() / Byte.SIZE;
            Headroom.checkToGrow((long) bytes * reader.getWidth(0) * reader.getHeight(0));
            // The reader of JPEG fills what is cut off with grey, and only warns.
            reader.addIIOReadWarningListener((unused, warning) -> {
                if (warning.contains("Truncated") || warning.contains("remature end")) {
                    throw new InputException("it is cut off");
                }
            });
            return reader.read(0);
        }));
    }

    /** From 0 to 1, at a place whose coordinates run from 0 to 1 as well. */
    public double at(double across, double down) {
        int column = Math.min((int) (across * width), width - 1);
        int row = Math.min((int) (down * height), height - 1);
        return Byte.toUnsignedInt(levels[row * width + column]) / (double) FULL;
    }

    /** As they are stored. Java takes grey to be linear, and would brighten it on the way to RGB. */
    private void readSamples(Raster raster, ComponentColorModel model) {
        int bands = raster.getNumBands();
        int step = model.getNumColorComponents() < 3 ? 0 : 1;
        double most = (1 << model.getComponentSize(0)) - 1;
        int[] row = new int[width * bands];
        for (int y = 0; y < height; y++) {
            raster.getPixels(0, y, width, 1, row);
            for (int x = 0, at = 0; x < width; x++, at += bands) {
                double alpha = model.hasAlpha() ? row[at + bands - 1] / most : 1;
                levels[y * width + x] = level(row[at], row[at + step], row[at + 2 * step], alpha / most);
            }
        }
    }

    private void readColours(BufferedImage picture) {
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            picture.getRGB(0, y, width, 1, row, 0, width);
            for (int x = 0; x < width; x++) {
                double factor = (row[x] >>> 24) / (double) (FULL * FULL);
                levels[y * width + x] = level((row[x] >> 16) & FULL, (row[x] >> 8) & FULL, row[x] & FULL, factor);
            }
        }
    }

    private static byte level(int red, int green, int blue, double factor) {
        return (byte) Math.round(FULL * factor * (0.299 * red + 0.587 * green + 0.114 * blue));
    }
}
