package dev.vicinity.inspector.internal.widget;

import com.jme3.math.ColorRGBA;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.QuadBackgroundComponent;
import dev.vicinity.inspector.internal.draw.Pen;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.Consumer;

/** A widget that shows a drawing, pixel for pixel. After a change of size it must be drawn again. */
public final class Canvas extends Panel {
    private final double scale;
    private final Texture2D texture = new Texture2D();
    private BufferedImage picture = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE);

    public Canvas(WidgetKit kit) {
        super(WidgetKit.STYLE);
        scale = kit.scale;
        texture.setImage(texelsFor(picture));
        texture.setMagFilter(Texture.MagFilter.Nearest);
        texture.setMinFilter(Texture.MinFilter.NearestNoMipMaps);
        QuadBackgroundComponent background = new QuadBackgroundComponent(texture);
        background.setColor(ColorRGBA.White);
        setBackground(background);
    }

    public void draw(Consumer<Pen> drawing) {
        int width = Math.max(1, (int) getSize().x);
        int height = Math.max(1, (int) getSize().y);
        if (width != picture.getWidth() || height != picture.getHeight()) {
            picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
            texture.setImage(texelsFor(picture));
        }
        try (Pen pen = new Pen(picture, scale)) {
            drawing.accept(pen);
        }
        int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
        Image texels = texture.getImage();
        IntBuffer rows =
                texels.getData(0).clear().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        for (int y = picture.getHeight() - 1; y >= 0; y--) {
            rows.put(pixels, y * picture.getWidth(), picture.getWidth());
        }
        texels.setUpdateNeeded();
    }

    private static Image texelsFor(BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        return new Image(
                Image.Format.BGRA8, width, height, BufferUtils.createByteBuffer(4 * width * height), ColorSpace.sRGB);
    }
}
