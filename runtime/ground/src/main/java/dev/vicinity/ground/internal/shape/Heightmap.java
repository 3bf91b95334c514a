package dev.vicinity.ground.internal.shape;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file's samples stretched over a square: its corner pixels lie on the corners, and its first row at the least z. */
public final class Heightmap implements Heights {
    private final Pixels pixels;
    private final double size;
    private final double black;
    private final double white;

    private Heightmap(Pixels pixels, double size, double black, double white) {
        this.pixels = pixels;
        this.size = size;
        this.black = black;
        this.white = white;
    }

    /** Refuses a file that is missing, cut off or not as wide as given. {@code name} is what errors call it. */
    public static Heightmap open(
            Path file, String name, @Nullable Double width, double size, double black, double white) {
        String quoted = Values.describe(name);
        try {
            return new Heightmap(checked(read(file, quoted, width), width), size, black, white);
        } catch (InputException e) {
            throw new InputException(quoted + ": " + e.getMessage());
        } catch (IOException e) {
            throw new InputException(quoted + " cannot be read: " + StoreException.explain(e));
        }
    }

    @Override
    public double at(double x, double z) {
        double u = Math.max(0, Math.min(x / size + 0.5, 1)) * (pixels.width() - 1);
        double v = Math.max(0, Math.min(z / size + 0.5, 1)) * (pixels.height() - 1);
        int column = Math.min((int) u, pixels.width() - 2);
        int row = Math.min((int) v, pixels.height() - 2);
        double near = org.joml.Math.lerp(pixels.at(column, row), pixels.at(column + 1, row), u - column);
        double far = org.joml.Math.lerp(pixels.at(column, row + 1), pixels.at(column + 1, row + 1), u - column);
        return org.joml.Math.lerp(black, white, org.joml.Math.lerp(near, far, v - row));
    }

    @Override
    public double lowest() {
        return black;
    }

    @Override
    public void close() {
        pixels.close();
    }

    private static Pixels read(Path file, String name, @Nullable Double width) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new InputException("expected a .png or .r16 file, but there is no such file");
        }
        String lower = file.toString().toLowerCase(Locale.ROOT);
        if (lower.endsWith(".png")) {
            return PngPixels.read(file);
        }
        if (lower.endsWith(".r16") || lower.endsWith(".raw")) {
            return new RawPixels(file, name, width);
        }
        throw new InputException("expected a name that ends in .png, .r16 or .raw");
    }

    private static Pixels checked(Pixels pixels, @Nullable Double width) {
        boolean tooSmall = pixels.width() < 2 || pixels.height() < 2;
        if (tooSmall || (width != null && width != pixels.width())) {
            pixels.close();
            throw new InputException(
                    "expected " + (tooSmall ? "at least 2 by 2 samples" : "a width of " + Values.describe(width))
                            + ", but it is " + pixels.width() + " by " + pixels.height());
        }
        return pixels;
    }
}
