package dev.vicinity.inspector;

import com.jme3.asset.AssetManager;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.ColoredComponent;
import com.simsilica.lemur.component.TbtQuadBackgroundComponent;
import com.simsilica.lemur.event.CursorButtonEvent;
import com.simsilica.lemur.event.CursorEventControl;
import com.simsilica.lemur.event.CursorMotionEvent;
import com.simsilica.lemur.event.DefaultCursorListener;
import java.awt.Color;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The look of the widgets at one size of window, and the placing of them on whole pixels. */
final class Kit {
    /** A style of the panel's own, so that it takes nothing from the game's. */
    static final String STYLE = "vicinity";

    static final double CORNER = 4;

    private static final double WHEEL_NOTCH = 120;
    private static final double NARROWEST = 960;
    private static final double LOWEST = 600;
    private static final double SMALLEST_SCALE = 0.5;

    final double scale;
    final Box window;
    final Typeface small;
    final Typeface body;
    final Typeface strong;
    final Typeface title;

    /** The field that takes the keys. */
    @Nullable
    Entry typing;

    private final boolean linear;
    private final int pixelsHigh;
    private final Map<Integer, Texture2D> discs = new HashMap<>();
    private float depth;

    Kit(AssetManager assets, int pixelsWide, int pixelsHigh, boolean linear) {
        this.linear = linear;
        this.pixelsHigh = pixelsHigh;
        scale = scaleFor(pixelsWide, pixelsHigh);
        window = new Box(0, 0, Math.max(pixelsWide / scale, NARROWEST), Math.max(pixelsHigh / scale, LOWEST));
        small = new Typeface(assets, Typeface.REGULAR, pixels(12), linear);
        body = new Typeface(assets, Typeface.REGULAR, pixels(13), linear);
        strong = new Typeface(assets, Typeface.MEDIUM, pixels(13), linear);
        title = new Typeface(assets, Typeface.MEDIUM, pixels(16), linear);
    }

    /** Pixels to a point. A large window gives some of its room to the 3D view; a small one shrinks the panel. */
    static double scaleFor(int pixelsWide, int pixelsHigh) {
        double fit = Math.min(pixelsWide / 1000.0, pixelsHigh / 720.0);
        return fit > 1
                ? 1 + 0.75 * (fit - 1)
                : Math.max(SMALLEST_SCALE, Math.min(1, Math.min(pixelsWide / NARROWEST, pixelsHigh / LOWEST)));
    }

    int pixels(double points) {
        return (int) Math.round(points * scale);
    }

    double pointsAcross(double pixelX) {
        return pixelX / scale;
    }

    /** jME counts up from the bottom. */
    double pointsDown(double pixelY) {
        return (pixelsHigh - pixelY) / scale;
    }

    ColorRGBA rgba(Color colour) {
        float[] parts = colour.getRGBComponents(null);
        return linear
                ? new ColorRGBA(toLinear(parts[0]), toLinear(parts[1]), toLinear(parts[2]), parts[3])
                : new ColorRGBA(parts[0], parts[1], parts[2], parts[3]);
    }

    /** Puts a widget in front of all that were added before it. */
    <T extends Panel> T add(Node parent, T widget, Box box) {
        widget.setLocalTranslation(0, 0, ++depth);
        place(widget, box);
        parent.attachChild(widget);
        return widget;
    }

    void place(Panel widget, Box box) {
        widget.setLocalTranslation(pixels(box.x()), pixelsHigh - pixels(box.y()), widget.getLocalTranslation().z);
        widget.setPreferredSize(
                new Vector3f(Math.max(0, pixels(box.width())), Math.max(0, pixels(box.height())), 0.5f));
    }

    Panel plate(Node parent, Box box, Color colour, double corner) {
        Panel plate = new Panel(STYLE);
        plate.setBackground(rounded(colour, corner));
        return add(parent, plate, box);
    }

    void tint(Panel widget, Color colour) {
        ((ColoredComponent) widget.getBackground()).setColor(rgba(colour));
    }

    TbtQuadBackgroundComponent rounded(Color colour, double corner) {
        int radius = (int) (corner * scale);
        TbtQuadBackgroundComponent background = TbtQuadBackgroundComponent.create(
                discs.computeIfAbsent(radius, Kit::disc), 1, radius, radius, radius + 2, radius + 2, 0.01f, false);
        background.setMargin(0, 0);
        background.setColor(rgba(colour));
        return background;
    }

    /** Lemur picks what is merely culled, so a hidden widget leaves the scene. */
    static void showIf(boolean shown, Node parent, Spatial child) {
        if (shown) {
            parent.attachChild(child);
        } else {
            parent.detachChild(child);
        }
    }

    void listen(Spatial widget, Gesture gesture) {
        CursorEventControl.addListenersToSpatial(widget, new DefaultCursorListener() {
            @Override
            public void cursorButtonEvent(CursorButtonEvent event, Spatial target, Spatial capture) {
                event.setConsumed();
                if (event.isPressed()) {
                    gesture.press(pointsAcross(event.getX()), pointsDown(event.getY()), event.getButtonIndex());
                } else if (capture == widget) {
                    gesture.release(pointsAcross(event.getX()), pointsDown(event.getY()));
                }
            }

            @Override
            public void cursorMoved(CursorMotionEvent event, Spatial target, Spatial capture) {
                double x = pointsAcross(event.getX());
                double y = pointsDown(event.getY());
                if (capture == widget) {
                    gesture.drag(x, y);
                } else if (capture == null && event.getScrollDelta() != 0) {
                    gesture.wheel(x, y, event.getScrollDelta() / WHEEL_NOTCH);
                }
            }
        });
    }

    /** jME's own conversion is a plain power, which makes dark colours darker than the same ones in a texture. */
    private static float toLinear(float srgb) {
        return (float) (srgb <= 0.04045 ? srgb / 12.92 : Math.pow((srgb + 0.055) / 1.055, 2.4));
    }

    /** Four corners, with two texels between them to be stretched. */
    private static Texture2D disc(int radius) {
        int side = 2 * radius + 2;
        ByteBuffer texels = BufferUtils.createByteBuffer(4 * side * side);
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                double across = Math.max(0, Math.abs(x + 0.5 - side / 2.0) - 0.5);
                double down = Math.max(0, Math.abs(y + 0.5 - side / 2.0) - 0.5);
                double cover = across == 0 || down == 0 ? 1 : radius + 1 - Math.hypot(across, down);
                texels.putShort((short) -1).put((byte) -1).put((byte) (255 * Math.max(0, Math.min(cover, 1))));
            }
        }
        return new Texture2D(new Image(Image.Format.RGBA8, side, side, texels.flip(), ColorSpace.Linear));
    }
}
