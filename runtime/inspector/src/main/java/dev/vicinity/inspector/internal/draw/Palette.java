package dev.vicinity.inspector.internal.draw;

import java.awt.Color;

/** The hues are Okabe and Ito's, which the colour-blind can tell apart. */
public final class Palette {
    public static final Color CLEAR = new Color(0, 0, 0, 0);
    public static final Color PANEL = new Color(0x1a1e26);
    public static final Color WELL = new Color(0x0f1217);
    public static final Color RAISED = new Color(0x2b323e);
    public static final Color LINE = new Color(0x3a4351);

    public static final Color TEXT = new Color(0xeef1f6);
    public static final Color MUTED = new Color(0xa3aebd);
    public static final Color SUBDUED = new Color(0x8f9bad);
    public static final Color DIMMED = new Color(0x737e8f);

    public static final Color ACCENT = new Color(0x56b4e9);
    public static final Color YELLOW = new Color(0xd9b62b);
    public static final Color AMBER = new Color(0xf2b53c);
    public static final Color ORANGE = new Color(0xffa25c);
    public static final Color VIOLET = new Color(0xd9a8ff);
    public static final Color PINK = new Color(0xcc79a7);
    public static final Color VERMILION = new Color(0xd55e00);
    public static final Color GREEN = new Color(0x7af0c4);

    private Palette() {}

    public static Color faded(Color colour, double opacity) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) (255 * opacity));
    }
}
