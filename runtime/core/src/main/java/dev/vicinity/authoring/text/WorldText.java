package dev.vicinity.authoring.text;

import dev.vicinity.info.Config;

/** A {@code world.json}, as it was read. A period is 0 along an axis where the map does not wrap. */
public record WorldText(double cellSize, Config.GridOrigin origin, Config.Wrap wrap) {
    /** Those of a layer with no settings. */
    public Cells cells() {
        return new Cells(cellSize, origin, wrap, 0);
    }
}
