package dev.vicinity;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Predicate;

/** A screenshot, with its first row at the top. */
public final class Picture {
    /** In sRGB, from 0 to 255. */
    public record Pixel(int r, int g, int b) {
        public static Pixel of(int rgb) {
            return new Pixel(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255);
        }

        /** The largest difference in a channel. */
        public int distance(Pixel other) {
            return Math.max(Math.abs(r - other.r), Math.max(Math.abs(g - other.g), Math.abs(b - other.b)));
        }

        public int brightness() {
            return (r + g + b) / 3;
        }
    }

    private final int[] rgb;
    private final int size;
    private final Camera camera;

    Picture(ByteBuffer rgbaFromTheBottom, int size, Camera camera) {
        this.size = size;
        this.camera = camera;
        rgb = new int[size * size];
        Arrays.setAll(rgb, i -> {
            int at = 4 * ((size - 1 - i / size) * size + i % size);
            return (rgbaFromTheBottom.get(at) & 255) << 16
                    | (rgbaFromTheBottom.get(at + 1) & 255) << 8
                    | (rgbaFromTheBottom.get(at + 2) & 255);
        });
    }

    public Pixel pixel(int column, int row) {
        return Pixel.of(rgb[row * size + column]);
    }

    /** The pixel on which this point of the scene falls. */
    public Pixel at(double x, double y, double z) {
        Vector3f onScreen = camera.getScreenCoordinates(new Vector3f((float) x, (float) y, (float) z));
        return pixel((int) onScreen.x, size - 1 - (int) onScreen.y);
    }

    public long count(Predicate<Pixel> which) {
        return Arrays.stream(rgb).mapToObj(Pixel::of).filter(which).count();
    }

    /** How many pixels differ from the other picture's by more than the tolerance. */
    public int differences(Picture other, int tolerance) {
        int count = 0;
        for (int i = 0; i < rgb.length; i++) {
            count += Pixel.of(rgb[i]).distance(Pixel.of(other.rgb[i])) > tolerance ? 1 : 0;
        }
        return count;
    }

    public BufferedImage image() {
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, size, size, rgb, 0, size);
        return image;
    }
}
