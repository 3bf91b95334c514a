package dev.vicinity.internal.render;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.root.SceneRoot;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The spatial that one entity has for itself, which a module may pose. It is sound while it is the entity's {@link #modelOf model}. */
public final class Figure {
    private Figure() {}

    /** Null if the entity is drawn as an instance, or not at all. */
    public static @Nullable Spatial modelOf(LiveEntity entity) {
        if (entity.visual instanceof Copy copy) {
            return copy.model();
        }
        return entity.visual instanceof Mount mount ? mount.figure() : null;
    }

    /**
     * Has work run whenever the model is in a camera's view, just before it is drawn. Null ends that. Returns false for a model that
     * the game can reach, and so may look at at any time. The pose of that one is not stored meanwhile.
     */
    public static boolean beforeDraw(LiveEntity entity, @Nullable BiConsumer<RenderManager, ViewPort> work) {
        if (entity.visual instanceof Copy copy) {
            copy.node().beforeDraw = work;
            SceneRoot.posingChanged(copy.node());
        } else if (entity.visual instanceof Mount mount && mount.edits != null) {
            mount.edits.setPosed(work != null);
        }
        return entity.visual instanceof Copy;
    }
}
