package dev.vicinity.internal.art;

import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import java.nio.ByteBuffer;
import java.util.ArrayList;

/** Changes an image's content in place, so that every material that has it follows. */
public final class Pixels {
    private static final ByteBuffer WHITE =
            ByteBuffer.allocateDirect(Integer.BYTES).putInt(0, -1);

    private Pixels() {}

    /** A new image of one white pixel. */
    public static Image blank(ColorSpace space) {
        return new Image(Image.Format.RGBA8, 1, 1, WHITE.duplicate(), space);
    }

    /** Gives an image the very buffers of another. It keeps a linear colour space, which a material may have set. */
    public static void fill(Image image, Image content) {
        image.setFormat(content.getFormat());
        image.setWidth(content.getWidth());
        image.setHeight(content.getHeight());
        image.setDepth(content.getDepth());
        image.setMipMapSizes(content.getMipMapSizes());
        image.setData(new ArrayList<>(content.getData()));
        if (image.getColorSpace() != ColorSpace.Linear) {
            image.setColorSpace(content.getColorSpace());
        }
    }

    static void blank(Image image) {
        fill(image, blank(image.getColorSpace()));
    }
}
