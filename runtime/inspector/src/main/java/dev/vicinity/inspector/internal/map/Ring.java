package dev.vicinity.inspector.internal.map;

import dev.vicinity.inspector.internal.draw.Palette;
import java.awt.Color;

/** One of the circles around a source. */
public record Ring(Kind kind, double metres) {
    /** In the order in which they are drawn. */
    public enum Kind {
        EXCLUSION,
        PROXY,
        UNLOAD,
        LOAD,
        ACTIVATION,
        MEMORY,
        MINIMUM;

        /** The same on the map and in the 3D view. */
        public Color colour() {
            return switch (this) {
                case EXCLUSION -> Palette.VERMILION;
                case PROXY -> Palette.VIOLET;
                case UNLOAD -> Palette.ORANGE;
                case LOAD -> Palette.TEXT;
                case ACTIVATION -> Palette.GREEN;
                case MEMORY -> Palette.YELLOW;
                case MINIMUM -> Palette.AMBER;
            };
        }
    }
}
