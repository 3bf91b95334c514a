package dev.vicinity;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;

/**
 * Tells of entities with a {@code Cullable} component as they leave the camera's view and come back. That is decided at
 * the start of each frame, before any update. Their descendants follow them, and are not listed.
 */
public final class Culling {
    private final Kernel kernel;

    Culling(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Calls back with all that came into view in a frame, after their hooks. Returns what cancels it. */
    public Runnable onVisible(Consumer<List<Entity>> callback) {
        requireNonNull(callback, "callback");
        return kernel().culler.onVisible.add(entities -> callback.accept(kernel().handles(entities)));
    }

    /** The same for those that went out of view, which are told of first. */
    public Runnable onInvisible(Consumer<List<Entity>> callback) {
        requireNonNull(callback, "callback");
        return kernel().culler.onInvisible.add(entities -> callback.accept(kernel().handles(entities)));
    }

    /** Those still standing whose visibility has changed since the last call, even if it has changed back. Each once. */
    public List<Entity> changes() {
        return kernel().handles(kernel().culler.takeChanges());
    }

    private Kernel kernel() {
        kernel.world.holder.check();
        return kernel;
    }
}
