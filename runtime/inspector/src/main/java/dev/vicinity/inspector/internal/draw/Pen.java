package dev.vicinity.inspector.internal.draw;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;

/** Draws on a picture, in points. Boxes and text land on whole pixels. */
public final class Pen implements AutoCloseable {
    public final Box bounds;

    private final Graphics2D graphics;
    private final double scale;
    private final AffineTransform toPixels;
    private Font font;

    public Pen(BufferedImage picture, double scale) {
        this.scale = scale;
        bounds = new Box(0, 0, picture.getWidth() / scale, picture.getHeight() / scale);
        toPixels = AffineTransform.getScaleInstance(scale, scale);
        font = Typeface.REGULAR.deriveFont((float) pixels(11));
        graphics = picture.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    public void fill(Box box, Color colour) {
        int left = pixels(Math.max(box.x(), 0));
        int top = pixels(Math.max(box.y(), 0));
        prepare(colour, false);
        graphics.fillRect(
                left,
                top,
                pixels(Math.min(box.right(), bounds.width())) - left,
                pixels(Math.min(box.bottom(), bounds.height())) - top);
    }

    public void fill(Shape shape, Color colour) {
        prepare(colour, true);
        graphics.fill(toPixels.createTransformedShape(shape));
    }

    public void fillRounded(Box box, Color colour) {
        fill(new RoundRectangle2D.Double(box.x(), box.y(), box.width(), box.height(), 8, 8), colour);
    }

    public void dot(double x, double y, double radius, Color colour) {
        fill(new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius), colour);
    }

    public void frame(Box box, double thickness, Color colour) {
        fill(box.part(0, 0, box.width(), thickness), colour);
        fill(box.part(0, box.height() - thickness, box.width(), thickness), colour);
        fill(box.part(0, 0, thickness, box.height()), colour);
        fill(box.part(box.width() - thickness, 0, thickness, box.height()), colour);
    }

    /** A dash of 0 is a solid line. */
    public void stroke(Shape shape, double thickness, double dash, Color colour) {
        float[] dashes = dash == 0 ? null : new float[] {(float) (dash * scale), (float) (3 * scale)};
        prepare(colour, true);
        graphics.setStroke(new BasicStroke(
                (float) (thickness * scale), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        graphics.draw(toPixels.createTransformedShape(shape));
    }

    public void line(double fromX, double fromY, double toX, double toY, double thickness, Color colour) {
        stroke(new Line2D.Double(fromX, fromY, toX, toY), thickness, 0, colour);
    }

    public void setFont(Font family, double size) {
        font = family.deriveFont((float) pixels(size));
    }

    /** Returns the text's width. */
    public double text(String text, double x, double baseline, Color colour) {
        prepare(colour, false);
        graphics.setFont(Typeface.ableToShow(font, text));
        graphics.drawString(text, pixels(x), pixels(baseline));
        return widthOf(text);
    }

    public void textEndingAt(String text, double right, double baseline, Color colour) {
        text(text, right - widthOf(text), baseline, colour);
    }

    public double widthOf(String text) {
        return graphics.getFontMetrics(Typeface.ableToShow(font, text)).stringWidth(text) / scale;
    }

    public String fitted(String text, double width) {
        return PlainText.unescaped(PlainText.fitted(text, pixels(width), letter -> pixels(widthOf(letter))));
    }

    @Override
    public void close() {
        graphics.dispose();
    }

    private void prepare(Color colour, boolean smooth) {
        graphics.setColor(colour);
        graphics.setRenderingHint(
                RenderingHints.KEY_ANTIALIASING,
                smooth ? RenderingHints.VALUE_ANTIALIAS_ON : RenderingHints.VALUE_ANTIALIAS_OFF);
    }

    private int pixels(double points) {
        return (int) Math.round(points * scale);
    }
}
