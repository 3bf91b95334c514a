package dev.vicinity.ground.internal.shape;

import dev.vicinity.record.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A PNG's first channel, at the depth that it was saved in and with no correction of gamma. */
record PngPixels(BufferedImage image) implements Pixels {
    static PngPixels read(Path file) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        try (InputStream bytes = Files.newInputStream(file);
                ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            reader.setInput(in, true, true);
            return new PngPixels(reader.read(0));
        } catch (javax.imageio.IIOException | IllegalArgumentException e) {
            throw new InputException(
                    e.getCause() instanceof OutOfMemoryError
                            ? "expected a PNG that fits in memory: save it as a raw .r16, which is read in pieces"
                            : "expected a whole 8 or 16-bit PNG, but it is cut off, damaged or of another kind");
        } finally {
            reader.dispose();
        }
    }

    @Override
    public int width() {
        return image.getWidth();
    }

    @Override
    public int height() {
        return image.getHeight();
    }

    @Override
    public double at(int column, int row) {
        int sample = image.getRaster().getSample(column, row, 0);
        return image.getColorModel() instanceof IndexColorModel palette
                ? palette.getRed(sample) / 255.0
                : sample / (double) ((1 << image.getColorModel().getComponentSize(0)) - 1);
    }
}
