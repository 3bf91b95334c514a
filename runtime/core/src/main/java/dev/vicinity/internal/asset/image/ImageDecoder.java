package dev.vicinity.internal.asset.image;

import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.record.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes the PNG, JPEG and WebP images of glTF files into texels of 8 bits a channel, top row first. */
public final class ImageDecoder {
    /** What graphics cards take. */
    static final int LONGEST_SIDE = 16_384;

    interface Reading<T> {
        T from(ImageReader reader) throws IOException;
    }

    private ImageDecoder() {}

    public static Image decode(ImageSource source, ArtLoad load) throws IOException {
        BufferedImage picture = read(source.opener(), reader -> {
            load.requireRoom(decodedBytes(reader));
            return reader.read(0);
        });
        boolean hasAlpha = picture.getColorModel().hasAlpha();
        ByteBuffer texels = load.allocate(picture.getWidth() * picture.getHeight() * (hasAlpha ? 4 : 3));
        if (picture.getType() == BufferedImage.TYPE_4BYTE_ABGR || picture.getType() == BufferedImage.TYPE_3BYTE_BGR) {
            texels.put(((DataBufferByte) picture.getRaster().getDataBuffer()).getData());
        } else if (picture.getColorModel() instanceof ComponentColorModel) {
            putSamples(picture, hasAlpha, texels);
        } else {
            putColours(picture, hasAlpha, texels);
        }
        Image.Format format = hasAlpha ? Image.Format.ABGR8 : Image.Format.BGR8;
        return new Image(format, picture.getWidth(), picture.getHeight(), texels.flip(), source.space());
    }

    /** What {@link #decode} would take, from the image's header alone. */
    public static long decodedBytes(ImageSource.Opener opener) throws IOException {
        return read(opener, ImageDecoder::decodedBytes);
    }

    /** A new image in magenta checks, for a texture that cannot be had. */
    public static Image placeholder(ArtLoad load) {
        int side = 8;
        ByteBuffer texels = load.allocate(3 * side * side);
        for (int i = 0; i < side * side; i++) {
            byte level = (byte) ((i / 2 + i / (2 * side)) % 2 == 0 ? 0xff : 0x20);
            texels.put(level).put((byte) 0x20).put(level);
        }
        return new Image(Image.Format.BGR8, side, side, texels.flip(), ColorSpace.sRGB);
    }

    static long decodedBytes(ImageReader reader) throws IOException {
        boolean hasAlpha = reader.getImageTypes(0).next().getColorModel().hasAlpha();
        return (long) reader.getWidth(0) * reader.getHeight(0) * (hasAlpha ? 4 : 3);
    }

    static <T> T read(ImageSource.Opener opener, Reading<T> reading) throws IOException {
        try (InputStream in = opener.open();
                ImageInputStream stream = new MemoryCacheImageInputStream(in)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
            if (!readers.hasNext()) {
                throw new InputException("it is not a PNG, JPEG or WebP image");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(stream, true, true);
                if (Math.max(reader.getWidth(0), reader.getHeight(0)) > LONGEST_SIDE) {
                    throw new InputException("it has " + reader.getWidth(0) + " by " + reader.getHeight(0)
                            + " pixels, and a side may have at most " + LONGEST_SIDE);
                }
                return reading.from(reader);
            } finally {
                reader.dispose();
            }
        }
    }

    /** As they are stored. Java takes grey to be linear, and would brighten it on the way to RGB. */
    private static void putSamples(BufferedImage picture, boolean hasAlpha, ByteBuffer texels) {
        int bands = picture.getRaster().getNumBands();
        int step = picture.getColorModel().getNumColorComponents() < 3 ? 0 : 1;
        int excessBits = picture.getColorModel().getComponentSize(0) - Byte.SIZE;
        int[] row = new int[picture.getWidth() * bands];
        for (int y = 0; y < picture.getHeight(); y++) {
            picture.getRaster().getPixels(0, y, picture.getWidth(), 1, row);
            for (int at = 0; at < row.length; at += bands) {
                if (hasAlpha) {
                    texels.put((byte) (row[at + bands - 1] >> excessBits));
                }
                for (int channel = 2; channel >= 0; channel--) {
                    texels.put((byte) (row[at + channel * step] >> excessBits));
                }
            }
        }
    }

    private static void putColours(BufferedImage picture, boolean hasAlpha, ByteBuffer texels) {
        int[] row = new int[picture.getWidth()];
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int argb : picture.getRGB(0, y, row.length, 1, row, 0, row.length)) {
                if (hasAlpha) {
                    texels.put((byte) (argb >> 24));
                }
                texels.put((byte) argb).put((byte) (argb >> 8)).put((byte) (argb >> 16));
            }
        }
    }
}
