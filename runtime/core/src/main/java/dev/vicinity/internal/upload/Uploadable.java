package dev.vicinity.internal.upload;

import dev.vicinity.internal.art.Lease;

/** Something that is to be on the graphics card before it is first drawn. */
public interface Uploadable {
    /** The same object at each call. */
    Upload upload();

    /** False while its images are not decoded, as when it was loaded before the world was first drawn. */
    default boolean isDecoded() {
        return true;
    }

    /** Off the frame thread, while the lease holds it. */
    default void decode(Lease lease) {}
}
