package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import org.jspecify.annotations.Nullable;

/** A cell as the rule sees it. */
public interface Place {
    CellKey key();

    Lattice lattice();

    int storey();

    /** The box around what it holds, in a layer that counts by that; or else null. */
    @Nullable
    Box content();

    /** The box that a camera must see some of. */
    Box visibleBox();
}
