package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.entity.Rows;

/**
 * Shows the components of one type for entities that stand as rows. Without a presenter for each of its types, a group lands as entities.
 * The presenter's module must also listen for entities, since any row may get one.
 */
public interface RowPresenter {
    /** The name of the component type. The presenter is passed over once the game has defined a type of that name. */
    String type();

    /**
     * Off the frame thread, if any of some rows has the type: loads what they need, and {@linkplain Rows#addView adds the view} that
     * will show them. For a row that it cannot show it calls {@link Rows#requireEntities}. The lease may break this off, and holds its
     * art until all the rows have landed.
     */
    void prepare(Rows rows, Lease lease);
}
