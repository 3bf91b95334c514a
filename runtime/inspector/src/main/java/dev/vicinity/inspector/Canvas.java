package dev.vicinity.inspector;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.Node;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.QuadBackgroundComponent;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.Consumer;

/** A widget that shows a drawing, pixel for pixel. */
final class Canvas {
    final Panel panel = new Panel(Kit.STYLE);

    private final double scale;
    private final BufferedImage picture;
    private final Image texels;

    Canvas(Kit kit, Node parent, Box box) {
        scale = kit.scale;
        int width = Math.max(1, kit.pixels(box.width()));
        int height = Math.max(1, kit.pixels(box.height()));
        picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        texels = new Image(
                Image.Format.BGRA8, width, height, BufferUtils.createByteBuffer(4 * width * height), ColorSpace.sRGB);
        Texture2D texture = new Texture2D(texels);
        texture.setMagFilter(Texture.MagFilter.Nearest);
        texture.setMinFilter(Texture.MinFilter.NearestNoMipMaps);
        QuadBackgroundComponent background = new QuadBackgroundComponent(texture);
        background.setColor(ColorRGBA.White);
        panel.setBackground(background);
        kit.add(parent, panel, box);
    }

    void draw(Consumer<Pen> drawing) {
        try (Pen pen = new Pen(picture, scale)) {
            drawing.accept(pen);
        }
        int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
        IntBuffer rows =
                texels.getData(0).clear().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        for (int y = picture.getHeight() - 1; y >= 0; y--) {
            rows.put(pixels, y * picture.getWidth(), picture.getWidth());
        }
        texels.setUpdateNeeded();
    }
}
