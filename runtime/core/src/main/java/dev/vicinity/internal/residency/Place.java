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

    default double middleX() {
        return lattice().middleX(key());
    }

    default double middleZ() {
        return lattice().middleZ(key());
    }

    /** Nothing of its square or its content is as far from its middle, across the ground. */
    default double spread() {
        Box content = content();
        double size = lattice().size();
        return content == null
                ? size
                : size + content.size().length() + content.distanceFrom(middleX(), content.centre().y, middleZ());
    }
}
