package dev.vicinity.player.window;

import com.jme3.renderer.Renderer;
import com.jme3.system.JmeSystem;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.file.Pictures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Writes what has just been drawn to a file. */
final class Screenshot {
    private static final int BYTES_PER_PIXEL = 4;

    private Screenshot() {}

    static void write(Renderer renderer, int width, int height, Path file) {
        ByteBuffer pixels = BufferUtils.createByteBuffer(width * height * BYTES_PER_PIXEL);
        renderer.readFrameBuffer(null, pixels);
        // The window ignores the alpha that blending leaves behind, and so must the picture.
        for (int alpha = BYTES_PER_PIXEL - 1; alpha < pixels.capacity(); alpha += BYTES_PER_PIXEL) {
            pixels.put(alpha, (byte) 0xFF);
        }
        try {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            JmeSystem.writeImageFile(out, "png", pixels, width, height);
            Pictures.SCREENSHOT.write(file, out.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
