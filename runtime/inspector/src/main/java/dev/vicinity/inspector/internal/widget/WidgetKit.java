package dev.vicinity.inspector.internal.widget;

import com.jme3.asset.AssetManager;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import com.simsilica.lemur.Axis;
import com.simsilica.lemur.Panel;
import com.simsilica.lemur.component.ColoredComponent;
import com.simsilica.lemur.component.TbtQuadBackgroundComponent;
import com.simsilica.lemur.core.AbstractGuiControlListener;
import com.simsilica.lemur.core.GuiControl;
import com.simsilica.lemur.event.CursorButtonEvent;
import com.simsilica.lemur.event.CursorEventControl;
import com.simsilica.lemur.event.CursorMotionEvent;
import com.simsilica.lemur.event.DefaultCursorListener;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Typeface;
import java.awt.Color;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the widgets of one window share: the scale from points to pixels, the fonts, the backgrounds, and which field
 * has the keys. Widgets are put together in {@link Strip}s and {@link Overlay}s.
 */
public final class WidgetKit {
    /** A style of the panel's own, so that it takes nothing from the game's. */
    public static final String STYLE = "vicinity";

    public static final double CORNER = 4;

    private static final double WHEEL_NOTCH = 120;
    private static final double NARROWEST = 960;
    private static final double LOWEST = 600;
    private static final double SMALLEST_SCALE = 0.5;

    /** Pixels to a point. */
    public final double scale;

    /** The room for widgets, in points. It reaches beyond a window that is very small. */
    public final Box window;

    public final Typeface small;
    public final Typeface body;
    public final Typeface strong;
    public final Typeface title;

    @Nullable
    LineEditor typing;

    private final boolean linear;
    private final int pixelsHigh;
    private final Map<Integer, Texture2D> discs = new HashMap<>();

    public WidgetKit(AssetManager assets, int pixelsWide, int pixelsHigh, boolean linear) {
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

    /** The field that takes the keys, if any. */
    public @Nullable LineEditor typing() {
        return typing;
    }

    public int pixels(double points) {
        return (int) Math.round(points * scale);
    }

    public ColorRGBA rgba(Color colour) {
        float[] parts = colour.getRGBComponents(null);
        return linear
                ? new ColorRGBA(toLinear(parts[0]), toLinear(parts[1]), toLinear(parts[2]), parts[3])
                : new ColorRGBA(parts[0], parts[1], parts[2], parts[3]);
    }

    public double widthOf(Panel widget) {
        return widget.getSize().x / scale;
    }

    public double heightOf(Panel widget) {
        return widget.getSize().y / scale;
    }

    /** Whether a widget is over a pixel of the window, counted as jME does from the bottom left. */
    public static boolean covers(Panel widget, int x, int y) {
        Vector3f corner = widget.getWorldTranslation();
        return new Box(corner.x, -corner.y, widget.getSize().x, widget.getSize().y).contains(x, -y);
    }

    /** Lays a widget out over the whole window. A window that is too small shows its top left part. */
    public void fillWindow(Panel widget) {
        widget.setLocalTranslation(0, pixelsHigh, 0);
        widget.setPreferredSize(new Vector3f(pixels(window.width()), pixels(window.height()), 0));
        widget.setSize(widget.getPreferredSize());
    }

    public Strip row() {
        return new Strip(this, Axis.X);
    }

    public Strip column() {
        return new Strip(this, Axis.Y);
    }

    public Panel plate(Color colour, double corner) {
        Panel plate = new Panel(STYLE);
        plate.setBackground(rounded(colour, corner));
        return plate;
    }

    /** Places a part that moves freely within its parent, such as a thumb. The box is from the parent's corner. */
    void place(Panel part, Box box) {
        part.setLocalTranslation(pixels(box.x()), -pixels(box.y()), 0.25f);
        Vector3f size = new Vector3f(Math.max(0, pixels(box.width())), Math.max(0, pixels(box.height())), 0);
        if (!size.equals(part.getSize())) {
            part.setSize(size);
        }
    }

    public void tint(Panel widget, Color colour) {
        ((ColoredComponent) widget.getBackground()).setColor(rgba(colour));
    }

    TbtQuadBackgroundComponent rounded(Color colour, double corner) {
        int radius = (int) (corner * scale);
        TbtQuadBackgroundComponent background = TbtQuadBackgroundComponent.create(
                discs.computeIfAbsent(radius, WidgetKit::disc),
                1,
                radius,
                radius,
                radius + 2,
                radius + 2,
                0.01f,
                false);
        background.setMargin(0, 0);
        background.setColor(rgba(colour));
        return background;
    }

    /** Runs an action each time that a widget has been laid out. */
    public static void onResize(Panel widget, Runnable action) {
        widget.getControl(GuiControl.class).addListener(new AbstractGuiControlListener() {
            @Override
            public void reshape(GuiControl source, Vector3f corner, Vector3f size) {
                action.run();
            }
        });
    }

    public void listen(Spatial widget, Gesture gesture) {
        CursorEventControl.addListenersToSpatial(widget, new DefaultCursorListener() {
            @Override
            public void cursorButtonEvent(CursorButtonEvent event, Spatial target, Spatial capture) {
                event.setConsumed();
                if (event.isPressed()) {
                    gesture.press(across(event.getX()), down(event.getY()), event.getButtonIndex());
                } else if (capture == widget) {
                    gesture.release(across(event.getX()), down(event.getY()));
                }
            }

            @Override
            public void cursorMoved(CursorMotionEvent event, Spatial target, Spatial capture) {
                double x = across(event.getX());
                double y = down(event.getY());
                if (capture == widget) {
                    gesture.drag(x, y);
                } else if (capture == null && event.getScrollDelta() != 0) {
                    gesture.wheel(x, y, event.getScrollDelta() / WHEEL_NOTCH);
                }
            }

            private double across(float pixelX) {
                return (pixelX - widget.getWorldTranslation().x) / scale;
            }

            /** jME counts up from the bottom. */
            private double down(float pixelY) {
                return (widget.getWorldTranslation().y - pixelY) / scale;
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
