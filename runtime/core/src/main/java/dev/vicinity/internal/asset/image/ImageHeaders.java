package dev.vicinity.internal.asset.image;

import com.jme3.asset.AssetKey;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.record.InputException;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import javax.imageio.ImageReader;

/** What jME's own loaders would make of a texture, found without decoding it. */
public final class ImageHeaders {
    private static final int TGA_HEADER_BYTES = 18;
    private static final Set<String> PICTURES = Set.of("png", "jpg", "jpeg", "gif", "bmp", "webp");

    private ImageHeaders() {}

    /** A format whose header is not read counts as its file's size, which is right for DDS. */
    public static long bytesInJme(ImageSource source) throws IOException {
        String extension = new AssetKey<>(source.name()).getExtension();
        if (PICTURES.contains(extension)) {
            return ImageDecoder.read(source.opener(), ImageHeaders::ofPicture);
        }
        if (extension.equals("tga")) {
            return ofTga(source);
        }
        try (InputStream in = source.opener().open()) {
            return in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Throws an {@code InputException} for a picture whose header is bad, or has a side that no graphics card takes. */
    public static void check(ImageSource source) throws IOException {
        if (PICTURES.contains(new AssetKey<>(source.name()).getExtension())) {
            ImageDecoder.decodedBytes(source.opener());
        }
    }

    /** jME keeps grey as it is, in a byte for each pixel. */
    private static long ofPicture(ImageReader reader) throws IOException {
        return reader.getImageTypes(0).next().getBufferedImageType() == BufferedImage.TYPE_BYTE_GRAY
                ? (long) reader.getWidth(0) * reader.getHeight(0)
                : ImageDecoder.decodedBytes(reader);
    }

    private static long ofTga(ImageSource source) throws IOException {
        try (InputStream in = source.opener().open()) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(TGA_HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            if (header.capacity() < TGA_HEADER_BYTES) {
                throw new InputException("it is cut off");
            }
            long width = header.getChar(12);
            long height = header.getChar(14);
            int bitsInAPixel = header.get(16);
            return width * height * (bitsInAPixel == 32 ? 4 : 3);
        }
    }
}
