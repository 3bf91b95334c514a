package dev.vicinity.internal.entity;

/**
 * How one presenter shows some {@link Rows}: as instances, colliders or whatever else. Each call covers the rows from {@code first}
 * to before {@code end}, and should cost by the call and not by the row. None runs the game's code or builds an entity.
 */
public interface RowView {
    /** The rows have come to stand, or have been activated or deactivated. Some may be so already. */
    void show(int first, int end, boolean active);

    /** The rows have been released. */
    void hide(int first, int end);

    /**
     * A row has got an entity, of which the {@link EntityListener}s are about to hear as shown. The view gets no further call for
     * that row. If the row has never stood, this comes on the thread that prepared the view.
     */
    void handOver(int row, LiveEntity entity);
}
