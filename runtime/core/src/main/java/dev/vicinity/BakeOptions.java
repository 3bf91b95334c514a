package dev.vicinity;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How a world file is baked. */
public final class BakeOptions {
    @Nullable
    Path previous;

    @Nullable
    Boolean navigation;

    /** For a bake with no previous release. */
    public BakeOptions() {}

    /** The world file of the last release, which may be the bake's own target. Entities keep their ids, so its saves go on working. */
    public BakeOptions previous(Path world) {
        previous = requireNonNull(world, "previous");
        return this;
    }

    /** Whether the file holds the tiles of the navigation mesh. By default, it does if navigation is on. */
    public BakeOptions navigation(boolean stored) {
        navigation = stored;
        return this;
    }
}
