package dev.vicinity.info;

import org.jspecify.annotations.Nullable;

/** Something that happened to a cell. {@code cause} says why it failed, and is null for the other kinds. */
public record CellEvent(
        Kind kind,
        String key,
        String layer,
        Square bounds,
        @Nullable String cause) {
    /** For one cell {@code LOADED} and {@code RELEASED} alternate, and between them so do {@code ACTIVATED} and {@code DEACTIVATED}. */
    public enum Kind {
        /** All its groups stand. */
        LOADED,
        /** Its groups have gone. */
        RELEASED,
        /** It could not be read, and will be tried again. */
        FAILED,
        /** All of it is drawn and updated. */
        ACTIVATED,
        /** It has stopped being active. */
        DEACTIVATED
    }

    /** A cell's extent on the ground plane. */
    public record Square(double minX, double minZ, double maxX, double maxZ) {}
}
